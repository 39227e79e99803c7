"""One spelling for each bill number, so that every source names a bill alike."""

import re
from functools import lru_cache

from hopper.core.errors import BadInput
from hopper.legislatures import Chamber, Measure, legislature

_PARTS = re.compile(r"([A-Z. ]*)0*(\d.*)")
_LONGEST = 60

#: Michigan letters its joint resolutions.
_LETTERED = re.compile(r"([HS]JR)([A-Z]{1,2})")
#: What a prefix usually means.
_MEASURES: dict[Measure, re.Pattern[str]] = {
    "joint resolution": re.compile(r"[HSAL]?(?:JR|JRES|JRCA|CA|J)|JR[HS]"),
    "concurrent resolution": re.compile(r"[HSA]?S?(?:CR|CONRES|CM|JM)|[HS]C"),
    "resolution": re.compile(r"[HSAL]?(?:R|RES|M)|[HS]MR|CER|PR"),
}
_ORIGINS: dict[str, Chamber] = {"S": "upper", "H": "lower", "A": "lower"}


def _closed_up(letters: str) -> str:
    return letters.replace(".", "").replace(" ", "")


@lru_cache(maxsize=256)
def normalise_identifier(jurisdiction: str, printed: str) -> str:
    """`H.R. 3076` is `HR 3076`, `SB0100` is `SB 100`, and Rhode Island's `H5688` is `HB 5688`."""
    text = " ".join(printed.upper().split())
    if not text or len(text) > _LONGEST:
        raise BadInput(f"{printed[:_LONGEST]!r} is not a bill number")
    if not (parts := _PARTS.fullmatch(text) or _LETTERED.fullmatch(_closed_up(text))):
        return text
    prefix, number = _closed_up(parts[1]), parts[2]
    bills = legislature(jurisdiction).bills
    for pattern, usual in bills.respellings.items():
        number = re.sub(pattern, usual, number)
    return f"{bills.prefixes.get(prefix, prefix)} {number}".strip()


def base_identifier(jurisdiction: str, printed: str) -> str:
    """Without the letter of an amended print: New York's `S 100A` is `S 100`. Nevada's `SB 272A` is another bill."""
    identifier = normalise_identifier(jurisdiction, printed)
    is_lettered = legislature(jurisdiction).bills.prints_are_lettered
    return re.sub(r"(?<=\d)-?[A-Z]$", "", identifier) if is_lettered else identifier


@lru_cache(maxsize=1024)
def measure_of(jurisdiction: str, prefix: str) -> Measure:
    usual = (measure for measure, signs in _MEASURES.items() if signs.fullmatch(prefix))
    return legislature(jurisdiction).bills.kinds.get(prefix) or next(usual, "bill")


def measure_named(jurisdiction: str, *titles: str | None) -> Measure | None:
    """What a measure calls itself, where the legislature numbers every kind as a bill."""
    kinds = legislature(jurisdiction).bills.kinds_by_title
    named = (kinds[pattern] for title in titles for pattern in kinds if re.search(pattern, title or "", re.IGNORECASE))
    return next(named, None)


def origin_of(jurisdiction: str, prefix: str) -> Chamber | None:
    """The chamber that a bill's prefix tells of. Maine's `LD` tells of none."""
    facts = legislature(jurisdiction)
    return "legislature" if facts.is_unicameral else facts.bills.origins.get(prefix) or _ORIGINS.get(prefix[:1])
