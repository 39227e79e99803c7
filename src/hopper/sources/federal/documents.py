"""A federal bill's titles, and its links to texts, amendments, cost estimates and reports."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime

from hopper.core.jurisdictions import FEDERAL
from hopper.core.phrases import ordinal
from hopper.files.decoding import repeated, spaced
from hopper.legislatures import legislature
from hopper.records.documents import BillDocument, Title, TitleKind
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.formats import Json

_AMENDMENTS = {
    "HAMDT": ("H.Amdt.", "house-amendment"),
    "SAMDT": ("S.Amdt.", "senate-amendment"),
    "SUAMDT": ("S.Up.Amdt.", "senate-unprinted-amendment"),
}
_REPORT = re.compile(r"([HS])\. ?Rept\. ?(\d+)-(\d+)(?:, ?(?:Part|Book) (\d+))?")
#: Orders the versions of one day.
_STEPS = ("Introduced", "Reported", "Engrossed", "Received", "Referred", "Placed")
_PACKAGE = re.compile(r"(?:BILLS|PLAW)-\d+[a-z]+\d+[a-z0-9]*")


def washington_day(stamp: object) -> date | None:
    """The vendors give UTC, in which an evening's business falls on the next day."""
    try:
        moment = datetime.fromisoformat(str(stamp))
        return (moment.astimezone(legislature(FEDERAL).zone) if moment.tzinfo else moment).date()
    except (ValueError, OverflowError):
        return day_or_none(stamp)


def rows_of(fields: Json, name: str) -> list[Json]:
    """A list, which BILLSTATUS wraps in `item`."""
    rows = fields.get(name) or []
    return list(rows.get("item", ()) if isinstance(rows, dict) else rows)


def titles(rows: Iterable[Json]) -> tuple[Title, ...]:
    """The display title is the bill's own."""
    listed = ((spaced(row.get("title")), (row.get("titleType") or "").lower()) for row in rows)
    return tuple(
        Title(title, _title_kind(type_)) for title, type_ in sorted(listed) if title and "display" not in type_
    )


def _title_kind(type_: str) -> TitleKind:
    if "short" in type_:
        return "part" if "portion" in type_ else "short"
    return "official" if "official" in type_ else "other"


def versions(rows: Iterable[Json]) -> Iterator[BillDocument]:
    """An enrolled bill has no date, and comes just before the law. Each links to its whole package."""
    placed = []
    for row in rows:
        link = min((link.get("url") or "" for link in rows_of(row, "formats")), default="")
        url = f"https://www.govinfo.gov/app/details/{package[0]}" if (package := _PACKAGE.search(link)) else link
        day, name = washington_day(row.get("date")), spaced(row.get("type")) or "Text"
        step = next((step for step, word in enumerate(_STEPS) if word in name), 0)
        if url or row.get("type"):
            placed.append((name.endswith(" Law"), "Enrolled" in name, day or date.max, step, name, url, day))
    # Congress.gov lists a law once more, with no link.
    linked = {name for *_, name, url, _ in placed if url}
    return (
        BillDocument("version", name, day, url or None)
        for *_, name, url, day in sorted(placed)
        if url or name not in linked
    )


def amendments(rows: Iterable[Json], congress: int) -> Iterator[BillDocument]:
    def first(row: Json, name: str) -> str:
        # BILLSTATUS prints some of an amendment's elements twice.
        return str(next(iter(repeated(row.get(name))), ""))

    placed = []
    for row in rows:
        type_, number = first(row, "type").upper(), first(row, "number")
        cited, path = _AMENDMENTS.get(type_, ("Amendment", ""))
        about = spaced(first(row, "purpose") or first(row, "description"))
        url = path and number and f"https://www.congress.gov/amendment/{ordinal(congress)}-congress/{path}/{number}"
        day = washington_day(first(row, "submittedDate") or first(row, "proposedDate"))
        title = f"{cited} {number}" + (about and f": {about}")
        placed.append((day or date.max, type_, number.zfill(6), title, url, day))
    return (BillDocument("amendment", title, day, url or None) for *_, title, url, day in sorted(placed))


def cost_estimates(rows: Iterable[Json]) -> Iterator[BillDocument]:
    def given(row: Json, name: str) -> str:
        # The older schemas have `rptTitle` for `title`, and so on.
        return spaced(row.get(name) or row.get(f"rpt{name[0].upper()}{name[1:]}"))

    names = "pubDate", "title", "description", "url"
    for stamp, title, version, url in sorted([given(row, name) for name in names] for row in rows):
        named = f"CBO cost estimate: {title}".strip(": ") + (version and f" ({version})")
        yield BillDocument("fiscal_note", named, washington_day(stamp), url or None)


def reports(citations: Iterable[str | None]) -> Iterator[BillDocument]:
    for citation in sorted(filter(None, map(spaced, citations))):
        url = None
        if cited := _REPORT.match(citation):
            chamber, congress = "house" if cited[1] == "H" else "senate", ordinal(int(cited[2]))
            url = f"https://www.congress.gov/congressional-report/{congress}-congress/{chamber}-report/{cited[3]}"
            url += f"/{cited[4]}" if cited[4] else ""
        yield BillDocument("report", re.sub(r",(?=\S)", ", ", citation), None, url)
