"""A page, what is already known of its bill, and whether a selector's answer agrees with that."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from hopper.core.errors import BadInput
from hopper.kinds.people.printed_names import read_name
from hopper.repair.page_text import PageText, Spot, bill_number, path_of
from hopper.repair.value_patterns import chamber_of, day_of, spelling, words
from hopper.sourcekit.site_layouts import LIST_FIELDS, ROW_FIELDS, Selector
from hopper.sources.defined.extraction import Value, read_field
from hopper.sources.defined.pages import Page

Row = dict[str, str]
NAME_FIELDS = ("sponsors", "cosponsors")
#: Where fewer of a list's known rows than this are on a page, the page words them its own way.
_LEAST_SHARE = 0.6
_TRAILING_ASIDE = re.compile(r"\s*\([^()]*\)\s*$")
_NO_PART_OF_A_NAME = re.compile(r"[:;|]|\b(?:and|by)\b|(?i:sponsor|author|patron)")
_BODY_WORDS = frozenset({"house", "senate", "assembly", "committee", "on", "the"})


class Verdict(Enum):
    EXACT = "the known value"
    CLOSE = "the known value, printed another way"
    GROWN = "the known values, and newer ones"
    UNKNOWN = "nothing known to compare with"
    NOTHING = "nothing, though the known value is on the page"
    DOUBTED = "not what another source or an older page says"
    WRONG = "not the known value"

    @property
    def agrees(self) -> bool:
        return self in (Verdict.EXACT, Verdict.CLOSE, Verdict.GROWN)


class Account(NamedTuple):
    """One record's values for a bill, by field, in the form that a layout gives them."""

    values: dict[str, Any]
    #: Whether it was read from this same site, and so is worded as the page is.
    own: bool = False


class Known(NamedTuple):
    value: Any
    own: bool


@dataclass(eq=False)
class Case:
    page: Page
    jurisdiction: str
    #: Empty for a page whose bill is new to us.
    accounts: Sequence[Account] = ()
    #: Whether a session, as a page prints it, is this bill's.
    is_its_session: Callable[[str], bool] = lambda _: False
    #: What it is queued as: its address, a capture's, or a file's path.
    name: str = ""
    #: The selectors that each field's known value suggests.
    suggested: dict[str, list[Any]] = field(default_factory=dict)
    _known: dict[str, Known | None] = field(default_factory=dict)

    @cached_property
    def text(self) -> PageText:
        return PageText(self.page)

    def known(self, name: str) -> Known | None:
        """The fullest account of a field that can be seen on this page. One that cannot may be out of date."""
        if name not in self._known:
            offers = [Known(value, account.own) for account in self.accounts if (value := account.values.get(name))]
            seen = [(self._seen(name, offer.value), offer.own, -rank, offer) for rank, offer in enumerate(offers)]
            self._known[name] = max(seen)[-1] if any(count for count, *_ in seen) else None
        return self._known[name]

    def _seen(self, name: str, value: Any) -> int:
        if name in ROW_FIELDS:
            count = sum(self.shows_row(row) for row in value)
            return count if name != "actions" or count >= min(_LEAST_SHARE * len(value), 3) else 0
        if name in LIST_FIELDS:
            return sum(self.shows_item(name, item) for item in value)
        if name in ("identifier", "session"):
            return 1 + bool(self.spots(name, value))
        if not self.text.spans:
            return self.text.holds(value) or day_of(value) in self.text.days
        return any(spot.stands_alone or name.endswith(("date", "measure")) for spot in self.spots(name, value))

    def shows_row(self, row: Row) -> bool:
        if "url" in row:
            return path_of(row["url"]) in self.text.links or self.text.holds(row["url"])
        return self.text.holds(row["description"]) and ("date" not in row or day_of(row["date"]) in self.text.days)

    def shows_item(self, name: str, item: str) -> bool:
        return self.text.holds(surname(item) if name in NAME_FIELDS else item)

    def spots(self, name: str, value: str) -> list[Spot]:
        if not self.text.spans:
            return []
        if name == "identifier":
            return self.text.number_spots(self.jurisdiction, bill_number(value, self.jurisdiction) or value)
        if name.endswith("date"):
            return self.text.date_spots(day_of(value))
        if name == "url":
            return [Spot(link, value, 0, len(value), "href") for link in self.text.links.get(path_of(value), ())]
        if name in NAME_FIELDS:
            return self.text.spots(value) or self.text.spots(surname(value))
        return self.text.spots(value) or self.text.attribute_spots(value)

    def tried(self, name: str, selector: Selector) -> Verdict:
        return self.judge(name, value_on(self.page, name, selector), selector.row_parts)

    def judge(self, name: str, got: Any, parts: Collection[str] = ()) -> Verdict:
        """`parts` are those that the rows were meant to have."""
        if not (known := self.known(name)):
            return Verdict.UNKNOWN
        if not got:
            return Verdict.NOTHING
        if name in ROW_FIELDS:
            verdict = self._judge_rows(known, got, parts)
        elif name in LIST_FIELDS:
            verdict = self._judge_list(name, known.value, got)
        else:
            verdict = self._judge_single(name, known.value, got)
        # Sponsors withdraw, and are then still named in the actions.
        may_differ = name in NAME_FIELDS or not (known.own or name in ("identifier", "session"))
        return verdict or (Verdict.DOUBTED if may_differ else Verdict.WRONG)

    def _judge_single(self, name: str, known: str, got: str) -> Verdict | None:
        if name == "identifier":
            same = bill_number(got, self.jurisdiction) == bill_number(known, self.jurisdiction)
        else:
            same = part_key(name, got) == part_key(name, known)
        if same:
            return Verdict.EXACT
        if name == "measure" and _kind(got):
            return Verdict.CLOSE if _kind(got) == _kind(known) else None
        return Verdict.CLOSE if name == "session" and self.is_its_session(got) else None

    def _judge_list(self, name: str, known: list[str], got: list[str]) -> Verdict | None:
        if list(map(spelling, got)) == list(map(spelling, known)):
            return Verdict.EXACT
        missing, extra = unmatched(name, known, got)
        if len(missing) == len(known) or any(self.shows_item(name, item) for item in missing):
            return None
        if not extra:
            return Verdict.CLOSE
        is_repeat = len(unmatched(name, known, extra)[1]) < len(extra)
        return Verdict.GROWN if name in NAME_FIELDS and all(map(_is_a_name, extra)) and not is_repeat else None

    def _judge_rows(self, known: Known, got: list[Row], parts: Collection[str]) -> Verdict | None:
        missing, extra, exact = self.unmatched_rows(known, got, parts)
        owed = [row for row in missing if self.shows_row(row)]
        if owed and "url" in owed[0] and not known.own:
            # Another source may count more links as versions, such as a download of the page itself.
            first = next(filter(self.shows_row, known.value))
            owed = [row for row in owed if _folder(row) == _folder(first)]
        if owed or len(missing) == len(known.value):
            return None
        if not extra:
            return Verdict.EXACT if exact and not missing else Verdict.CLOSE
        if "url" in got[0]:
            is_like = set(map(_folder, extra)) <= set(map(_folder, known.value))
            return Verdict.GROWN if is_like and len({row["url"] for row in got}) == len(got) else None
        # A box that repeats the latest action, above or below the history, is the usual trap.
        if any(got.count(row) > 1 for row in (got[0], got[-1]) if row in extra):
            return None
        days = [day for row in known.value if (day := day_of(row.get("date")))]
        reworded = {day_of(row.get("date")) for row in missing}
        for day in (day_of(row.get("date")) for row in extra):
            if not (day and days and (day >= max(days) or day in reworded)):
                return None
        return Verdict.GROWN

    def unmatched_rows(self, known: Known, got: list[Row], parts: Collection[str]) -> tuple[list[Row], list[Row], bool]:
        """The known rows that are missing, the rows that are not known, and whether the others are exact."""
        main = "url" if "url" in known.value[0] else "description"
        waiting = defaultdict(list)
        for row in known.value:
            waiting[part_key(main, row[main])].append(row)
        extra, exact = [], True
        for row in got:
            for text in dict.fromkeys((row[main], _TRAILING_ASIDE.sub("", row[main]))):
                rivals = waiting.get(part_key(main, text), [])
                if twin := next((r for r in rivals if self._same_row(r, row, parts, known.own)), None):
                    rivals.remove(twin)
                    exact &= text == row[main] and all(part in row for part in parts if part in twin)
                    break
            else:
                extra.append(row)
        return [row for rows in waiting.values() for row in rows], extra, exact

    def _same_row(self, known: Row, got: Row, parts: Collection[str], own: bool) -> bool:
        for part in {"date", "chamber", "name"}.intersection(parts):
            one, other = (part_key(part, row.get(part, "")) for row in (known, got))
            # Other sources fill in a chamber or a date that the page leaves blank, and leave out what it gives.
            is_blank = not one or (not other and (part != "date" or one not in self.text.days))
            if one != other and (own or not is_blank):
                return False
        return True


def value_on(page: Page, name: str, selector: Selector) -> Value:
    """Empty too for a value that the field cannot hold."""
    try:
        return read_field(page, name, selector)
    except BadInput:
        return ""


def _folder(row: Row) -> str:
    return path_of(row["url"]).rpartition("/")[0]


def _kind(measure: str) -> list[str]:
    """`General Bill` is `bill`, and `House Resolution` is `resolution`."""
    return (
        re.findall(r"\b(?:bill|joint|concurrent|resolution|memorial)\b", measure.lower()) if len(measure) < 40 else []
    )


@lru_cache(maxsize=8192)
def part_key(part: str, text: str) -> object:
    """Equal for two printings of one value."""
    if part.endswith("date"):
        return day_of(text)
    if part == "chamber":
        return chamber_of(text) or spelling(text)
    if part == "name":
        # Versions are often named by their dates.
        return tuple(sorted(word.lstrip("0") for word in words(text))) if not day_of(text) else day_of(text)
    return path_of(text) if part == "url" else spelling(text)


def unmatched(name: str, known: Sequence[str], got: Sequence[str]) -> tuple[list[str], list[str]]:
    """The known items that are missing, and the items that are not known."""
    spellings = set(map(spelling, got)) & set(map(spelling, known))
    missing = [item for item in known if spelling(item) not in spellings]
    extra = []
    for item in got:
        if spelling(item) in spellings:
            continue
        if name in NAME_FIELDS and (twin := next((other for other in missing if _same_name(other, item)), None)):
            missing.remove(twin)
        else:
            extra.append(item)
    return missing, extra


@lru_cache(maxsize=8192)
def _name_words(printed: str) -> tuple[bool, tuple[str, ...]]:
    """Whether it names a committee or the like, and its words with the surname last."""
    name = read_name(printed)
    if name.names_a_body:
        return True, tuple(word for word in words(printed) if word not in _BODY_WORDS)
    return False, name.after_comma + name.words


def surname(printed: str) -> str:
    """As it is printed; for a committee, its subject."""
    is_body, found = _name_words(printed)
    if is_body or not found:
        return " ".join(found)
    return found[-1] if found[-1] in words(printed) else next(reversed(words(printed)), "")


def _same_name(known: str, got: str) -> bool:
    (is_body, one), (_, other) = _name_words(known), _name_words(got)
    if is_body or not (one and other):
        return one == other
    initials, others = ({word[0] for word in name[:-1]} for name in (one, other))
    return _is_a_name(got) and one[-1] == other[-1] and bool(initials & others or not (initials and others))


def _is_a_name(text: str) -> bool:
    is_body, found = _name_words(text)
    is_plain = text.count("(") == text.count(")") and text[0].isupper() and text[-1] not in ",-"
    return is_plain and not is_body and 0 < len(found) <= 5 and not _NO_PART_OF_A_NAME.search(text)


def shown(value: Value) -> str:
    """A value in one line, for a person to check."""
    if isinstance(value, str):
        return value
    return "; ".join(item if isinstance(item, str) else " | ".join(item.values()) for item in value)
