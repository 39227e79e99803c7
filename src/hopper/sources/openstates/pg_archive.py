"""Reads tables out of a `pg_dump` archive through `pg_restore`, with no database to restore into."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hopper.core.errors import BadInput
from hopper.core.postgres import find_client

_COPY = re.compile(rb"COPY \S+ \((.*)\) FROM stdin;")
_END_OF_ROWS = b"\\.\n"
_NULL = b"\\N"
_ESCAPES = {b"\\n": b"\n", b"\\r": b"\r", b"\\t": b"\t", b"\\b": b"\b", b"\\f": b"\f", b"\\v": b"\v"}
_ARRAY_ITEM = re.compile(r'"((?:[^"\\]|\\.)*)"|([^,]+)', re.DOTALL)


def is_pg_archive(first_bytes: bytes) -> bool:
    return first_bytes.startswith(b"PGDMP")


def read_table(archive: Path, table: str) -> Iterator[dict[str, bytes]]:
    """Rows by column name, still encoded, since most may be thrown away. A missing table has no rows."""
    if not (pg_restore := find_client("pg_restore")):
        raise BadInput("reading it needs pg_restore, which is not installed (it comes with PostgreSQL)")
    command = [str(pg_restore), "--data-only", "--table", table, "--file", "-", str(archive)]
    with (
        tempfile.TemporaryFile() as complaints,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=complaints) as process,
    ):
        columns: list[str] = []
        for line in process.stdout or ():
            if not columns:
                if header := _COPY.match(line):
                    columns = header[1].decode().replace('"', "").split(", ")
            elif line == _END_OF_ROWS:
                columns = []
            elif line.endswith(b"\n"):
                yield dict(zip(columns, line[:-1].split(b"\t"), strict=False))
        if process.wait():
            complaints.seek(0)
            said = complaints.read(500).decode(errors="replace").strip()
            cause = "it needs a newer PostgreSQL" if "unsupported version" in said else "it is cut off or corrupt"
            raise BadInput(f"{cause} ({said})")


def decoded(row: dict[str, bytes]) -> dict[str, str]:
    """Nulls are left out."""
    return {name: _unescaped(cell).decode() for name, cell in row.items() if cell != _NULL}


def _unescaped(cell: bytes) -> bytes:
    if b"\\" not in cell:
        return cell
    # PostgreSQL text never holds a NUL, so one can stand in for an escaped backslash meanwhile.
    cell = cell.replace(b"\\\\", b"\0")
    for escape, character in _ESCAPES.items():
        cell = cell.replace(escape, character)
    return cell.replace(b"\0", b"\\")


def read_array(cell: str) -> list[str]:
    """A text array, such as `{bill,"joint resolution"}`."""
    items = _ARRAY_ITEM.findall(cell[1:-1])
    return [bare or re.sub(r"\\(.)", r"\1", quoted) for quoted, bare in items if bare != "NULL"]
