"""What is true of each legislature, whoever the vendor: one YAML file each, read when it is first asked for."""

from functools import cache
from importlib.resources import files

import msgspec
import yaml

from hopper.legislatures.model import Chamber, Legislature, Measure

__all__ = ["Chamber", "Legislature", "Measure", "codes", "legislature"]

# A base loader leaves every value a string, so that the session `2011_12` is no number and Idaho's `no` no Boolean.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
#: For a place whose legislature is not covered, such as Guam: no chambers, no sessions, and the general rules.
_NOT_COVERED = Legislature(time_zone="UTC", chambers={})


@cache
def codes() -> frozenset[str]:
    return frozenset(file.name[:-5] for file in files(__name__).iterdir() if file.name.endswith(".yaml"))


@cache
def legislature(code: str) -> Legislature:
    """By lower-case postal code. Congress is `us`."""
    if code not in codes():
        return _NOT_COVERED
    written = yaml.load(files(__name__).joinpath(f"{code}.yaml").read_text("utf-8"), _LOADER)
    return msgspec.convert(written, Legislature, strict=False)
