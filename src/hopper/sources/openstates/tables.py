"""The vendor's own tables, which the CSV zips and the dump share, and the records made of their rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from hopper.files.decoding import iso_stamp
from hopper.files.spreadsheets import sound
from hopper.records import Bill, BillKey, RollCall
from hopper.sourcekit.formats import Json, Piece, Raw, Shape, each
from hopper.sources.openstates.bills import (
    Naming,
    build_bill,
    numbered_actions,
    sponsor_from,
    with_sponsorships_settled,
)
from hopper.sources.openstates.fields import listed, state_of, without_row_ids
from hopper.sources.openstates.votes_and_texts import build_roll_call, on_no_bill, raw_roll_call


@dataclass(frozen=True)
class Table:
    csv_name: str
    dump_name: str
    #: The columns that tell it from other tables, beside `link`.
    columns: tuple[str, ...]
    parent: "Table | None" = None
    #: The column that holds the parent's id, and the parent's field that lists these rows.
    link: str = ""
    field: str = ""
    list_columns: tuple[str, ...] = ()


def _of_bill(csv_name: str, dump_name: str, field: str, *columns: str, lists: tuple[str, ...] = ()) -> Table:
    return Table(csv_name, dump_name, columns, BILLS, "bill_id", field, lists)


BILLS = Table(
    "bills",
    "bill",
    ("id", "identifier", "title", "session_identifier", "jurisdiction"),
    list_columns=("classification", "subject"),
)
ORGANIZATIONS = Table("organizations", "organization", ("id", "classification", "jurisdiction_id"))
ACTIONS = _of_bill("bill_actions", "billaction", "actions", "description", "date", "order", lists=("classification",))
VERSIONS = _of_bill("bill_versions", "billversion", "versions", "id", "note", "date")
DOCUMENTS = _of_bill("bill_documents", "billdocument", "documents", "id", "note", "date")
VOTES = _of_bill("votes", "voteevent", "votes", "id", "motion_text", "start_date", lists=("motion_classification",))
#: Only the dump has it.
TEXTS = _of_bill("", "searchablebill", "texts")
#: Each comes after its parent.
CHILDREN = (
    ACTIONS,
    _of_bill("bill_abstracts", "billabstract", "abstracts", "abstract", "note"),
    _of_bill("bill_titles", "billtitle", "other_titles", "title", "note"),
    _of_bill("bill_sources", "billsource", "sources", "url", "note"),
    _of_bill("bill_sponsorships", "billsponsorship", "sponsorships", "name", "entity_type", "primary"),
    _of_bill("bill_related_bills", "relatedbill", "related_bills", "identifier", "relation_type"),
    VERSIONS,
    DOCUMENTS,
    VOTES,
    _of_bill("bill_identifiers", "billidentifier", "other_identifiers", "id", "identifier"),
    Table("bill_version_links", "billversionlink", ("url", "media_type"), VERSIONS, "version_id", "links"),
    Table("bill_document_links", "billdocumentlink", ("url", "media_type"), DOCUMENTS, "document_id", "links"),
    Table("vote_people", "personvote", ("option", "voter_name"), VOTES, "vote_event_id", "votes"),
    Table("vote_counts", "votecount", ("option", "value"), VOTES, "vote_event_id", "counts"),
    Table("vote_sources", "votesource", ("url", "note"), VOTES, "vote_event_id", "sources"),
)
_VOLATILE = frozenset(
    {
        "created_at",
        "updated_at",
        "latest_action_description",
        "bill_action_id",
        "related_bill_id",
        "legislative_session_id",
    }
)


def naming(bill: Json) -> Naming:
    return Naming(state_of(bill["jurisdiction"]) or "", bill["session_identifier"], bill["identifier"])


def bill_payload(bill: Json) -> Json:
    own = {name: value for name, value in sound(bill).items() if name not in (VOTES.field, TEXTS.field)}
    return without_row_ids(own)


def roll_calls(shape: Shape, bill: Json, raw: Raw) -> Iterator[Piece]:
    return each("roll_call", listed(bill, "votes"), lambda vote: _raw_vote(shape, vote, raw.bill, raw.stamp))


def vote_on_no_bill(shape: Shape, vote: Json, state: str, session: str, stamp: datetime | None = None) -> Raw:
    return _raw_vote(shape, vote, on_no_bill(sound(vote), state, session), stamp)


def _raw_vote(shape: Shape, vote: Json, under: BillKey, stamp: datetime | None) -> Raw:
    stamp = iso_stamp(vote.get("updated_at")) or stamp
    return raw_roll_call(shape.name, without_row_ids(sound(vote)), under, vote["id"], stamp)


def _parse_bill(bill: Json) -> Bill:
    return build_bill(
        {"title": "", **bill},
        naming(bill),
        chamber=bill.get("organization_classification"),
        actions=((row, row.get("organization_classification")) for row in numbered_actions(bill)),
        sponsors=(sponsor_from(row, row.get("person_id")) for row in listed(bill, "sponsorships")),
        order_is_presumed=True,
    )


def _parse_vote(vote: Json) -> RollCall:
    return build_roll_call(vote, vote.get("organization_classification"), lambda row: row.get("voter_id"))


def bill_shape(name: str) -> Shape:
    return Shape(
        name,
        Bill,
        _parse_bill,
        volatile=_VOLATILE,
        ordered=frozenset({"sponsorships"}),
        prune=with_sponsorships_settled,
    )


def roll_call_shape(name: str) -> Shape:
    return Shape(name, RollCall, _parse_vote, volatile=_VOLATILE)
