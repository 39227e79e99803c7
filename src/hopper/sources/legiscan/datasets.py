"""The `datasets` step: each session's weekly bundle, and never the same one twice."""

from collections.abc import Collection, Iterator

from hopper.core.errors import FetchError
from hopper.core.jurisdictions import FEDERAL, first_year_of
from hopper.sourcekit import handover
from hopper.sourcekit.formats import MALFORMED, Json
from hopper.sourcekit.steps import Context, Event, Missed, Progress, Reply, Stamp, Step
from hopper.sources.legiscan.client import SERVICE, Client, with_client
from hopper.sources.legiscan.dating import BUILT
from hopper.sources.legiscan.fields import STATE_OF_ID

_STAMPS = "dataset/"


def loaded_hashes(context: Context) -> dict[int, str]:
    """By session id. The vendor suspends a key that downloads one hash twice, so not even `--full` forgets them."""
    stamps = context.stored.stamps(_STAMPS, even_if_full=True)
    return {int(key.removeprefix(_STAMPS)): stamp for key, stamp in stamps.items()}


def in_scope(context: Context, state: str | None, first_year: int, last_year: int, is_current: bool) -> bool:
    scope = context.scope
    if not state or (scope.states and state not in scope.states) or (scope.congress and state != FEDERAL):
        return False
    if year := first_year_of(scope.congress) if scope.congress else scope.session_year:
        return first_year <= year <= last_year
    return is_current or last_year >= handover.first_year(context)


def wanted_sessions(context: Context, listed: list[Json], loaded: Collection[int]) -> list[Json]:
    """Newest first. A session that was loaded is followed for good: governors sign late, and vendors correct."""
    wanted = [
        session
        for session in listed
        if in_scope(
            context,
            STATE_OF_ID.get(int(session["state_id"])),
            int(session["year_start"]),
            int(session["year_end"]),
            is_current=not int(session.get("prior") or 0) or int(session["session_id"]) in loaded,
        )
    ]
    return sorted(wanted, key=lambda session: (-int(session["year_end"]), int(session["session_id"])))


def label(session: Json) -> str:
    return f"{STATE_OF_ID[int(session['state_id'])].upper()} {session.get('session_name') or session['session_id']}"


def read_datasets(client: Client, only: Collection[int] | None = None) -> Iterator[Event]:
    """The list is not staged, as it holds access keys. They change with each build, so it is read just before."""
    context = client.context
    loaded = loaded_hashes(context)
    _, reply = client.ask("getDatasetList")
    if not reply["datasetlist"]:
        raise FetchError("LegiScan lists no dataset at all. Run it again later.", transient=True)
    due = [
        dataset
        for dataset in wanted_sessions(context, reply["datasetlist"], loaded)
        if loaded.get(id_ := int(dataset["session_id"])) != dataset["dataset_hash"] and (only is None or id_ in only)
    ]
    yield Progress(len(due))
    for dataset in due:
        try:
            response = client.download("getDatasetRaw", id=dataset["session_id"], access_key=dataset["access_key"])
        except (FetchError, *MALFORMED) as error:
            yield Missed.unless_down(f"the dataset of {label(dataset)}", error)
        else:
            stamp = Stamp(f"{_STAMPS}{dataset['session_id']}", dataset["dataset_hash"])
            yield Reply(response.document(**{BUILT: dataset["dataset_date"]}), (stamp,))


def _run(client: Client) -> Iterator[Event]:
    return iter(()) if client.context.scope.bills else read_datasets(client)


#: A bundle holds members and bills alike, and members come first.
STEP = Step("datasets", with_client(_run), "members", needs=SERVICE)
