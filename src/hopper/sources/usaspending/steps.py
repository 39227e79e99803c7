"""Asks USAspending, one request at a time. Past years keep changing, so each is read whole."""

from collections.abc import Callable, Iterator
from datetime import date

import msgspec

from hopper.core.errors import BadInput, FetchError
from hopper.files.decoding import read_exact_json
from hopper.files.documents import Document
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Event, Missed, Reply, Request, Stamp

API = "api"
#: A request takes one group.
_AWARD_GROUPS = {"contracts": ["A", "B", "C", "D"], "grants": ["02", "03", "04", "05", "F001", "F002"]}
_AWARD_FIELDS = [
    "Award ID", "Recipient Name", "Recipient UEI", "Award Amount", "Total Outlays", "Awarding Agency", "Start Date",
    "End Date", "Primary Place of Performance", "generated_internal_id",
]  # fmt: skip
#: Of each group, out of millions.
MOST_AWARDS = 1000
_CURSOR = ("last_record_unique_id", "last_record_sort_value")


def fiscal_year_of(day: date) -> int:
    return day.year + (day.month >= 10)


def _during(year: int) -> Json:
    return {"time_period": [{"start_date": f"{year - 1}-10-01", "end_date": f"{year}-09-30"}]}


def _totals(context: Context, year: int, layer: str) -> Document:
    question: Json = {"scope": "place_of_performance", "geo_layer": layer, "spending_level": "transactions"}
    question["filters"] = _during(year)
    response = context.fetch(Request(API, "search/spending_by_geography/", json_body=question))
    parts = {"fiscal_year": year, "request": question, "reply": msgspec.Raw(response.body)}
    return Document.of(f"{response.url}#{year}-{layer}", msgspec.json.encode(parts), response.fetched_at)


def _awards(context: Context, year: int, group: str) -> Document:
    """By cursor: by page number, the API says too early that there is no more."""
    filters = _during(year) | {"award_type_codes": _AWARD_GROUPS[group]}
    question = {"filters": filters, "fields": _AWARD_FIELDS, "sort": "Award Amount", "order": "desc", "limit": 100}
    results: list[Json] = []
    cursors: list[Json] = [{}]
    while True:
        request = Request(API, "search/spending_by_award/", json_body=question | cursors[-1], names_people=True)
        response = context.fetch(request)
        page = read_exact_json(response.document())
        results += page["results"]
        if not page["page_metadata"]["hasNext"] or len(results) >= MOST_AWARDS:
            break
        if (cursor := {name: page["page_metadata"][name] for name in _CURSOR}) in cursors:
            raise BadInput("the pages of awards do not move on")
        cursors.append(cursor)
    parts = {"fiscal_year": year, "group": group, "request": question, "reply": page | {"results": results}}
    return Document.of(f"{response.url}#{year}-{group}", msgspec.json.encode(parts), response.fetched_at)


def _each_year(context: Context, read: Callable[[Context, int, str], Document], parts: list[str]) -> Iterator[Event]:
    current = fiscal_year_of(context.now.date())
    loaded_on = context.fetch(Request(API, "awards/last_updated/")).json()["last_updated"] or ""
    stamps = context.stored.stamps("")
    for year in context.scope.fiscal_years or (current, current - 1):
        if loaded_on and all(stamps.get(f"{year} {part}") == loaded_on for part in parts):
            continue
        try:
            # All or none, or a year's states and districts would be of different days.
            documents = [read(context, year, part) for part in parts]
        except (FetchError, BadInput) as error:
            yield Missed.unless_down(f"fiscal year {year}", error)
            continue
        for part, document in zip(parts, documents, strict=True):
            yield Reply(document, (Stamp(f"{year} {part}", loaded_on),))


def districts(context: Context) -> Iterator[Event]:
    return _each_year(context, _totals, ["district", "state"])


def awards(context: Context) -> Iterator[Event]:
    return _each_year(context, _awards, list(_AWARD_GROUPS))
