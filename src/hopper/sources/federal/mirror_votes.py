"""The `data.json` into which unitedstates/congress converts either chamber's roll call."""

import re
from collections.abc import Iterator
from datetime import date

from hopper.core.jurisdictions import first_year_of
from hopper.files.decoding import iso_stamp, read_json, spaced
from hopper.files.documents import Document
from hopper.records import RollCall, Vote
from hopper.sourcekit.formats import Format, Json, Piece, Shape
from hopper.sources.federal.mirror_files import CHAMBER_OF_LETTER
from hopper.sources.federal.senate_votes import casting_vote, senator, subject_of
from hopper.sources.federal.vote_fields import VACATED, VoteId, bill_named, carried, joined, raw_vote, vote_of

_OWN_FIELD = re.compile(r'"(?<!\\")vote_id": ?"[hs]\d+-[\d.]+"')
_PATH = re.compile(r"/votes/\w+/[hs]\d+/data\.json$")
_VICE_PRESIDENT = "VP"
#: What the conversion adds to a Senate question: the measure, or the title in brackets.
_AFTER_THE_QUESTION = re.compile(r" (?:\(|PN\d|[HS]\.|Treaty Doc).*")


def _recognises(document: Document) -> bool:
    return document.head.startswith("{") and bool(_OWN_FIELD.search(document.head) or _PATH.search(document.name))


def _id(data: Json) -> VoteId:
    congress, session = int(data["congress"]), int(data["session"])
    # Its `session` is the year.
    session = session if session < 4 else session - first_year_of(congress) + 1
    return VoteId(congress, CHAMBER_OF_LETTER[data["chamber"]], session, int(data["number"]))


def _day(data: Json) -> date:
    return date.fromisoformat(data["date"][:10])


def _split(document: Document) -> Iterator[Piece]:
    data = read_json(document)
    id_, bill = _id(data), data.get("bill") or {}
    is_own = bill and int(bill.get("congress") or id_.congress) == id_.congress
    identifier = bill_named(f"{bill['type']}{bill['number']}") if is_own else None
    yield raw_vote(SHAPE.name, data, id_, identifier, _day(data), iso_stamp(data.get("updated_at")))


def _of_the_house(data: Json) -> tuple[str, str | None]:
    author = (data.get("amendment") or {}).get("author")
    return spaced(data["question"]).partition(": ")[0], joined(author, data.get("subject"))


def _of_the_senate(data: Json) -> tuple[str, str | None]:
    question, title, nomination = spaced(data["question"]), spaced(data.get("subject")), data.get("nomination") or {}
    question = question.removesuffix(f": {spaced(nomination.get('title'))}")
    # For cloture and some motions, the conversion swaps the two.
    if title.startswith("On ") and not question.startswith("On "):
        question, title = title, question
    purposes = list(filter(None, [(data.get("amendment") or {}).get("purpose")]))
    nominations = list(filter(None, [nomination.get("number")]))
    return _AFTER_THE_QUESTION.sub("", question), subject_of(title, purposes, nominations)


def _representative(voter: Json, word: str, id_: str | None) -> Vote:
    return vote_of(voter.get("display_name") or "", word, f"bioguide:{id_}" if id_ else None, voter.get("party"))


def _parse(data: Json) -> RollCall:
    id_, result = _id(data), spaced(data.get("result")) or None
    describe, member = (_of_the_house, _representative) if id_.chamber == "lower" else (_of_the_senate, senator)
    motion, subject = describe(data)
    cast = [(word, voter) for word, voters in sorted(data["votes"].items()) for voter in voters]
    votes = tuple(member(voter, word, voter.get("id")) for word, voter in cast if voter != _VICE_PRESIDENT)
    options = [vote.option for vote in votes]
    yes, no = options.count("yes"), options.count("no")
    casting = next((word for word, voter in cast if voter == _VICE_PRESIDENT), "")
    is_vacated = (subject or "").startswith(VACATED)
    return RollCall(
        date=_day(data),
        motion=motion,
        chamber=id_.chamber,
        passed=None if is_vacated else carried(result),
        yes=yes,
        no=no,
        other=len(votes) - yes - no,
        votes=votes,
        number=id_.number,
        result=result,
        required=data.get("requires") if data.get("requires") != "unknown" else None,
        subject=subject,
        official_key=id_.key,
        revised=iso_stamp(data.get("record_modified")),
        is_vacated=is_vacated,
        **casting_vote("Vice President of the United States", casting),
    )


SHAPE = Shape("mirror-vote", RollCall, _parse, volatile=frozenset({"updated_at"}), ordered=frozenset({"votes"}))
FORMAT = Format("mirror-vote", _recognises, _split, (SHAPE,), holds_one_record=True)
