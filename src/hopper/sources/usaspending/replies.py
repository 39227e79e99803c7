"""USAspending's replies. None repeats its question, so a step stages each with the request that it answers."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_exact_json
from hopper.files.documents import Document
from hopper.sourcekit.formats import Format, Json, Piece
from hopper.sourcekit.row_sets import Row, RowSet, Table, Unusable, cents, day, text

TOTALS = Table(
    "raw_usaspending_by_district",
    "total",
    "fiscal_year",
    ("place", "geo_layer", "shape_code", "display_name", "state", "district", "amount", "population", "per_capita"),
)
AWARDS = Table(
    "raw_usaspending_awards",
    "award",
    "fiscal_year",
    ("generated_internal_id", "award_id", "recipient_name", "recipient_uei", "awarding_agency", "amount", "outlays",
     "start_date", "end_date", "state", "district"),
)  # fmt: skip
_SINGLE_SEATS = ("00", "98")


def _seat(code: Any) -> str:
    """As the roster numbers it."""
    return "0" if code in _SINGLE_SEATS else text(code).lstrip("0")


def _total(layer: str, record: Json) -> Row:
    code, name, state, district = text(record["shape_code"]), text(record.get("display_name")), "", ""
    if code and layer == "state":
        state = code
    elif code:
        if not (found := re.fullmatch(r"([A-Z]{2})-(\d\d)", name)):
            raise BadInput(f"{name!r} is not the name of a district")
        state, district = found[1], _seat(found[2])
    population, per_capita = record.get("population"), record.get("per_capita")
    if population is not None and not 0 <= int(population) < 2**31:
        raise BadInput("its population is impossible")
    return (
        code or "blank",
        layer,
        code,
        name,
        state,
        district,
        cents(record["aggregated_amount"], 15),
        "" if population is None else str(int(population)),
        "" if per_capita is None else cents(per_capita),
    )


def _award(record: Json) -> Row:
    if not record["generated_internal_id"]:
        raise BadInput("it has no generated_internal_id")
    place, uei = record.get("Primary Place of Performance") or {}, text(record.get("Recipient UEI"))
    return (
        text(record["generated_internal_id"]),
        text(record.get("Award ID")),
        # A recipient that is not a registered entity may be a private person.
        text(record.get("Recipient Name")) if uei else "",
        uei,
        text(record.get("Awarding Agency")),
        *("" if record.get(name) is None else cents(record[name], 15) for name in ("Award Amount", "Total Outlays")),
        day(record.get("Start Date")),
        day(record.get("End Date")),
        text(place.get("state_code")),
        _seat(place.get("congressional_code")),
    )


def _open(document: Document) -> tuple[Json, int, str]:
    """The reply, its fiscal year, and the part of that year's awards that it holds."""
    content = read_exact_json(document)
    reply = content.get("reply", content)
    # The only sign of a misspelt filter, which gives unfiltered totals.
    if dropped := [message for message in reply.get("messages") or () if "were not used" in message]:
        raise Unusable(f"the API ignored part of the question ({dropped[0]})", "Ask it again without that filter.")
    if not isinstance(reply["results"], list):
        raise BadInput("it has no list of results")
    if not (year := content.get("fiscal_year") or document.hints.get("fiscal_year")):
        raise Unusable("a reply does not say which year it is for", "Import it again with --fiscal-year, such as 2025.")
    return reply, int(year), text(content.get("group", "saved"))


def _split_totals(document: Document) -> Iterator[Piece]:
    reply, year, _ = _open(document)
    layer, level = reply["geo_layer"], reply.get("spending_level", "transactions")
    if layer not in ("district", "state") or level != "transactions":
        raise Unusable(f"it sums {level} by {layer}", "Ask for transactions, by district or by state.")
    row_set = RowSet(TOTALS, layer, year, reply["scope"])
    shown = ("shape_code", "display_name", "aggregated_amount")
    yield row_set.of_records(reply["results"], partial(_total, layer), "shape_code", shown)


def _split_awards(document: Document) -> Iterator[Piece]:
    reply, year, group = _open(document)
    shown = ("generated_internal_id", "Award Amount", "Total Outlays")
    yield RowSet(AWARDS, "largest", year, group).of_records(reply["results"], _award, shown[0], shown)


def _has(document: Document, *fields: str) -> bool:
    return document.head.startswith("{") and any(f'"{name}"' in document.head for name in fields)


FORMATS = (
    Format("totals", lambda document: _has(document, "geo_layer", "aggregated_amount"), _split_totals),
    Format(
        "awards",
        lambda document: _has(document, "generated_internal_id", "Award ID", "award_type_codes"),
        _split_awards,
        names_people=True,
    ),
)
