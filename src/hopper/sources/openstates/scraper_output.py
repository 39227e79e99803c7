"""What `os-update --scrape` writes: one JSON file for each bill and vote, with no lasting ids."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from operator import methodcaller
from pathlib import PurePosixPath

import msgspec

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import STATES
from hopper.files.decoding import iso_stamp, read_json
from hopper.files.documents import Document
from hopper.records import Bill, RollCall
from hopper.records.sessions import known_sessions
from hopper.sourcekit.formats import Format, Json, Piece, Shape, Skipped, each
from hopper.sourcekit.snapshots import Skimmed
from hopper.sources.openstates.bills import Naming, build_bill, raw_bill, sponsor_from
from hopper.sources.openstates.fields import NOT_COVERED, chamber_of, listed, state_of
from hopper.sources.openstates.formatted_layout import as_scraped, is_formatted, state_of_log
from hopper.sources.openstates.json_opening import opening
from hopper.sources.openstates.votes_and_texts import build_roll_call, made_up_key, on_no_bill, raw_roll_call

#: The scrapers' own name for their output folder.
DATA_FOLDER = "_data"
_PSEUDO_ID = re.compile(r'~\{(?<=[:\s]"~\{)')
_SIDE_FILE_FIELDS = ('"parent_id"', '"legislative_sessions"', '"agenda"')

_BILL_FIELDS = frozenset({"sponsorships", "actions", "from_organization"})
_top_level = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def _recognises(document: Document) -> bool:
    head = document.head
    return head.startswith("{") and bool(
        ('"_id"' in head and any(name in head for name in _SIDE_FILE_FIELDS)) or _PSEUDO_ID.search(opening(document))
    )


def _split(document: Document) -> Iterator[Piece]:
    fields = read_json(document)
    if is_formatted(document):
        fields = as_scraped(fields)
    if "motion_text" in fields:
        yield from each("roll_call", [fields], lambda vote: _name_vote(vote, document))
    elif not _BILL_FIELDS.isdisjoint(fields):
        yield from each("bill", [fields], lambda bill: _name_bill(bill, document))
    else:
        yield Skipped("scraper output other than bills and votes")


def skim(path: str, body: bytes) -> Skimmed:
    """Raises one of `MALFORMED` for a file that is no bill or vote."""
    try:
        fields = _top_level(body)
    except (msgspec.DecodeError, RecursionError):
        # The whole reader forgives more, and words the fault.
        fields = _top_level(msgspec.json.encode(read_json(Document.of(path, body))))
    if "motion_text" not in fields and _BILL_FIELDS.isdisjoint(fields):
        raise BadInput("it is neither a bill nor a vote")
    fields.pop("_id", None)
    # A vote's `bill` is that bill's `_id`, unless it is a pseudo id, which may be all that names the bill.
    if "bill" in fields and not bytes(fields["bill"]).startswith(b'"~'):
        del fields["bill"]
    stamp = iso_stamp(msgspec.json.decode(fields.pop("scraped_at", b"null")))
    return Skimmed(path, hashlib.sha256(msgspec.json.encode(fields)).digest()[:16], stamp)


def _name_bill(bill: Json, document: Document) -> Piece:
    if not bill.get("jurisdiction"):
        bill["jurisdiction"] = {"id": _jurisdiction_around(document, bill["legislative_session"])}
    if not state_of(bill["jurisdiction"]["id"]):
        return Skipped(NOT_COVERED, "bill")
    return raw_bill(BILL.name, bill, _naming(bill).key, iso_stamp(bill.get("scraped_at")))


def _name_vote(vote: Json, document: Document) -> Piece:
    bill = _reference(vote.get("bill"))
    printed = vote.get("bill_identifier") or bill.get("identifier")
    session = bill.get("legislative_session__identifier") or vote["legislative_session"]
    if not (state := state_of((vote.get("jurisdiction") or {}).get("id") or _jurisdiction_around(document, session))):
        return Skipped(NOT_COVERED, "roll_call")
    # Files are read one by one, so two votes on one motion and day can be told apart only by their content.
    tally = sorted((row["option"], row["value"]) for row in listed(vote, "counts"))
    key = made_up_key(vote, vote.get("organization"), vote.get("dedupe_key") or vote.get("identifier") or tally)
    stamp = iso_stamp(vote.get("scraped_at"))
    under = Naming(state, session, printed).key if printed else on_no_bill(vote, state, session)
    return raw_roll_call(ROLL_CALL.name, vote, under, key, stamp)


def _jurisdiction_around(document: Document, session: str) -> str:
    """Votes, and the bills of older scrapers, do not name their state. Their folder does, or a file in it."""
    if formatted := state_of_log(document):
        return formatted
    folder = PurePosixPath(document.name.replace("!", "/")).parent
    state = folder.name.lower() if folder.name.lower() in STATES else None
    # Looking for a neighbour is slow among thousands of files, but a folder may be called `in` by chance.
    if state and (folder.parent.name == DATA_FOLDER or session in known_sessions(state)):
        return state
    if neighbour := document.neighbour("government.json"):
        return str(read_json(neighbour)["_id"])
    if state:
        return state
    raise BadInput("it does not name its state, and is neither in the state's folder nor beside its jurisdiction file")


def _naming(bill: Json) -> Naming:
    return Naming(state_of(bill["jurisdiction"]["id"]) or "", bill["legislative_session"], bill["identifier"])


@lru_cache(maxsize=4096)
def _reference(pseudo_id: str | None) -> dict[str, str]:
    """The fields of a pseudo id, such as `~{"classification": "lower"}`. Any other id gives none."""
    return dict(msgspec.json.decode(pseudo_id[1:])) if pseudo_id and pseudo_id.startswith("~") else {}


def _class_of(organization: str | None) -> str | None:
    return _reference(organization).get("classification")


def _parse_bill(bill: Json) -> Bill:
    return build_bill(
        bill,
        _naming(bill),
        chamber=_class_of(bill.get("from_organization")),
        actions=((row, _class_of(row.get("organization_id"))) for row in listed(bill, "actions")),
        sponsors=(
            sponsor_from(row, row.get("person_id"), chamber_of(_reference(row.get("person_id")).get("chamber")))
            for row in listed(bill, "sponsorships")
        ),
    )


def _parse_vote(vote: Json) -> RollCall:
    return build_roll_call(vote, _class_of(vote.get("organization")), methodcaller("get", "voter_id"))


_NEW_ON_EVERY_RUN = frozenset({"_id", "scraped_at"})
BILL = Shape(
    "scraper",
    Bill,
    _parse_bill,
    volatile=_NEW_ON_EVERY_RUN,
    is_stamped_when_read=True,
    ordered=frozenset({"actions", "sponsorships"}),
)
# A vote's `bill` is that bill's `_id`.
ROLL_CALL = Shape("scraper-vote", RollCall, _parse_vote, volatile=_NEW_ON_EVERY_RUN | {"bill"})
FORMAT = Format("scraper", _recognises, _split, (BILL, ROLL_CALL), holds_one_record=True)
