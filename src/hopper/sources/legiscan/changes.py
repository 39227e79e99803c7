"""Changes within the week: `lists` finds them in the master lists, and `details` fetches what the quota allows."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from hopper.core.errors import FetchError, UsageError
from hopper.records import BillKey
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.removals import unlisted
from hopper.sourcekit.steps import Context, Due, Event, Fetched, Missed, Progress, Stamp, Step
from hopper.sources.legiscan.client import SERVICE, Client, with_client
from hopper.sources.legiscan.datasets import label, loaded_hashes, read_datasets, wanted_sessions
from hopper.sources.legiscan.fields import BILL_ID, day_of, state_of
from hopper.sources.legiscan.naming import bill_key

#: For each bill that is due: its id, and the `change_hash` to wait for.
_LISTED = "listed/"
_ANY_HASH = "asked"
#: In days of recency: a bill that changed its status, or is new, goes before one that only moved.
_NEW_STATUS, _NEW_BILL, _NAMED = 14, 7, 100_000


class _Held(NamedTuple):
    key: BillKey
    session_id: int
    change_hash: str | None
    status: int


def _staged_bills(context: Context, state: str, year: int) -> dict[int, _Held]:
    """By `bill_id`, from every session that starts in the year: one master list can span two of them."""
    held = {}
    for code, session in context.stored.staged_sessions():
        if code == state and session.startswith(str(year)):
            ids, sessions, hashes, statuses = (
                dict(context.stored.bill_fields(state, session, name))
                for name in (BILL_ID, "session_id", "change_hash", "status")
            )
            for key, id_ in ids.items():
                held[int(id_)] = _Held(key, int(sessions.get(key, 0)), hashes.get(key), int(statuses.get(key, 0)))
    return held


def _read_lists(client: Client) -> Iterator[Event]:
    context, scope = client.context, client.context.scope
    if scope.bills and not (scope.states or scope.congress):
        raise UsageError("Every state has its own bill numbers. Name the state with --state.")
    client.check_room_for_a_list()
    _, reply = client.ask("getSessionList")
    loaded = loaded_hashes(context)
    sessions = wanted_sessions(context, reply["sessions"], ())
    if scope.bills:
        yield from _find_named_bills(client, sessions)
        return
    # Bill by bill, a session would take weeks of quota.
    if unloaded := {int(s["session_id"]) for s in sessions if s.get("dataset_hash")} - loaded.keys():
        yield from read_datasets(client, unloaded)
        loaded = loaded_hashes(context)
    shown = {state for state, _ in context.stored.staged_sessions()}
    for session in sessions:
        has_dataset = int(session["session_id"]) in loaded
        # A state with a dataset and no bills to show is on the exclusion list.
        if (has_dataset and state_of(session["state_id"]) not in shown) or int(session.get("sine_die") or 0):
            continue
        if has_dataset or not session.get("dataset_hash"):
            try:
                yield from _compare(context, session, _master_list(client, session))
            except (FetchError, *MALFORMED) as error:
                yield Missed.unless_down(f"the master list of {label(session)}", error)


def _master_list(client: Client, session: Json) -> list[tuple[BillKey, Json]]:
    client.check_room_for_a_list()
    _, reply = client.ask("getMasterList", id=session["session_id"])
    # An object keyed "0", "1" and so on, with the session among its entries.
    listed = reply["masterlist"]
    entries = [entry for entry in (listed.values() if isinstance(listed, dict) else listed) if BILL_ID in entry]
    return [(bill_key(entry | {"bill_number": entry["number"], "session": session}), entry) for entry in entries]


def _compare(context: Context, session: Json, entries: list[tuple[BillKey, Json]]) -> Iterator[Event]:
    staged = _staged_bills(context, state_of(session["state_id"]), int(session["year_start"]))
    for key, entry in entries:
        held = staged.get(int(entry[BILL_ID]))
        if not held or held.change_hash != entry["change_hash"]:
            yield Stamp(f"{_LISTED}{key}", f"{entry[BILL_ID]} {entry['change_hash']}")
            yield Due(key, _priority(entry, held, context.now.date()))
    own = {id_: held.key for id_, held in staged.items() if held.session_id == int(session["session_id"])}
    listed = {int(entry[BILL_ID]) for _, entry in entries}
    yield unlisted(context, f"The master list of {label(session)}", listed, own)


def _priority(entry: Json, held: _Held | None, today: date) -> int:
    moved = min(day_of(entry.get("last_action_date")) or today, today).toordinal()
    if not held:
        return moved + _NEW_BILL
    return moved + (_NEW_STATUS if int(entry.get("status") or 0) != held.status else 0)


def _find_named_bills(client: Client, sessions: list[Json]) -> Iterator[Event]:
    scope = client.context.scope
    for state in scope.states or ("us",):
        unseen = asked = {normalise_identifier(state, typed) for typed in scope.bills}
        for session in (session for session in sessions if state_of(session["state_id"]) == state):
            for key, entry in _master_list(client, session):
                if key.identifier in asked:
                    unseen = unseen - {key.identifier}
                    yield Stamp(f"{_LISTED}{key}", f"{entry[BILL_ID]} {_ANY_HASH}")
                    yield Due(key, client.context.now.toordinal() + _NAMED)
        if unseen:
            what = f"{state.upper()} {', '.join(sorted(unseen))}"
            yield Missed(what, FetchError(f"LegiScan has no {what}. Check the number, or give --session-year."))


def _read_details(client: Client) -> Iterator[Event]:
    """What the day's share does not reach stays due, until a later day or Sunday's dataset brings it."""
    context = client.context
    due = context.stored.due()
    listed = context.stored.stamps(_LISTED, even_if_full=True) if due else {}
    wanted = {key: listed[f"{_LISTED}{key}"].split() for key in due if f"{_LISTED}{key}" in listed}
    by_year = defaultdict(list)
    for key in wanted:
        by_year[key.jurisdiction, int(key.session[:4])].append(key)
    for (state, year), keys in by_year.items():
        hashes = {str(id_): held.change_hash for id_, held in _staged_bills(context, state, year).items()}
        for key in keys:
            if hashes.get(wanted[key][0]) == wanted[key][1]:
                del wanted[key]
    yield from (Fetched(key) for key in due if key not in wanted)

    yield Progress(len(wanted))
    for key, (bill_id, _) in wanted.items():
        if context.scope.bills:
            client.check_room_for_a_named_bill()
        if not (context.scope.bills or client.has_room()) or client.is_in_outage:
            return
        # The next master list makes a declined bill due again, if the vendor still has it.
        yield from client.record("getBill", bill_id, str(key), Fetched(key), declined=Fetched(key))


STEPS = (
    Step("lists", with_client(_read_lists), "bills", needs=SERVICE),
    Step("details", with_client(_read_details), "bills", needs=SERVICE, fetches_details=True),
)
