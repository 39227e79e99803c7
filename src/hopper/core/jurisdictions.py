"""The 53 legislatures, by lower-case postal code; Congress is `us`. All else about each is in `hopper.legislatures`."""

import re
from collections.abc import Iterable

FEDERAL = "us"

STATES = {
    "al": "Alabama", "ak": "Alaska", "az": "Arizona", "ar": "Arkansas", "ca": "California",
    "co": "Colorado", "ct": "Connecticut", "de": "Delaware", "dc": "District of Columbia",
    "fl": "Florida", "ga": "Georgia", "hi": "Hawaii", "id": "Idaho", "il": "Illinois",
    "in": "Indiana", "ia": "Iowa", "ks": "Kansas", "ky": "Kentucky", "la": "Louisiana", "me": "Maine",
    "md": "Maryland", "ma": "Massachusetts", "mi": "Michigan", "mn": "Minnesota", "ms": "Mississippi",
    "mo": "Missouri", "mt": "Montana", "ne": "Nebraska", "nv": "Nevada", "nh": "New Hampshire",
    "nj": "New Jersey", "nm": "New Mexico", "ny": "New York", "nc": "North Carolina",
    "nd": "North Dakota", "oh": "Ohio", "ok": "Oklahoma", "or": "Oregon", "pa": "Pennsylvania",
    "pr": "Puerto Rico", "ri": "Rhode Island", "sc": "South Carolina", "sd": "South Dakota",
    "tn": "Tennessee", "tx": "Texas", "ut": "Utah", "vt": "Vermont", "va": "Virginia",
    "wa": "Washington", "wv": "West Virginia", "wi": "Wisconsin", "wy": "Wyoming",
}  # fmt: skip
JURISDICTIONS = {FEDERAL: "United States", **STATES}
# These send a delegate to Congress, but their own legislatures are not covered.
TERRITORIES = {"as": "American Samoa", "gu": "Guam", "mp": "Northern Mariana Islands", "vi": "Virgin Islands"}

_CODES = {
    spelling.lower(): code for code, name in {**JURISDICTIONS, **TERRITORIES}.items() for spelling in (code, name)
}


def postal_code(name_or_code: str) -> str | None:
    return _CODES.get(name_or_code.strip().lower())


def parse_jurisdictions(value: str | Iterable[str]) -> tuple[str, ...]:
    """Reads a list as people type it: `NY,TX`, `ny tx`, `["NY"]` or `New York; Texas`."""
    text = value if isinstance(value, str) else ",".join(value)
    codes = set()
    for entry in re.split(r"[,;]", re.sub(r"[\[\]\"']", "", text)):
        for word in [entry] if postal_code(entry) else entry.split():
            if (code := postal_code(word)) not in JURISDICTIONS:
                raise ValueError(f"{word!r} is not a state. Use postal codes, such as NY,TX.")
            codes.add(code)
    return tuple(sorted(codes))


def congress_of(year: int) -> int:
    return (year - 1787) // 2


def first_year_of(congress: int) -> int:
    return 1787 + 2 * congress
