"""The `api` step: asks which states changed, then shares the day's few requests among their sessions."""

from collections.abc import Iterator
from itertools import count

from hopper.core.errors import BadInput, FetchError, UsageError
from hopper.files.decoding import iso_stamp
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Context, Event, Missed, Reply, Request, Stamp, Step
from hopper.sources.openstates.api_fields import check_fields
from hopper.sources.openstates.api_walk import PER_PAGE, WALKED, Export, Session, Walk
from hopper.sources.openstates.bills import vendor_identifier
from hopper.sources.openstates.fields import listed, state_of
from hopper.sources.openstates.sessions import Years, traits_of

_LAST_TURN = "last turn "
#: Links to this host are followed at the registry's base_url, which may be a proxy.
_DATA_HOST = "https://data.openstates.org/"


def _read_changes(context: Context) -> Iterator[Event]:
    scope = context.scope
    if scope.bills and not scope.states:
        raise UsageError("Every state has its own bill numbers. Name the state with --state.")
    legislatures = dict(_legislatures(context))
    sessions: list[Session] = []
    for state in scope.states or sorted(legislatures):
        try:
            if state not in legislatures:
                raise BadInput("Open States does not list it")
            sessions += _sessions(context, state, legislatures[state])
        except MALFORMED as error:
            yield Missed(state.upper(), error, scope=state)
    if scope.bills:
        yield from _read_named_bills(context, sessions)
    else:
        yield from _take_turns(context, sessions)


def _legislatures(context: Context) -> Iterator[tuple[str, Json]]:
    for page in count(1):
        params: dict[str, str | int] = {"classification": "state", "include": "legislative_sessions", "page": page}
        reply = context.fetch(Request("api", "jurisdictions", params)).json()
        yield from ((state, found) for found in reply["results"] if (state := state_of(found["id"])))
        if page >= reply["pagination"]["max_page"]:
            return


def _sessions(context: Context, state: str, legislature: Json) -> Iterator[Session]:
    described = {session["identifier"]: session for session in legislature["legislative_sessions"]}
    all_traits = [traits_of(state, session, context.now.year) for session in described.values()]
    changed_at = iso_stamp(legislature.get("latest_bill_update"))
    for traits in Years.of(context).choose(all_traits):
        yield Session(state, traits.name, _export(described[traits.name]), changed_at)


def _export(session: Json) -> Export | None:
    exports = [
        Export(download["url"].removeprefix(_DATA_HOST), uploaded_at)
        for download in listed(session, "downloads")
        if download["data_type"] == "csv" and (uploaded_at := iso_stamp(download.get("updated_at")))
    ]
    return max(exports, key=lambda export: export.uploaded_at, default=None)


def _take_turns(context: Context, sessions: list[Session]) -> Iterator[Event]:
    """One page a turn, starting with whichever has waited longest, so that a busy state starves no other."""
    last_turns = context.stored.stamps(_LAST_TURN)
    sessions = sorted(sessions, key=lambda session: last_turns.get(_LAST_TURN + session.scope, ""))
    walked = context.stored.stamps(WALKED)
    since = context.scope.since
    walks = [
        Walk(context, session, since or context.cursor_time(session.scope), walked.get(WALKED + session.scope, ""))
        for session in sessions
    ]
    # Backfills cost no quota, so they all come before anything that could spend it.
    for walk in walks:
        if not walk.cursor:
            yield from walk.read_export()
    turns = count()
    while walks := [walk for walk in walks if not walk.done]:
        for walk in walks:
            scope = walk.session.scope
            try:
                yield from walk.read_page()
            except (FetchError, *MALFORMED) as error:
                walk.done = True
                yield Missed(scope, error, scope)
            yield Stamp(_LAST_TURN + scope, f"{context.now:%Y-%m-%dT%H:%M:%S.%f} {next(turns):06}")


def _read_named_bills(context: Context, sessions: list[Session]) -> Iterator[Event]:
    for state in context.scope.states:
        unseen = {normalise_identifier(state, typed) for typed in context.scope.bills}
        spellings = sorted(unseen.union(map(vendor_identifier, context.scope.bills)))
        for session in (session for session in sessions if session.state == state):
            for start in range(0, len(spellings), PER_PAGE):
                response = context.fetch(session.request(identifier=spellings[start : start + PER_PAGE]))
                check_fields(response.json()["results"])
                yield Reply(response.document())
                unseen -= {normalise_identifier(state, bill["identifier"]) for bill in response.json()["results"]}
        if unseen:
            what = f"{state.upper()} {', '.join(sorted(unseen))}"
            yield Missed(what, FetchError(f"Open States has no {what}. Check the number, or give --session-year."))


STEP = Step("api", _read_changes, "bills", needs="api")
