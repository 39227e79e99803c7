"""Open States' people: the formats, and the steps that fetch them. Neither step needs a key."""

import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator

from hopper.core.errors import FetchError
from hopper.core.jurisdictions import STATES
from hopper.sourcekit.formats import Roster
from hopper.sourcekit.steps import Context, Event, Mark, Missed, Progress, Reply, Request, Response, Stamp, Step
from hopper.sources.openstates import committees, people_api, people_csv, people_yaml
from hopper.sources.openstates.people_fields import key_of

_NOT_MODIFIED = 304
_STAMPS = "people and committees/"
_LISTED_FILE = re.compile(r"(?:^|/)data/(\w\w)/(legislature|committees)/[^/]+\.ya?ml$")


def _states(context: Context) -> tuple[str, ...]:
    return context.scope.states or tuple(STATES)


def _rosters(response: Response, states: tuple[str, ...]) -> list[Roster]:
    """What is in each `legislature` and `committees` folder. No file can tell that another was deleted."""
    ids: dict[tuple[str, bool], list[str | None]] = defaultdict(list)
    try:
        with response.document().open() as stream, tarfile.open(fileobj=stream, mode="r|*") as bundle:
            for entry in bundle:
                if (path := _LISTED_FILE.search(entry.name)) and entry.isfile() and (file := bundle.extractfile(entry)):
                    is_committee = path[2] == "committees"
                    id_line = committees.ID_LINE if is_committee else people_yaml.ID_LINE
                    found = id_line.search(file.read(16_384).decode("utf-8-sig", "replace"))
                    ids[path[1], is_committee].append(found and (found[1] if is_committee else key_of(found[1])))
    except (tarfile.TarError, zlib.error, EOFError):
        # Staging the bundle reports the damage.
        return []
    return [
        Roster(
            jurisdiction=state,
            keys=tuple(map(str, listed)),
            as_of=response.fetched_at,
            kind="committee" if is_committee else "member",
        )
        for (state, is_committee), listed in ids.items()
        if state in states and all(listed)
    ]


def _read_repository(context: Context) -> Iterator[Event]:
    """Every state is in one bundle, which is fetched again only when a state asked for has not seen it as it is."""
    states = _states(context)
    stamps = context.stored.stamps(_STAMPS)
    seen = {stamps.get(f"{_STAMPS}{state}") for state in states}
    etag = seen.pop() if len(seen) == 1 else None
    response = context.fetch(
        Request(
            "people",
            "/tar.gz/refs/heads/main",
            expect="any",
            download=True,
            allow=(_NOT_MODIFIED,),
            headers={"If-None-Match": etag} if etag else {},
        )
    )
    if response.status == _NOT_MODIFIED:
        return
    etag = response.headers.get("etag")
    marks: list[Mark] = [*_rosters(response, states), *(Stamp(f"{_STAMPS}{state}", etag) for state in states if etag)]
    yield Reply(response.document(), tuple(marks), only_states=context.scope.states)


def _read_csvs(context: Context) -> Iterator[Event]:
    states = _states(context)
    yield Progress(len(states))
    for state in states:
        try:
            response = context.fetch(Request("data", f"/people/current/{state}.csv", expect="any"))
        except FetchError as error:
            yield Missed(f"the members of {STATES[state]}", error)
        else:
            yield Reply(response.document(state=state))


FORMATS = (people_yaml.PERSON, committees.FORMAT, people_yaml.OTHER_FILE, people_csv.ROSTER, people_api.REPLY)
STEPS = (
    Step("people", _read_repository, "members"),
    Step("people-csv", _read_csvs, "members", by_default=False),
)
