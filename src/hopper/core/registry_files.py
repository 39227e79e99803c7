"""The files that hold the registry's entries. Settings are named in them, and are read before any source's code."""

from pathlib import Path

_NAME = "registry.yaml"
_SOURCES = Path(__file__).parent.with_name("sources")
#: The entries that have no code of their own.
SHARED = _SOURCES / _NAME
#: By source, the file in its folder.
OWN: dict[str, Path] = {folder.name: file for folder in _SOURCES.iterdir() if (file := folder / _NAME).is_file()}


def all_files() -> tuple[Path, ...]:
    return *(OWN[source] for source in sorted(OWN)), SHARED


def all_are_shipped() -> bool:
    return all(file.is_relative_to(_SOURCES) for file in OWN.values())
