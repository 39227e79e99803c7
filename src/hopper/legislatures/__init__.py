"""What is true of each legislature, whoever the vendor: one YAML file each, read when it is first asked for."""

from functools import cache
from pathlib import Path

import msgspec

from hopper.legislatures.model import Chamber, Legislature, Measure

__all__ = ["Chamber", "Legislature", "Measure", "codes", "legislature"]

_FOLDER = Path(__file__).parent
#: For a place whose legislature is not covered, such as Guam: no chambers, no sessions, and the general rules.
_NOT_COVERED = Legislature(time_zone="UTC", chambers={})


@cache
def codes() -> frozenset[str]:
    return frozenset(file.stem for file in _FOLDER.glob("*.yaml"))


@cache
def legislature(code: str) -> Legislature:
    """By lower-case postal code. Congress is `us`."""
    if code not in codes():
        return _NOT_COVERED
    # Every command imports this module, and few read a file.
    import yaml

    # A base loader leaves every value a string, so that the session `2011_12` is not taken for a number.
    written = yaml.load((_FOLDER / f"{code}.yaml").read_text("utf-8"), yaml.CBaseLoader)
    return msgspec.convert(written, Legislature, strict=False)
