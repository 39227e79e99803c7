"""How values are written on a page. Each function is a template filter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from string import capwords
from typing import Any, TypeVar

from markupsafe import Markup, escape

from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS, TERRITORIES
from hopper.core.phrases import counted, percent
from hopper.legislatures import legislature
from hopper.queries.labels import chamber_name, clock_time, day, match_place, status, version_name
from hopper.queries.money import dollars
from hopper.records.parties import party_letter
from hopper.records.sessions import session_title

_Item = TypeVar("_Item")
_LONGEST_ACRONYM = 4
_SUFFIXES = ("Jr.", "Sr.", "II", "III", "IV")
_REDLINED = re.compile(r"\[-(.*?)-\]|\{\+(.*?)\+\}")
_WEB_URL = re.compile(r"https?://[^\s/\x00-\x1f][^\x00-\x1f]*", re.IGNORECASE)


def number(count: float | None) -> str:
    return f"{count or 0:,}"


def rounded(count: int) -> str:
    return str(count) if count < 1000 else f"{count / 1000:.{int(count < 9950)}f}k"


def with_code(sentence: str) -> Markup:
    return Markup(re.sub(r"`(.*?)`", r"<code>\1</code>", str(escape(sentence))))


def giver_kind(kind: str) -> str:
    return {"super_pac": "Super PAC", "leadership": "Leadership PAC", "campaign": "Other campaign"}.get(kind) or status(
        kind
    )


def moment(when: datetime | None) -> str:
    return f"{day(utc := when.astimezone(UTC))}, {utc:%H:%M} UTC" if when else ""


def place(code: str) -> str:
    code = code.lower()
    return "Congress" if code == FEDERAL else JURISDICTIONS.get(code) or TERRITORIES.get(code) or code.upper()


def veto_name(kind: str) -> str:
    return {"full": "Vetoed whole", "item": "Items vetoed", "pocket": "Pocket veto"}.get(kind, kind)


def override_name(flag: str) -> str:
    return "Overridden" if flag == "true" else "Not overridden"


def executive(code: str) -> str:
    return legislature(code).executive


def web_url(url: object) -> str | None:
    """A vendor's address, if it is one that is safe to link to."""
    return url.strip() if isinstance(url, str) and _WEB_URL.fullmatch(url.strip()) else None


def session_name(name: str, code: str) -> str:
    return session_title(code, name)


def seat(state: str, district: str | None) -> str:
    if not district:
        return place(state)
    if district == "0":
        return f"{place(state)}, at large"
    return f"{place(state)}, {'District ' * district[0].isdigit()}{district}"


def initials(name: str) -> str:
    words = [word for word in name.partition(",")[0].split() if word[0].isalpha() and word not in _SUFFIXES]
    return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()


def marked(text: str, words: Sequence[str]) -> str:
    """With these words highlighted."""
    if not words:
        return text
    pieces = re.split(rf"\b({'|'.join(map(re.escape, words))})\b", text)
    return Markup().join(Markup("<mark>%s</mark>") % piece if at % 2 else piece for at, piece in enumerate(pieces))


def committee_name(name: str, chamber: str | None, code: str) -> str:
    """With its chamber, unless it has that already. Some clerks write in capitals."""
    name = capwords(name).replace(" And ", " and ") if name.isupper() and len(name) > _LONGEST_ACRONYM else name
    name = re.sub(r" \([HSA]\)$", "", name)
    if chamber not in ("upper", "lower") or (body := chamber_name(chamber, code)).lower() in name.lower():
        return name
    return f"{body} {name}"


def redline_html(text: str) -> Markup:
    """A stored bill text, with its struck and added matter shown as such."""
    tagged = _REDLINED.sub(lambda m: f"<del>{m[1]}</del>" if m[2] is None else f"<ins>{m[2]}</ins>", str(escape(text)))
    return Markup(tagged)


def dotted(pieces: Iterable[Any]) -> str:
    """Those that are given, on one line. They are text, and not markup."""
    return " · ".join([str(piece) for piece in pieces if piece])


def having(items: Iterable[_Item], field: str, *values: Any) -> list[_Item]:
    """Those whose field has one of the values or, without any, is true. `selectattr` takes ten times as long."""
    return [item for item in items if (getattr(item, field) in values if values else getattr(item, field))]


def lacking(items: Iterable[_Item], field: str, *values: Any) -> list[_Item]:
    return [item for item in items if not (getattr(item, field) in values if values else getattr(item, field))]


def grouped(items: Iterable[_Item], field: str) -> list[tuple[Any, list[_Item]]]:
    """Each value of the field, in order, with those that have it."""
    groups, value_of = defaultdict(list), attrgetter(field)
    for item in items:
        groups[value_of(item)].append(item)
    return sorted(groups.items())


def stacked(shares: Iterable[tuple[str, float]], total: float) -> Iterator[tuple[str, float, float]]:
    """Where each share starts in a bar, and its width, in percent."""
    before: float = 0
    for name, count in shares:
        if count:
            yield name, round(100 * before / total, 2), round(100 * count / total, 2)
        before += count


#: These are given the same few names on page after page.
_OF_NAMES: tuple[Any, ...] = (place, status, session_name, chamber_name, committee_name, seat, initials, executive)
FILTERS: tuple[Any, ...] = (
    *(lru_cache(8192, typed=True)(function) for function in _OF_NAMES),
    marked, match_place, number, counted, day, moment, web_url, party_letter, version_name, redline_html, veto_name,
    override_name, dollars, giver_kind, clock_time, percent, rounded, with_code, dotted, having, lacking, grouped,
    stacked,
)  # fmt: skip
