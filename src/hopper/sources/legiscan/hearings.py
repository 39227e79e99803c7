"""The `hearings` step. A calendar can change under an unchanged hash, so bills with a meeting ahead are read again."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import chain, zip_longest

from hopper.records import BillKey
from hopper.sourcekit.documents import day_or_none
from hopper.sourcekit.steps import Context, Event, Progress, Stamp, Step
from hopper.sources.legiscan.client import SERVICE, Client, with_client
from hopper.sources.legiscan.fields import BILL_ID
from hopper.sources.legiscan.naming import describe_session

_READ_AT = "hearings/"
_AHEAD = timedelta(days=7)
#: The vendor's copy of a bill changes no more often.
_SHORTEST_WAIT = timedelta(hours=3)
#: So that a bill that does change later in the day finds queries left.
_DAYS_KEPT_BACK = 0.5


def _read_hearings(client: Client) -> Iterator[Event]:
    context = client.context
    if context.scope.bills or not client.has_room(-_DAYS_KEPT_BACK):
        return
    due = _due(context)
    yield Progress(len(due))
    for bill, bill_id in due.items():
        if not client.has_room(-_DAYS_KEPT_BACK) or client.is_in_outage:
            return
        stamp = Stamp(f"{_READ_AT}{bill}", context.now.isoformat())
        yield from client.record("getBill", bill_id, f"the calendar of {bill}", stamp, declined=stamp)


def _due(context: Context) -> dict[BillKey, int]:
    """The meetings take turns, the soonest first, so that one with 600 bills does not use up the day's queries."""
    # It is still yesterday in a capitol for some hours after midnight UTC.
    first, last = (context.now - timedelta(hours=10)).date(), (context.now + _AHEAD).date()
    agendas: dict[tuple[date, str, str], dict[BillKey, set[str]]] = defaultdict(lambda: defaultdict(set))
    ids: dict[BillKey, int] = {}
    for state, session in context.stored.staged_sessions():
        # A session's bills may be heard in the year after its last, and before its first.
        traits, count = describe_session(state, session), len(agendas)
        if not traits.start_year - 1 <= first.year <= traits.end_year + 1:
            continue
        for bill, entries in context.stored.bill_fields(state, session, "calendar"):
            for entry in entries:
                if (day := day_or_none(entry.get("date"))) and first <= day <= last:
                    agendas[day, f"{state} {session}", str(entry.get("description"))][bill].add(
                        f"{entry.get('time')} {entry.get('location')}"
                    )
        if len(agendas) > count:
            ids |= dict(context.stored.bill_fields(state, session, BILL_ID))
    stamps = context.stored.stamps(_READ_AT) if agendas else {}

    def read_at(bill: BillKey) -> datetime:
        stamp = stamps.get(f"{_READ_AT}{bill}")
        return datetime.fromisoformat(stamp) if stamp else context.now - _AHEAD

    in_doubt, others = [], []
    for _, agenda in sorted(agendas.items()):
        waiting = sorted((bill for bill in agenda if context.now - read_at(bill) >= _SHORTEST_WAIT), key=read_at)
        # Where some of its bills show that a meeting has moved, those that were last read before them come first.
        latest = max(agenda, key=read_at)
        in_doubt += [bill for bill in waiting if agenda[bill] != agenda[latest] and read_at(bill) < read_at(latest)]
        others.append(waiting)
    in_turn = filter(None, chain.from_iterable(zip_longest(*others)))
    return {bill: int(ids[bill]) for bill in chain(in_doubt, in_turn)}


STEP = Step("hearings", with_client(_read_hearings), "bills", needs=SERVICE, confirms_sessions=False)
