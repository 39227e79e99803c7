"""What the pages on shared text show."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from hopper import sql
from hopper.analysis.reuse import reading
from hopper.analysis.reuse.alignment import Alignment
from hopper.analysis.reuse.replies import Family, FamilyMember, FamilySummary, Passage
from hopper.analysis.reuse.shingles import Shingled
from hopper.web.site import paths
from hopper.web.site.pages import Page, Pages

_FAMILIES_PER_PAGE = 50
_CONTEXT_CHARACTERS = 140
_COLUMNS_OF_DOTS = 32


class Side(NamedTuple):
    """One bill's wording of a passage. Each piece is text, and whether the other bill has those words."""

    before: str
    pieces: list[tuple[str, bool]]
    after: str


class Dot(NamedTuple):
    bill: FamilyMember
    #: Along the time axis, in percent, and up its pile.
    x: float
    level: int


def families(site: Pages, number: int) -> Page | None:
    return next((page for at, page in enumerate(_lists(site), 1) if at == number), None)


def family(site: Pages, summary: FamilySummary) -> Page:
    whole = reading.whole_family(site.db, summary)
    return site.page("reuse_family", paths.family_path(whole.id), family=whole, dots=_dots(whole))


def pair(site: Pages, bill_id: int, other_id: int) -> Page | None:
    """The earlier bill is on the left, whichever was asked for first."""
    found = reading.pair(site.db, bill_id, other_id)
    if found and (one := found[0].bill.introduced_date) and (other := found[0].other.introduced_date) and other < one:
        found = reading.pair(site.db, other_id, bill_id)
    if not found or found[0].evidence != "text":
        return None
    shown, texts = found
    return site.page(
        "reuse_pair",
        paths.pair_path(bill_id, other_id),
        pair=shown,
        rows=[(passage.words, _sides(passage, *texts)) for passage in shown.passages],
        lengths=list(map(len, texts)),
        family=reading.family_of(site.db, shown.bill.id),
    )


def every_page(site: Pages) -> Iterator[Page]:
    for page in _lists(site):
        yield page
        yield from (family(site, summary) for summary in page.context["families"])
    pairs: list[tuple[Any, ...]] = site.db.execute(sql.statements("reuse_reading")["pairs"]).fetchall()
    yield from filter(None, (pair(site, *ids) for ids in pairs))


def _lists(site: Pages) -> Iterator[Page]:
    cursor = None
    for number in count(1):
        found = reading.list_families(site.db, cursor=cursor, limit=_FAMILIES_PER_PAGE)
        cursor = found.next_cursor
        path = paths.families_path(number)
        yield site.page("reuse_families", path, families=found.items, number=number, has_more=bool(cursor))
        if not cursor:
            return


def _dots(whole: Family) -> list[Dot]:
    days = [(bill, bill.introduced_date.toordinal()) for bill in whole.bills if bill.introduced_date]
    if not days or (first := days[0][1]) == (last := days[-1][1]):
        return []
    piles: Counter[int] = Counter()
    dots = []
    for bill, day in days:
        piles[pile := round(_COLUMNS_OF_DOTS * (day - first) / (last - first))] += 1
        dots.append(Dot(bill, round(2 + 96 * pile / _COLUMNS_OF_DOTS, 2), piles[pile]))
    return dots


def _sides(passage: Passage, text: str, other_text: str) -> tuple[Side, Side]:
    one, other = Shingled(passage.text), Shingled(passage.other_text)
    return (
        _side(one, other, text, passage.start, passage.end),
        _side(other, one, other_text, passage.other_start, passage.other_end),
    )


def _side(own: Shingled, other: Shingled, whole: str, start: int, end: int) -> Side:
    pieces, written = [], 0
    for run in Alignment(own, other).runs():
        first, last = own.span(run.start, run.end)
        pieces += [(own.text[written:first], False), (own.text[first:last], True)]
        written = last
    before, after = whole[max(0, start - _CONTEXT_CHARACTERS) : start], whole[end : end + _CONTEXT_CHARACTERS]
    return Side(
        f"… {before.partition(' ')[2]}" if start > _CONTEXT_CHARACTERS else before,
        [piece for piece in (*pieces, (own.text[written:], False)) if piece[0]],
        f"{after.rpartition(' ')[0]} …" if end + _CONTEXT_CHARACTERS < len(whole) else after,
    )
