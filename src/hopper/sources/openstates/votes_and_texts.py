"""Roll calls and texts, which are staged apart from their bills."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache
from typing import get_args

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_plain
from hopper.records import BillKey, RollCall, Text, Vote, VoteOption
from hopper.records.roll_calls import NO_BILL, number_in
from hopper.sourcekit.formats import Blank, Json, NotPromotable, Raw
from hopper.sources.openstates.fields import chamber_of, day_of, listed, one_spaced, person_key
from hopper.sources.openstates.versions import UNNAMED, date_of, named, stage_of

_OPTIONS: dict[str, VoteOption] = {option: option for option in get_args(VoteOption)}
_DISTRICT = re.compile(r"(?:district )?\d{1,3}(?:st|nd|rd|th|[a-c])?", re.IGNORECASE)
#: Virginia's scraper makes an empty vote of many a line in a history. Where there was one, the line has its tally.
_TALLY_IN_MOTION = re.compile(r"\((\d{1,3})-Y (\d{1,3})-N(?: (\d{1,3})-A)?\)")
_CLERICAL = re.compile(r"(?:bill text as|presented|prefiled|laid on \w+'s|referred to|placed on)\b", re.IGNORECASE)


def raw_roll_call(shape: str, payload: Json, bill: BillKey, key: str, stamp: datetime | None) -> Raw:
    day = day_of(payload.get("start_date"))
    inner_date = clock.midnight(day) if day else None
    return Raw(shape=shape, payload=payload, **bill._asdict(), key=key, stamp=stamp, inner_date=inner_date)


def on_no_bill(payload: Json, state: str, session: str) -> BillKey:
    """Where an election of officers and the like is staged: by its day, which every format has alike."""
    if not session.strip():
        raise BadInput("its session is blank")
    return BillKey(state, session, f"{NO_BILL}{day_of(payload.get('start_date')) or 'undated'}")


def made_up_key(payload: Json, *more: object) -> str:
    """For a roll call with no lasting id: a digest of what was voted on, and when."""
    parts = [payload.get(name) or "" for name in ("start_date", "identifier", "motion_text")]
    return hashlib.sha256(repr([*parts, *more]).encode()).hexdigest()[:16]


def build_roll_call(fields: Json, organization_class: str | None, voter_id: Callable[[Json], str | None]) -> RollCall:
    votes = [
        _vote(row.get("voter_name"), row["option"], voter_id(row), row.get("note")) for row in listed(fields, "votes")
    ]
    tally: Counter[VoteOption] = Counter()
    for row in listed(fields, "counts"):
        tally[_option(row["option"])] += int(row["value"])
    motion = one_spaced(fields.get("motion_text"))
    if not (tally.total() or votes):
        if printed := _TALLY_IN_MOTION.search(motion):
            tally = Counter(dict(zip(("yes", "no", "abstain"), map(int, printed.groups("0")), strict=True)))
        elif _CLERICAL.match(motion):
            raise NotPromotable("a line of the bill's history, on which nobody voted")
    if not (is_stated := tally.total() > 0):
        tally = Counter(vote.option for vote in votes)
    return RollCall(
        date=day_of(fields.get("start_date")),
        motion=motion,
        number=number_in(motion),
        chamber=chamber_of(organization_class),
        passed={"pass": True, "fail": False}.get((fields.get("result") or "").lower()),
        yes=tally["yes"],
        no=tally["no"],
        other=tally.total() - tally["yes"] - tally["no"],
        tally_is_stated=is_stated,
        votes=tuple(sorted(votes, key=_in_order)),
    )


# A few hundred people cast all the votes of a session.
@lru_cache(maxsize=8192)
def _vote(name: str | None, option: str, person_id: str | None, note: str | None) -> Vote:
    # Georgia's scraper puts the district in the note.
    district = note if note and _DISTRICT.fullmatch(note) else ""
    return Vote(one_spaced(name), _option(option), person_key(person_id), district)


@lru_cache(maxsize=8192)
def _in_order(vote: Vote) -> str:
    return "\0".join([vote.name, vote.option, vote.key or "", vote.district])


def _option(word: str) -> VoteOption:
    return _OPTIONS.get(word.lower(), "other")


def raw_text(shape: str, bill: Raw, text: str, url: str | None, stamp: datetime | None) -> Raw:
    """The vendor extracts the text of one version, and names it only by its link."""
    linked = (
        (name, date_of(name, version))
        for name, version in named(listed(bill.payload, "versions"))
        if any(link.get("url") == url for link in listed(version, "links"))
    )
    name, day = next(linked, (UNNAMED, ""))
    payload = {"note": name, "date": day, "raw_text_url": url, "raw_text": text}
    payload |= {"state": bill.jurisdiction, "identifier": bill.identifier}
    return Raw(shape=shape, payload=payload, **bill.bill._asdict(), key=name, stamp=stamp, inner_date=bill.inner_date)


def parse_text(fields: Json) -> Text:
    if not (text := from_plain(fields["raw_text"], Conventions.of(fields["state"]))):
        raise Blank("the vendor's text is blank")
    name, url = fields["note"], fields["raw_text_url"]
    return Text(
        version=name, text=text, date=day_of(fields["date"]), url=url, stage=stage_of(name, fields["identifier"])
    )
