"""Writes rows as CSV, JSON Lines or Parquet, holding only a batch of them at a time."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from typing import IO, Any

import msgspec

from hopper.core.errors import HopperError

Row = Sequence[Any]
#: A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_GROUP_ROWS = 20_000
_GROUP_CHARACTERS = 16_000_000
_json = msgspec.json.Encoder(decimal_format="number").encode


def _cell(content: Any) -> Any:
    if isinstance(content, str):
        return f"'{content}" if content.lstrip().startswith(_FORMULA_SIGNS) or content[:1] in ("\t", "\r") else content
    if isinstance(content, bool | list | dict):
        return _json(content).decode()
    return content.isoformat() if isinstance(content, date) else content


def write_csv(stream: IO[str], names: Sequence[str], rows: Iterable[Row]) -> None:
    csv.writer(stream).writerows(map(_cell, row) for row in chain([names], rows))


def as_csv(rows: Iterable[Row]) -> bytes:
    csv.writer(lines := io.StringIO()).writerows(map(_cell, row) for row in rows)
    return lines.getvalue().encode()


def write_json_lines(stream: IO[str], names: Sequence[str], rows: Iterable[Row]) -> None:
    for row in rows:
        stream.write(_json(dict(zip(names, row, strict=True))).decode() + "\n")


def write_parquet(stream: IO[bytes], types: dict[str, str], rows: Iterable[Row]) -> None:
    """`types` are PostgreSQL's, by column. One that Parquet lacks is written as JSON."""
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise HopperError("Parquet needs pyarrow. Run `pip install 'billhopper[parquet]'`.") from None
    native = {
        "text": pa.string(), "text[]": pa.list_(pa.string()), "bool": pa.bool_(), "int4": pa.int32(),
        "int8": pa.int64(), "float8": pa.float64(), "date": pa.date32(), "timestamptz": pa.timestamp("us", "UTC"),
        "int4[]": pa.list_(pa.int32()),
    }  # fmt: skip
    # Hopper's only decimals are money.
    native |= {type_: pa.decimal128(18, 2) for type_ in types.values() if type_.startswith("numeric")}
    schema = pa.schema((name, native.get(type_, pa.string())) for name, type_ in types.items())
    with pq.ParquetWriter(stream, schema) as writer:
        for group in _groups(rows):
            columns = [
                list(cells) if type_ in native else [None if cell is None else _json(cell).decode() for cell in cells]
                for type_, cells in zip(types.values(), zip(*group, strict=True), strict=True)
            ]
            writer.write_table(pa.table(columns, schema=schema))


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    characters = 0
    for row in rows:
        group.append(row)
        characters += sum(len(cell) for cell in row if isinstance(cell, str))
        if len(group) == _GROUP_ROWS or characters > _GROUP_CHARACTERS:
            yield group
            group, characters = [], 0
    if group:
        yield group
