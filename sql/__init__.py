"""The migrations, and the named statements."""

import re
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent


@cache
def statement_files() -> dict[str, Path]:
    return {path.stem: path for path in _HERE.glob("statements/**/*.sql")}


@cache
def statements(file: str) -> dict[str, str]:
    """The statements of `statements/<kind>/<file>.sql`, each under the `-- name:` line above it."""
    text = statement_files()[file].read_text("utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@cache
def migrations() -> dict[int, str]:
    """Each migration's SQL by its number, in order."""
    found = {int(file.name.split("_")[0]): file.read_text("utf-8") for file in _HERE.glob("migrations/*.sql")}
    return dict(sorted(found.items()))
