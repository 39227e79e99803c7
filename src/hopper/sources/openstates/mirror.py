"""The `mirror` step: the scrapers' daily output, from one public git repository for each state."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from hopper.core import progress
from hopper.core.errors import BadInput, FetchError, UsageError
from hopper.core.jurisdictions import STATES
from hopper.core.outcome import MAX_QUARANTINED_SHARE
from hopper.core.settings import Settings
from hopper.files.documents import Document
from hopper.files.unpacking import Unreadable
from hopper.sourcekit.formats import MALFORMED, Skipped, describe
from hopper.sourcekit.git import NoAnswer, Remote, Repository
from hopper.sourcekit.snapshots import Skimmed, Snapshot
from hopper.sourcekit.steps import Context, Event, Missed, Reply, Stamp, StateComplete, Step
from hopper.sources.openstates.formatted_layout import BILL_FOLDER
from hopper.sources.openstates.mirror_visits import STAMPS, Visit
from hopper.sources.openstates.scraper_output import DATA_FOLDER, skim

SETTING = "OPENSTATES_MIRROR"
_GOVBOT = "https://github.com/govbot-openstates-scrapers/{state}-legislation"
_DATA_FILE = re.compile(
    rf"(?:^|/){DATA_FOLDER}/\w+/(?:(?P<scraped>bill|vote_event)_)?[^/]*\.json$"
    rf"|{BILL_FOLDER}/(?P<formatted>metadata|logs/[^/]*vote_event[^/]*)\.json$"
)
#: After so many states in a row, it is the host that is down. Each may have taken minutes to say so.
_UNANSWERED_IN_AN_OUTAGE = 3
_KEPT = "What Hopper holds of it is kept"


def is_on(settings: Settings) -> bool:
    return (settings.variable(SETTING) or "").lower() != "off"


def _location(settings: Settings) -> str:
    if not is_on(settings):
        raise UsageError(f"{SETTING} is off. Unset it to read the public mirror, or give it a URL or a path.")
    if "{state}" not in (location := settings.variable(SETTING) or _GOVBOT):
        raise UsageError(f"{SETTING} must be `off`, or a URL or a path with {{state}} in it, such as {_GOVBOT}.")
    return location


def _read_mirror(context: Context) -> Iterator[Event]:
    from hopper.sourcekit.git_lookout import Lookout  # It loads httpx.

    with Lookout() as lookout:
        yield from _read_states(context, lookout.is_still_at)


def _read_states(context: Context, is_still_at: Callable[[Remote | None, str | None], bool]) -> Iterator[Event]:
    location, states = _location(context.settings), context.scope.states or sorted(STATES)
    # The API's copy of a named bill is never behind the mirror's.
    if context.scope.bills and context.has_key("api"):
        return
    visits = context.stored.stamps(STAMPS)
    absent = unanswered = 0
    for place, state in enumerate(states, 1):
        label = f"{STATES[state]} ({place} of {len(states)})"
        progress.report(label, 0)
        repository = Repository(location.replace("{state}", state))
        last = Visit.read(visits.get(STAMPS + state), repository.name)
        try:
            head = last.commit if is_still_at(repository.remote, last.commit) else repository.newest_commit()
            unanswered, absent = 0, absent + (not head and not last.had_bills)
            yield from _StateRead(context, state, label, repository, last).up_to(head)
        except FetchError as error:
            fault = type(error)(f"{STATES[state]}: {error} {_KEPT}.", error.status, error.transient)
            yield Missed(SETTING, fault, scope=state)
            unanswered += isinstance(error, NoAnswer)
            if unanswered == _UNANSWERED_IN_AN_OUTAGE and (rest := len(states) - place):
                raise NoAnswer(
                    f"The mirror does not answer, so {rest} more were not asked for. Run it later."
                ) from None
    if absent == len(states) > len(STATES) / 2:
        raise FetchError(f"The mirror has no repository for any state, as at {repository.name}. Check {SETTING}.")


class _StateRead:
    def __init__(self, context: Context, state: str, label: str, repository: Repository, last: Visit) -> None:
        self._context, self._state, self._label, self._repository, self._last = context, state, label, repository, last
        self._blobs: dict[str, str] = {}

    def up_to(self, head: str | None) -> Iterator[Event]:
        """Raises `FetchError`. A commit's fault is remembered, so that the commit is not fetched to find it again."""
        visit = self._last
        if head and head != visit.commit:
            (home := self._context.settings.hopper_home).mkdir(mode=0o700, parents=True, exist_ok=True)
            # Every file is new each day, so an old commit would save nothing.
            with tempfile.TemporaryDirectory(prefix="downloads-", dir=home) as folder:
                self._repository.fetch(folder)
                snapshot, visit, broken = self._skim()
                yield from [Skipped("the commit is corrupt")] * broken
                yield Reply(snapshot, (self._stamp(visit),), self._state, (self._state,))
        elif not head:
            if visit.had_bills:
                raise FetchError(f"the mirror's repository {self._repository.name} is gone. {self._to_accept_loss}")
            yield self._stamp(visit := Visit(visit.repository))
        if visit.fault:
            raise FetchError(visit.fault)
        if not visit.had_bills:
            yield Skipped("the mirror has no bills of it; see `hopper coverage`", "state")
        yield StateComplete(self._state)

    def _stamp(self, visit: Visit) -> Stamp:
        return Stamp(STAMPS + self._state, visit.written())

    @property
    def _to_accept_loss(self) -> str:
        return f"If that is for good, run `hopper ingest openstates mirror --state {self._state} --full`."

    def _skim(self) -> tuple[Snapshot, Visit, int]:
        """With what to remember of the commit, and how many of its files are left out."""
        repository, has_data = self._repository, False
        for path, blob in repository.changes(None):
            if blob and (named := _DATA_FILE.search(path)):
                has_data = True
                if named["scraped"] or named["formatted"]:
                    self._blobs[path] = blob
        files, faults = [], {}
        for path, body in zip(self._blobs, repository.contents(self._blobs.values()), strict=True):
            try:
                if isinstance(body, BadInput):
                    raise body
                files.append(skim(path, body))
            except MALFORMED as error:
                faults[path] = describe(error)
        visit = Visit(repository.name, repository.head, self._last.had_bills or bool(files))
        commit = f"the mirror's commit {repository.head[:10]} at {repository.name}"
        if len(faults) > MAX_QUARANTINED_SHARE * len(self._blobs):
            path, cause = next(iter(faults.items()))
            fault = f"{commit} has {len(faults):,} of {len(self._blobs):,} files that cannot be read ({path}: {cause})."
            visit = replace(visit, fault=f"{fault} The next good commit mends it.")
        else:
            files += map(Skimmed, faults)
        if visit.had_bills and not has_data:
            visit = replace(visit, fault=f"{commit} has no data. {self._to_accept_loss}")
        snapshot = Snapshot(repository.name, self._state, repository.head, files, self._documents)
        return snapshot, visit, len(self._blobs) - len(files)

    def _documents(self, paths: Sequence[str]) -> Iterator[Document | Unreadable]:
        bodies = self._repository.contents([self._blobs[path] for path in paths])
        for done, (path, body) in enumerate(zip(paths, bodies, strict=True)):
            progress.report(self._label, done, len(paths))
            name = f"{self._repository.name}!{path}"
            yield Unreadable(name, str(body)) if isinstance(body, BadInput) else Document.of(name, body)


STEP = Step(
    "mirror",
    _read_mirror,
    "bills",
    by_default=is_on,
    setting=SETTING,
    fetches_named_bills=False,
    confirms_sessions=False,
    leaves_members_alone=True,
)
