"""The House Clerk's XML of one roll call."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime

from hopper.core.errors import BadInput
from hopper.files.decoding import read_xml, repeated, spaced, xml_to_json
from hopper.files.documents import Document
from hopper.records import RollCall
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped
from hopper.sources.federal.vote_fields import ORIGINAL, VACATED, VoteId, bill_named, carried, joined, raw_vote, vote_of

_ROOT = "rollcall-vote"
_NO_SUCH_ROLL = re.compile(r"(?:<\?xml[^>]*>\s*)?<xml>\s*Error sanitizing file")
_BIOGUIDE_ID = re.compile(r"[A-Z]\d{6}")


def is_no_roll(document: Document) -> bool:
    """The Clerk answers with this, and with 200, for a number that it has not reached."""
    return bool(_NO_SUCH_ROLL.match(document.head))


def raw_of(document: Document) -> Raw:
    if (root := read_xml(document)).tag != _ROOT:
        raise BadInput(f"it holds <{root.tag!s}>, and no roll call")
    if (metadata := root.find("vote-metadata")) is None:
        raise BadInput("it has no vote-metadata")
    fields = xml_to_json(metadata)
    fields["recorded-vote"] = [
        {name: legislator.get(name) for name in ("name-id", "party", "state")}
        | {"legislator": legislator.text, "vote": vote.text}
        for legislator, vote in root.iterfind("vote-data/recorded-vote")
    ]
    return raw_vote(SHAPE.name, fields, _id(fields), bill_named(fields.get("legis-num")), _day(fields), None)


def _split(document: Document) -> Iterator[Piece]:
    yield Skipped("the Clerk's notice that there is no such roll call") if is_no_roll(document) else raw_of(document)


def _id(fields: Json) -> VoteId:
    return VoteId(int(fields["congress"]), "lower", int(fields["session"][0]), int(fields["rollcall-num"]))


def _day(fields: Json) -> date:
    return datetime.strptime(fields["action-date"], "%d-%b-%Y").replace(tzinfo=UTC).date()


def _tally(totals: Json) -> tuple[int, int, int]:
    if candidates := repeated(totals.get("totals-by-candidate")):
        return 0, 0, sum(int(candidate.get("candidate-total", 0)) for candidate in candidates)
    yes, no, *other = (
        int(totals.get("totals-by-vote", {}).get(f"{name}-total", 0))
        for name in ("yea", "nay", "present", "not-voting")
    )
    return yes, no, sum(other)


def _required(vote_type: str) -> str | None:
    """The Clerk marks only the votes that need more than a majority."""
    if fraction := re.match(r"\d/\d", vote_type):
        return fraction[0]
    return vote_type if vote_type == "QUORUM" else "1/2" if vote_type else None


def _key(name_id: str | None) -> str | None:
    return f"bioguide:{name_id}" if name_id and _BIOGUIDE_ID.fullmatch(name_id) else None


def _parse(fields: Json) -> RollCall:
    id_, result = _id(fields), spaced(fields.get("vote-result")) or None
    yes, no, other = _tally(fields.get("vote-totals", {}))
    is_vacated = fields.get("vote-desc", "").startswith(VACATED)
    return RollCall(
        date=_day(fields),
        motion=spaced(fields.get("vote-question")),
        chamber="lower",
        passed=None if is_vacated else carried(result),
        yes=yes,
        no=no,
        other=other,
        tally_is_stated="vote-totals" in fields,
        votes=tuple(
            vote_of(spaced(row["legislator"]), spaced(row["vote"]), _key(row["name-id"]), row["party"])
            for row in fields["recorded-vote"]
        ),
        number=id_.number,
        result=result,
        required=_required(fields.get("vote-type", "")),
        subject=joined(fields.get("amendment-author"), fields.get("vote-desc")),
        official_key=id_.key,
        fidelity=ORIGINAL,
        is_vacated=is_vacated,
    )


SHAPE = Shape("house-vote", RollCall, _parse, ordered=frozenset({"recorded-vote"}))
FORMAT = Format(
    "house-vote",
    lambda document: document.head.startswith("<") and (f"<{_ROOT}" in document.head[:1000] or is_no_roll(document)),
    _split,
    (SHAPE,),
    holds_one_record=True,
)
