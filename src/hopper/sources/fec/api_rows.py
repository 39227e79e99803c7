"""All the API's answers to one question, joined as one document, and the rows that it gives."""

from collections.abc import Iterator

import msgspec

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.files.decoding import read_exact_json
from hopper.files.documents import Document
from hopper.sourcekit.formats import Format, Json, Piece
from hopper.sourcekit.row_sets import Row, RowSet, Table, cents, day, is_key, text
from hopper.sourcekit.steps import Mark, Reply
from hopper.sources.fec.tables import (
    A_PERSON,
    CANDIDATES,
    COMMITTEES,
    CONTRIBUTIONS,
    DISBURSEMENTS,
    LINKAGES,
    ORGANISATIONS,
    is_sub_id,
)

_FORMAT = "api"
_OPENING = '{"openfec":'
_SHOWN = ("sub_id", "committee_id", "contribution_receipt_amount", "disbursement_amount")
_SCHEDULE_FIELDS = (
    *_SHOWN, "contributor_id", "recipient_committee_id", "contribution_receipt_date", "disbursement_date",
    "entity_type", "line_number", "memo_code", "receipt_type", "election_type", "image_number", "category_code",
)  # fmt: skip


def without_names(record: Json) -> Json:
    """A schedule's row, cut down to what is staged as soon as it arrives."""
    kept = {name: record.get(name) for name in _SCHEDULE_FIELDS}
    return kept | {"earmarked": "EARMARK" in text(record.get("memo_text")).upper()}


def joined(table: Table, cycle: int, part: str, records: list[Json], *marks: Mark) -> Reply:
    body = msgspec.json.encode({"openfec": table.name, "cycle": cycle, "part": part, "results": records})
    return Reply(Document.of(f"openfec://{table.kind}s/{cycle}/{part}", body, clock.now()), marks)


def _cells(record: Json, *names: str) -> list[str]:
    if not is_key(text(record[names[0]])):
        raise BadInput(f"it has no {names[0]}")
    return [text(record.get(name)) for name in names]


def _candidate(record: Json) -> Row:
    # The empty names are columns that only the bulk file has.
    return _cells(
        record, "candidate_id", "name", "party", "active_through", "state", "office", "district",
        "incumbent_challenge", "candidate_status", "", "", "", "", "", "",
    )  # fmt: skip


def _committee(record: Json) -> Row:
    return _cells(
        record, "committee_id", "name", "treasurer_name", "", "", "", "state", "", "designation", "committee_type",
        "party", "filing_frequency", "organization_type", "affiliated_committee_name", "",
    )  # fmt: skip


def _linkage(record: Json) -> Row:
    committee, candidate, designation = _cells(record, "committee_id", "candidate_id", "designation")
    if not (is_key(candidate) and is_key(committee)):
        raise BadInput("its committee or its candidate is missing")
    return f"{candidate} {committee}", candidate, committee, designation


def _start(record: Json) -> tuple[str, str, str]:
    if not is_sub_id(sub_id := text(record["sub_id"])):
        raise BadInput("its sub_id is not a whole number")
    written = record["contribution_receipt_date"] or record["disbursement_date"]
    return sub_id, day(written), "t" if record["memo_code"] == "X" else "f"


def _contribution(record: Json) -> Row | str:
    """In the bulk file's terms: the giver first, and a refund as a negative gift."""
    is_refund = text(record["line_number"]).startswith("20")
    giver = text(record["recipient_committee_id" if is_refund else "contributor_id"])
    if record["entity_type"] == "IND" or not (giver or record["entity_type"] in ORGANISATIONS):
        return A_PERSON
    amount = cents(record["disbursement_amount" if is_refund else "contribution_receipt_amount"])
    if is_refund:
        amount = amount[1:] if amount.startswith("-") else f"-{amount}"
    return (
        *_start(record),
        "t" if record["earmarked"] else "f",
        amount,
        giver if len(giver) == 9 and giver.startswith("C") else "",
        text(record["committee_id"]),
        "",
        "24Z" if record["receipt_type"] == "15Z" else "24K",
        text(record["election_type"]),
        text(record["image_number"]),
    )


def _disbursement(record: Json) -> Row | str:
    if record["entity_type"] not in ORGANISATIONS:
        return A_PERSON
    rest = _cells(record, "committee_id", "entity_type", "category_code", "image_number")
    return (*_start(record), cents(record["disbursement_amount"]), *rest)


_READERS = {
    CANDIDATES.name: (CANDIDATES, _candidate),
    COMMITTEES.name: (COMMITTEES, _committee),
    LINKAGES.name: (LINKAGES, _linkage),
    CONTRIBUTIONS.name: (CONTRIBUTIONS, _contribution),
    DISBURSEMENTS.name: (DISBURSEMENTS, _disbursement),
}


def _split(document: Document) -> Iterator[Piece]:
    content = read_exact_json(document)
    table, row_of = _READERS[content["openfec"]]
    row_set = RowSet(table, _FORMAT, int(content["cycle"]), text(content["part"]))
    yield row_set.of_records(content["results"], row_of, table.columns[0], _SHOWN)


FORMAT = Format(_FORMAT, lambda document: document.head.startswith(_OPENING), _split, names_people=True)
