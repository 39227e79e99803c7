"""The steps. Nothing tells what has changed, so a session is read whole and each bill is hashed."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

from hopper.core.errors import BadInput, FetchError, ServiceDown, UsageError
from hopper.files.decoding import iso_date
from hopper.records import BillKey
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Count, Json
from hopper.sourcekit.handover import HANDOVER, first_year
from hopper.sourcekit.removals import unlisted
from hopper.sourcekit.steps import Checkpoint, Context, Event, Mark, Missed, Progress, Reply, Stamp, Unlisted
from hopper.sourcekit.texts import Follower
from hopper.sources.alison import bills, client, roll_calls, texts
from hopper.sources.alison.conventions import AL, CHAMBERS, key_of, year_of
from hopper.sources.alison.replies import as_reply

#: By this month every regular session has convened.
_IN_SESSION = 4
_CALLS_AT_A_TIME = 10
_ASK_AGAIN_FOR = timedelta(days=30)
_VOTES = "votes/"
_ABSENT = " absent on "
_LEFT_OUT = "left out at "


def read_members(context: Context) -> Iterator[Event]:
    members = client.listing(context, "legislativeMembers")
    yield Reply.joined(client.address(context, "members"), as_reply(legislativeMembers=members), context.now)


def _years(context: Context) -> range:
    """Next year's bills are filed from the summer before."""
    if year := context.scope.session_year:
        return range(year, year + 1)
    return range(first_year(context), context.now.year + 2)


def read_sessions(context: Context) -> Iterator[Event]:
    asked = _asked_bills(context)
    members = None
    found: set[str] = set()
    empty: set[int] = set()
    for year in _years(context):
        if _is_over(context, year):
            continue
        members = members or client.listing(context, "legislativeMembers")
        empty.add(year)
        try:
            for session, listed in _sessions_of(context, year):
                empty.discard(year)
                yield _read_session(context, session, listed, bills.surnames_of(members, listed), asked)
                found |= _identifiers(listed)
        except FetchError as error:
            empty.discard(year)
            yield Missed.unless_down(f"the sessions of {year}", error, str(year))
        # An empty answer may be the vendor's slip, so it closes no year.
        if year not in empty:
            yield Checkpoint(str(year), context.now.isoformat(timespec="seconds"))
    if empty == set(_years(context)):
        raise FetchError(f"ALISON lists no bills for {min(empty)}. Check the year, or run it again later.")
    for identifier in sorted(asked - found):
        yield Missed(identifier, FetchError(f"ALISON lists no {identifier}. Check the number and --session-year."))


def _asked_bills(context: Context) -> set[str]:
    try:
        return {normalise_identifier(AL, typed) for typed in context.scope.bills}
    except BadInput as error:
        raise UsageError(f"--bill: {error}. Write it like HB2.") from None


def _is_over(context: Context, year: int) -> bool:
    """Bills do not carry over, so a past year is read once a day until its handover ends, and then stays as it is."""
    if context.scope.session_year or context.scope.bills or context.scope.since:
        return False
    with suppress(BadInput):
        read_on = iso_date(context.stored.cursor(str(year))) or date.min
        return read_on.year > year and (read_on == context.now.date() or (read_on - HANDOVER).year > year)
    return False


def _sessions_of(context: Context, year: int) -> Iterator[tuple[str, list[Json]]]:
    """Each with its bills. No query lists the sessions, so specials are asked for until one is empty."""
    for ordinal in count() if year <= context.now.year else (0,):
        session = f"{year}SS{ordinal}" if ordinal else f"{year}RS"
        listed = [row for type_ in "BR" for row in client.listing(context, "instruments", session=session, type=type_)]
        if listed:
            yield session, listed
        elif context.stored.staged_keys("bill", AL, session) or (not ordinal and _must_have_bills(context, year)):
            raise FetchError(
                f"ALISON lists no bills for {session}. What is stored is kept. Check the year, or run it again later."
            )
        elif ordinal:
            return


def _must_have_bills(context: Context, year: int) -> bool:
    """An unknown session is no error to the vendor, so a renamed one would look like a quiet one."""
    is_wanted = year in (context.scope.session_year, context.now.year)
    return is_wanted and (year, _IN_SESSION) <= (context.now.year, context.now.month)


def _identifier(bill: Json) -> str:
    """Empty for a row that cannot be named, and is quarantined when it is staged."""
    with suppress(*MALFORMED):
        return key_of(bill).identifier
    return ""


def _identifiers(listed: list[Json]) -> set[str]:
    return set(map(_identifier, listed))


def _read_session(
    context: Context, session: str, listed: list[Json], surnames: dict[str, str], asked: set[str]
) -> Reply | Unlisted:
    history = client.listing(context, "instrumentHistories", session=session)
    numbers = {str(bill["instrumentNbr"]) for bill in listed}
    has_convened = any(
        bill["firstReadDate"] and str(bill["firstReadDate"]) < str(context.now.date()) for bill in listed
    )
    if has_convened and numbers.isdisjoint(str(row["instrumentNbr"]) for row in history):
        raise client.changed_schema(f"no bill of {session} has a history")
    marks: list[Mark] = []
    if asked:
        listed = [bill for bill in listed if _identifier(bill) in asked]
        history = [row for row in history if _identifier(row | {"sessionAbbreviation": session}) in asked]
    else:
        marks = [Count("bill", AL, session, len(listed)), *_deleted(context, session, _identifiers(listed))]
        if isinstance(marks[-1], Unlisted) and marks[-1].is_short:
            return marks[-1]
    reply = as_reply(surnames, instruments=listed, instrumentHistories=history)
    return Reply.joined(client.address(context, ",".join([session, *sorted(asked)])), reply, context.now, *marks)


def _deleted(context: Context, session: str, listed: set[str]) -> list[Unlisted]:
    if "" in listed:
        return []  # Any missing bill could be the one that has no name.
    staged = {number: BillKey(AL, session, number) for number in context.stored.staged_keys("bill", AL, session)}
    return [unlisted(context, f"ALISON's list for {session}", listed, staged)]


def _staged_sessions(context: Context) -> list[str]:
    return [session for _, session in context.stored.staged_sessions() if year_of(session) in _years(context)]


def read_votes(context: Context) -> Iterator[Event]:
    """Each roll call that a staged history names is fetched once, and again if its row changes."""
    for session in _staged_sessions(context):
        stamps = context.stored.stamps(f"{_VOTES}{AL}/{session}/")
        histories = context.stored.bill_fields(AL, session, "history")
        named = {bill: roll_calls.calls_in(history) for bill, history in histories}
        yield from _withdraw_calls(context, session, named)
        due = [
            (bill, row)
            for bill, rows in named.items()
            for row in rows
            if _is_due(context, row, _stamp(bill, row), stamps)
        ]
        for start in range(0, len(due), _CALLS_AT_A_TIME):
            yield Progress(-(-(len(due) - start) // _CALLS_AT_A_TIME))
            try:
                yield _read_calls(context, session, due[start : start + _CALLS_AT_A_TIME], stamps)
            except FetchError as error:
                if error.transient or isinstance(error, ServiceDown):
                    raise
                yield Missed(f"the roll calls of {due[start][0]}", error)


def _withdraw_calls(context: Context, session: str, named: dict[BillKey, list[Json]]) -> Iterator[Event]:
    """Those that two readings of their bill's history have left out, as after a number is corrected."""
    prefix = f"{_VOTES}{AL}/{session}/"
    if not (read_at := context.stored.cursor(str(year_of(session)), "sessions")):
        return
    still_named = {_stamp(bill, row).key for bill, rows in named.items() for row in rows}
    for key, stamp in context.stored.stamps(prefix).items():
        identifier, _, call = key.removeprefix(prefix).partition("/")
        if key in still_named or not stamp or (bill := BillKey(AL, session, identifier)) not in named:
            continue
        if not stamp.startswith(_LEFT_OUT):
            yield Stamp(key, _LEFT_OUT + read_at)
        elif stamp != _LEFT_OUT + read_at:
            yield _calls_reply(context, f"{key},withdrawn", [roll_calls.withdrawn(bill, call)], [Stamp(key, "")])


def _calls_reply(context: Context, what: str, calls: list[Json], marks: list[Stamp]) -> Reply:
    # With its time, since the same bytes would not be staged again for a roll call that comes back.
    parts = {roll_calls.ROOT: calls, "read_at": context.now}
    return Reply.joined(client.address(context, what), parts, context.now, *marks)


def _stamp(bill: BillKey, row: Json) -> Stamp:
    said = " ".join(str(row.get(name)) for name in ("calendarDate", "yeas", "nays", "matter"))
    return Stamp(f"{_VOTES}{AL}/{bill.session}/{bill.identifier}/{roll_calls.key_of_call(row)}", said)


def _is_due(context: Context, row: Json, stamp: Stamp, stamps: dict[str, str]) -> bool:
    """A summary that the vendor lacks is asked for daily while the vote is recent."""
    seen, _, absent_on = stamps.get(stamp.key, "").partition(_ABSENT)
    today = context.now.date()
    if seen != stamp.stamp or context.scope.bills:
        return True
    is_recent = today - (iso_date(row["calendarDate"]) or date.min) <= _ASK_AGAIN_FOR
    return is_recent and absent_on not in ("", today.isoformat())


def _read_calls(context: Context, session: str, batch: list[tuple[BillKey, Json]], stamps: dict[str, str]) -> Reply:
    numbers = [(row["body"], int(row["rollCallNbr"])) for _, row in batch]
    summaries = client.vote_summaries(context, session, [call for call in numbers if call[0] in CHAMBERS])
    calls, marks = [], []
    for (bill, row), number in zip(batch, numbers, strict=True):
        stamp, summary = _stamp(bill, row), summaries.get(number)
        may_have_voters = context.scope.full or _ABSENT not in (stamps.get(stamp.key) or _ABSENT)
        # The history's totals stand in for a missing summary, but never replace one.
        if summary or not may_have_voters:
            if summary or roll_calls.has_totals(row):
                calls.append(roll_calls.joined(bill, row, summary))
            marks.append(stamp if summary else Stamp(stamp.key, f"{stamp.stamp}{_ABSENT}{context.now.date()}"))
    first = f"{batch[0][0].identifier},{roll_calls.key_of_call(batch[0][1])}"
    return _calls_reply(context, f"{session},votes,{first}", calls, marks)


def read_texts(context: Context) -> Iterator[Event]:
    site = context.entry.services["files"].base_url
    yield from Follower(context, "alison", "files").follow(
        wanted
        for session in _staged_sessions(context)
        for bill, fields in context.stored.bill_fields(AL, session, "bill")
        for wanted in texts.versions_of(bill, fields, site)
    )
