"""Finds the roll calls that a scorecard's lines name, and scores each member on them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from pydantic import BaseModel

from hopper.core.phrases import counted
from hopper.db.connection import Connection
from hopper.queries.labels import chamber_name
from hopper.queries.parameters import BadParameter
from hopper.queries.scorecard_file import Line, Side
from hopper.queries.vote_filters import VoteFilter
from hopper.queries.vote_replies import ListedRollCall, Position, WholeRollCall
from hopper.queries.votes import list_votes, whole_roll_call, whole_roll_calls

#: More than any bill has had.
_MOST_FITS = 2_000


@dataclass(frozen=True)
class Question:
    """Why a line cannot be scored."""

    line: Line
    problem: str
    choices: Sequence[ListedRollCall] = ()


class KeyVote(ListedRollCall):
    side: Side
    weight: float


class Standing(BaseModel):
    name: str
    slug: str
    jurisdiction: str
    chamber: str | None
    party: str | None
    state: str | None
    district: str | None
    #: From 0 to 100. None for someone who cast no yea or nay that has a weight.
    score: float | None
    agreed: int
    disagreed: int
    #: Named on the roll, with neither a yea nor a nay.
    not_cast: int
    #: By the id of each roll call that names them.
    votes: dict[int, str]


class Scorecard(BaseModel):
    votes: list[KeyVote]
    members: list[Standing]
    warnings: list[str]


def find_votes(db: Connection, lines: list[Line], state: str, session: str) -> tuple[dict[int, Line], list[Question]]:
    """Each line by its roll call's id. Of several that fit a line, none is chosen."""
    found: dict[int, Line] = {}
    questions = []
    for line in lines:
        try:
            fits = _fits(db, line, state, session)
        except BadParameter as error:
            questions.append(Question(line, f"has a {error.name} that cannot be used. {error.problem}"))
            continue
        if len(fits) > 1:
            advice = "Which is meant? Give the line its `id`, or a `chamber`, `date`, `number` or `motion`."
            questions.append(Question(line, f"fits {len(fits):,} votes. {advice}", fits[::-1]))
        elif not fits:
            questions.append(Question(line, "fits no vote that is held. Check it, or see `hopper coverage`."))
        elif fits[0].id in found:
            questions.append(Question(line, f"is the same vote as {found[fits[0].id].quoted}. Remove one."))
        elif not any(tally.yes or tally.no for tally in fits[0].parties):
            questions.append(Question(line, "is a vote for which no member's yea or nay is held. Remove it.", fits))
        else:
            found[fits[0].id] = line
    return found, questions


def _fits(db: Connection, line: Line, state: str, session: str) -> list[ListedRollCall]:
    """Every cell must fit, even beside an id: another database gives the same id to another vote."""
    if line.bill.isdecimal():
        raise BadParameter("bill", "Write its number with its letters, as HB 12.")
    since, until = (date(line.year, 1, 1), date(line.year, 12, 31)) if line.year else (None, None)
    if line.day:
        since, until = max(line.day, since or line.day), min(line.day, until or line.day)
    if since and until and since > until:
        raise BadParameter("date", "It is not in the line's year.")
    call = whole_roll_call(db, line.id) if line.id is not None else None
    if line.id is not None and not call:
        return []
    wanted = VoteFilter(
        state=line.state or state, session=line.session or session, chamber=line.chamber, bill=line.bill,
        number=line.number, since=since, until=until, id=call.id if call else None,
    )  # fmt: skip
    fits, motion = list_votes(db, wanted, limit=_MOST_FITS).items, line.motion.casefold()
    exact = [fit for fit in fits if motion and fit.motion.casefold() == motion]
    return exact or [fit for fit in fits if motion in fit.motion.casefold()]


def scorecard(db: Connection, lines: dict[int, Line], missed_counts_against: bool = False) -> Scorecard:
    """Someone who sat in both chambers has a score in each."""
    calls = whole_roll_calls(db, list(lines))
    records: dict[tuple[str, str | None, str], list[tuple[WholeRollCall, Position]]] = defaultdict(list)
    for call in sorted(calls, key=lambda call: call.vote_date or date.min):
        for vote in call.votes:
            if vote.slug:
                records[call.jurisdiction, call.chamber, vote.slug].append((call, vote))
    members = [_standing(record, lines, missed_counts_against) for record in records.values()]
    members.sort(key=lambda one: (one.jurisdiction, one.chamber or "", one.score is None, -(one.score or 0), one.slug))
    return Scorecard(
        votes=[KeyVote(**vars(call), side=lines[call.id].side, weight=lines[call.id].weight) for call in calls],
        members=members,
        warnings=[warning for call in calls for warning in _warnings(call)],
    )


def _standing(record: list[tuple[WholeRollCall, Position]], lines: dict[int, Line], missed_against: bool) -> Standing:
    times, weights = Counter[str](), defaultdict[str, float](float)
    for call, vote in record:
        line = lines[call.id]
        kind = "agreed" if vote.option == line.side else "disagreed" if vote.option in ("yes", "no") else "not_cast"
        times[kind] += 1
        weights[kind] += line.weight
    possible = weights["agreed"] + weights["disagreed"] + (weights["not_cast"] if missed_against else 0)
    call, latest = record[-1]
    return Standing(
        **latest.model_dump(include={"name", "slug", "party", "state", "district"}),
        jurisdiction=call.jurisdiction,
        chamber=call.chamber,
        score=round(100 * weights["agreed"] / possible, 1) if possible else None,
        agreed=times["agreed"],
        disagreed=times["disagreed"],
        not_cast=times["not_cast"],
        votes={call.id: vote.option for call, vote in record},
    )


def _warnings(call: WholeRollCall) -> list[str]:
    warnings = []
    if not call.complete:
        warnings.append(f"The names on {describe(call)} do not add up to its tally, so some votes may be missing.")
    if unlinked := sum(not vote.slug for vote in call.votes):
        warnings.append(f"Of {describe(call)}, {counted(unlinked, 'name')} could not be scored. See `hopper review`.")
    return warnings


def describe(call: ListedRollCall) -> str:
    where = f"{call.jurisdiction.upper()} {chamber_name(call.chamber, call.jurisdiction)}"
    said = (where.strip(), call.number and f"vote {call.number}", call.vote_date, call.identifier, f"(id {call.id})")
    return " ".join(str(part) for part in said if part)
