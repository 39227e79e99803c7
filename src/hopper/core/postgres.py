"""Finds the PostgreSQL programs on this machine. Run alone, it says whether there are any."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

OLDEST_VERSION = 15
_SERVER = ("pg_ctl", "initdb", "postgres")
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def _folders(program: str) -> Iterator[Path]:
    if on_path := shutil.which(program):
        yield Path(on_path).resolve().parent
    for pattern in _USUAL_PLACES:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    yield Path(os.environ.get("CONDA_PREFIX", sys.prefix)) / "bin"
    # Where `make setup` puts conda-forge's build.
    yield Path(sys.prefix) / "postgres" / "bin"


def _version(folder: Path, needed: tuple[str, ...]) -> int:
    if not all((folder / program).exists() for program in needed):
        return 0
    printed = subprocess.run([folder / needed[0], "--version"], capture_output=True, text=True).stdout
    return int(match[1]) if (match := re.search(r"\) (\d+)", printed)) else 0


@cache
def find_programs(version: int | None = None, needed: tuple[str, ...] = _SERVER) -> Path | None:
    """The folder that has those programs in that major version, or else in the newest."""
    versions = {folder: _version(folder, needed) for folder in _folders(needed[0])}
    usable = [folder for folder, found in versions.items() if found >= OLDEST_VERSION and version in (None, found)]
    return max(usable, key=versions.__getitem__, default=None)


def find_client(program: str) -> Path | None:
    """It may be installed with no server beside it, as in Hopper's image."""
    folder = find_programs(needed=(program,))
    return folder / program if folder else None


if __name__ == "__main__":
    sys.exit(0 if find_programs() else 1)
