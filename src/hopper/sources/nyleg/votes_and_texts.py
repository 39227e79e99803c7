"""Texts and Senate votes. They come inside a bill's detail, and are staged and hashed apart from it."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from hopper.files.decoding import iso_date
from hopper.records import RollCall, Text, Vote, VoteOption
from hopper.sourcekit.formats import Json, Piece, Raw, Shape, Skipped, each
from hopper.sources.nyleg.bills import PUBLIC_PAGES
from hopper.sources.nyleg.conventions import key_of, listed, mapped, print_number
from hopper.sources.nyleg.members import PRESENT_DAY, member_key, short_name
from hopper.sources.nyleg.texts import cleaned

NOT_PLAIN = "not in plain text; save the bill with fullTextFormat=PLAIN"
_TEXT_FIELDS = ("fullText", "fullTextHtml", "fullTextTemplate")
_OPTIONS: dict[str, VoteOption] = {
    "AYE": "yes",
    # Aye with reservations.
    "AYEWR": "yes",
    "NAY": "no",
    "EXC": "excused",
    "ABS": "absent",
    "ABD": "abstain",
}


def take_apart(detail: Raw) -> Iterator[Piece]:
    """The detail without its texts and votes, then each of those."""
    fields = detail.payload
    versions, votes = mapped(fields, "amendments"), listed(fields, "votes")
    bare_versions = {letter: _without(version, *_TEXT_FIELDS) for letter, version in versions.items()}
    yield replace(detail, payload=_without(fields, "votes") | {"amendments": {"items": bare_versions}})
    for letter, version in versions.items():
        if version.get("fullText"):
            text = {name: fields[name] for name in ("session", "basePrintNo")}
            text |= {"version": letter, "publishDate": version.get("publishDate"), "fullText": version["fullText"]}
            yield replace(detail, shape=TEXT.name, key=_version_name(text), payload=text)
        elif any(map(version.get, _TEXT_FIELDS)):
            yield Skipped(NOT_PLAIN, "text")
    yield from each(
        "roll_call", votes, lambda vote: replace(detail, shape=VOTE.name, key=_vote_key(vote), payload=vote)
    )


def _without(fields: Json, *names: str) -> Json:
    return {name: value for name, value in fields.items() if name not in names}


def _version_name(text: Json) -> str:
    """The print number, as the original version's own letter is the empty string."""
    return f"{print_number(key_of(text))}{text['version']}"


def _parse_text(text: Json) -> Text:
    page = f"{PUBLIC_PAGES}/{key_of(text).session}/{print_number(key_of(text))}"
    return Text(
        version=_version_name(text),
        text=cleaned(text["fullText"]),
        date=iso_date(text["publishDate"]),
        url=f"{page}/amendment/{text['version'] or 'original'}",
    )


def _committee(vote: Json) -> str:
    return str((vote.get("committee") or {}).get("name") or "")


def _vote_key(vote: Json) -> str:
    parts = vote["voteDate"], vote["voteType"], _committee(vote), vote.get("version"), vote.get("sequenceNo")
    return " ".join(str(part) for part in parts if part)


def _parse_vote(vote: Json) -> RollCall:
    by_code = mapped(vote, "memberVotes")
    cast = {
        member_key(member): Vote(short_name(member), _OPTIONS.get(code, "other"), member_key(member))
        for code in sorted(by_code)
        for member in listed(by_code, code)
    }
    tally = Counter(one.option for one in cast.values())
    return RollCall(
        date=iso_date(vote["voteDate"]),
        motion=f"{_committee(vote)} {vote['voteType'].title()} Vote".strip(),
        chamber="upper",
        yes=tally["yes"],
        no=tally["no"],
        other=len(cast) - tally["yes"] - tally["no"],
        votes=tuple(cast[key] for key in sorted(cast)),
    )


TEXT = Shape("text", Text, _parse_text, printed_text="fullText")
VOTE = Shape("vote", RollCall, _parse_vote, volatile=PRESENT_DAY)
