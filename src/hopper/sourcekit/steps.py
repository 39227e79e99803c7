"""A step: a generator that fetches, and yields replies and marks. It knows no database."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Protocol

import msgspec

from hopper.core.errors import BadInput, FetchError, QuotaSpent, ServiceDown
from hopper.core.jurisdictions import FEDERAL, parse_jurisdictions
from hopper.core.settings import Settings
from hopper.files.decoding import iso_stamp, read_json
from hopper.files.documents import Document
from hopper.files.unlinked_file import UnlinkedFile
from hopper.records import BillKey
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.formats import Count, Format, Roster, Shape, Skipped
from hopper.sourcekit.registry import Entry, Period
from hopper.sourcekit.row_sets import Table
from hopper.sourcekit.snapshots import Snapshot

Stage = Literal["members", "bills", "money"]
#: The steps that can take days. Each has a deployment of its own, and delays no poll.
LONG_STEPS = ("texts", "wayback")


@dataclass(frozen=True)
class Scope:
    """What was asked for. An empty field means the default, which a source works out from the date."""

    states: tuple[str, ...] = ()
    session_year: int | None = None
    congress: int | None = None
    #: Read changes from this time. The saved cursors are left alone.
    since: datetime | None = None
    #: For the Wayback Machine's captures: read none after this time.
    until: datetime | None = field(default=None, kw_only=True)
    #: Ignore the saved cursors and stamps, and read everything again.
    full: bool = False
    #: Bills as the operator typed them, such as `HR 3076`. The saved cursors are left alone.
    bills: tuple[str, ...] = ()
    #: FEC cycles, each named for its even year.
    cycles: tuple[int, ...] = ()
    fiscal_years: tuple[int, ...] = ()


def scope_of(
    states: Iterable[str] | None = None,
    session_year: int | None = None,
    congress: int | None = None,
    since: datetime | None = None,
    full: bool = False,
    bills: list[str] | None = None,
    cycles: list[int] | None = None,
    fiscal_years: list[int] | None = None,
    captured_from: datetime | None = None,
    captured_to: datetime | None = None,
) -> Scope:
    """From a command's options or a flow's parameters. A time without a zone is in UTC."""
    since, until = (
        at and at.replace(tzinfo=at.tzinfo or UTC).astimezone(UTC) for at in (since or captured_from, captured_to)
    )
    periods = (tuple(sorted(set(asked or ()))) for asked in (cycles, fiscal_years))
    codes = parse_jurisdictions(states or ())
    return Scope(codes, session_year, congress, since, full, tuple(bills or ()), *periods, until=until)


@dataclass(frozen=True)
class Request:
    """It never holds a key: the HTTP layer adds one, and only for the service's own host."""

    #: A service in the source's registry entry.
    service: str
    #: A path under the service's base URL, or a whole URL that the vendor gave.
    url: str
    params: Mapping[str, str | int | Sequence[str]] = field(default_factory=dict)
    #: A reply of another kind, such as an HTML error page served as 200, is a fault and is retried.
    expect: Literal["json", "xml", "zip", "any"] = "json"
    #: It may not be published yet, so a reply of another kind is not retried.
    awaited: bool = field(default=False, kw_only=True)
    #: Ask for the headers alone.
    head: bool = False
    #: Answer with the page as a browser draws it.
    render: bool = False
    #: With one, the request is a POST of these bytes.
    body: bytes | None = None
    #: Stream to disk instead of memory.
    download: bool = False
    #: Error statuses that the step reads for itself.
    allow: tuple[int, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    #: The vendor's stamp or hash of this content. With one, a reply may be reused by a later run.
    stamp: str | None = None
    #: Equal requests in one run may share a reply. Raise this to ask again.
    attempt: int = 0
    #: With one, the request is a POST of this as JSON. It must be safe to repeat.
    json_body: Any = None
    #: The reply may name private people, so it is never cached.
    names_people: bool = False


@dataclass(frozen=True)
class Response:
    #: Redacted.
    url: str
    status: int
    fetched_at: datetime
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    path: Path | None = None
    #: In place of `path`, for a download that may name private people.
    unlinked: UnlinkedFile | None = None

    def document(self, **hints: str) -> Document:
        if self.unlinked:
            document = self.unlinked.document(self.url)
        elif self.path:
            document = Document.at(self.path, self.url)
        else:
            return Document.of(self.url, self.body, self.fetched_at, **hints)
        document.fetched_at, document.hints = self.fetched_at, hints
        return document

    def json(self) -> Any:
        return read_json(self.document())


Answer = Response | FetchError | QuotaSpent
#: Answers a batch of requests, in order.
Fetch = Callable[[Sequence[Request]], list[Answer]]


def fetch_one(fetch: Fetch, request: Request) -> Response:
    [answer] = fetch([request])
    if isinstance(answer, Exception):
        raise answer
    return answer


@dataclass(frozen=True)
class Checkpoint:
    """Everything before this cursor has been yielded. It commits with those records, or not at all."""

    scope: str
    cursor: str


@dataclass(frozen=True)
class Stamp:
    """The vendor's change marker for one file, remembered so that it is not fetched again."""

    key: str
    stamp: str


@dataclass(frozen=True)
class Due:
    """This bill's detail must be fetched. The queue outlives the run; the highest priority goes first."""

    bill: BillKey
    priority: float = 0


@dataclass(frozen=True)
class Fetched:
    """This bill's detail is no longer due."""

    bill: BillKey


@dataclass(frozen=True)
class Gone:
    """The vendor says that it has deleted this bill."""

    bill: BillKey


@dataclass(frozen=True)
class Unlisted:
    """The staged bills that one of the vendor's complete lists leaves out, if any: see `removals.unlisted`."""

    #: The list's name, for an operator. It must be the same at each reading.
    list: str
    bills: tuple[BillKey, ...]
    as_of: datetime
    #: It lacks too many to be believed, so it confirms nothing, and fails the run.
    is_short: bool


Mark = Checkpoint | Stamp | Due | Fetched | Gone | Unlisted | Count | Roster


@dataclass(frozen=True)
class Reply:
    """A document to stage. Its marks are kept only if it could be read to the end."""

    document: Document | Path | Snapshot
    marks: tuple[Mark, ...] = ()
    #: The checkpoint scope that must not move if it cannot be read; None holds every scope.
    scope: str | None = None
    #: Stage only these jurisdictions' records, where a file holds more.
    only_states: tuple[str, ...] = ()

    @classmethod
    def joined(cls, url: str, parts: Any, fetched_at: datetime, *marks: Mark) -> "Reply":
        """Several replies that make sense only together, as one JSON document."""
        return cls(Document.of(url, msgspec.json.encode(parts), fetched_at), marks)


@dataclass(frozen=True)
class Missed:
    """Something could not be fetched. The step goes on, but the run fails and its cursor stays."""

    what: str
    error: Exception
    scope: str | None = None

    @classmethod
    def unless_down(cls, what: str, error: Exception, scope: str | None = None) -> "Missed":
        """Ends the step instead, where every further request would fail alike."""
        if isinstance(error, ServiceDown | QuotaSpent):
            raise error
        return cls(what, error, scope)


@dataclass(frozen=True)
class Progress:
    """How many more replies the step expects to yield."""

    remaining: int


@dataclass(frozen=True)
class StateComplete:
    """The step has yielded all that it has of this state. A run that promotes makes it usable meanwhile."""

    state: str


Event = Reply | Missed | Skipped | Progress | StateComplete | Mark


class SourceState(Protocol):
    """What earlier runs left for this source. Everything yielded so far is in it."""

    def cursor(self, scope: str, step: str | None = None) -> str | None:
        """This step's cursor, or another's. None means: read everything."""

    def stamps(self, prefix: str, even_if_full: bool = False) -> dict[str, str]:
        """`even_if_full` is for what a vendor forbids anyone to fetch twice."""

    def quota_used(self, service: str, period: Period) -> int: ...

    def due(self) -> list[BillKey]:
        """The bills in scope whose detail is due, in the order to fetch them."""

    def staged_keys(self, kind: str, jurisdiction: str, session: str | None = None) -> set[str]:
        """The identifiers of staged bills, or the ids of staged members."""

    def staged_sessions(self) -> list[tuple[str, str]]:
        """Each jurisdiction and session that has staged bills, but for the states that the source leaves out."""

    def bill_fields(self, jurisdiction: str, session: str, name: str) -> list[tuple[BillKey, Any]]:
        """One top-level field of each staged bill in scope, from its newest record that has it."""

    def read_dates(self, jurisdiction: str, session: str, shape: Shape) -> list[datetime]:
        """The date of the newest copy of each of the session's staged records of this shape, the newest first."""

    def staged_formats(self, table: Table, period: int) -> set[str]: ...

    def staged_values(self, table: Table, period: int, column: str, **allowed: Sequence[str]) -> list[str]:
        """A column's distinct values, in order, from the rows whose other columns hold an allowed value."""

    def member_fec_ids(self, cycle: int) -> list[str]:
        """The candidate ids of everyone who has sat in Congress since that cycle began."""


@dataclass(frozen=True)
class Context:
    scope: Scope
    stored: SourceState
    settings: Settings
    entry: Entry
    #: Fixed when the run starts, so that a retry asks for the same window.
    now: datetime
    fetch_all: Fetch

    def fetch(self, request: Request) -> Response:
        """Raises `FetchError` or `QuotaSpent`; either ends the step, and keeps what it has yielded."""
        return fetch_one(self.fetch_all, request)

    def cursor_time(self, scope: str, step: str | None = None) -> datetime | None:
        """A cursor that was edited into something that is no time counts as none: reading everything is safe."""
        try:
            return iso_stamp(self.stored.cursor(scope, step))
        except BadInput:
            return None

    def has_key(self, service: str) -> bool:
        return self.entry.has_key(service, self.settings)


@dataclass(frozen=True)
class Step:
    name: str
    run: Callable[[Context], Iterator[Event]]
    stage: Stage
    #: The service whose key it needs. Without the key it is left out, unless it is asked for by name.
    needs: str | None = None
    #: False for a step that runs only when it is asked for by name; a function, where the settings decide.
    by_default: bool | Callable[[Settings], bool] = True
    #: True for a long step that `hopper run --all` adds.
    with_all: bool = False
    #: True for the step that works through `SourceState.due`.
    fetches_details: bool = False
    #: The setting that says where it reads from. Unless `by_default` is a function, it runs once that is set.
    setting: str | None = None
    #: False for a step that cannot fetch one bill by its number, and so cannot serve a feed.
    fetches_named_bills: bool = True
    #: Gives it a button in the console, and the deployment `ingest-NAME`.
    button: bool = False
    #: False where a complete run may show bills as they were some time ago, as a mirror's does, or shows no bills.
    confirms_sessions: bool = True
    #: True for a step of bills that never stages a member, so that members can be promoted while it runs.
    leaves_members_alone: bool = False

    @property
    def has_button(self) -> bool:
        return self.button or bool(self.setting) or (self.stage == "money" and not self.needs)

    def runs_by_default(self, settings: Settings) -> bool:
        if callable(self.by_default):
            return self.by_default(settings)
        return bool(settings.variable(self.setting)) if self.setting else self.by_default


@dataclass(frozen=True)
class Source:
    """Its flow, deployments and panel follow from this. Its registry entry is the `registry.yaml` in its folder."""

    name: str
    #: As the console shows it.
    title: str
    formats: tuple[Format, ...]
    steps: tuple[Step, ...]
    jurisdictions: tuple[str, ...]
    #: Describes a session from its jurisdiction and the source's name for it. Leave it out where the
    #: source uses the names in the legislatures' files.
    describe_session: Callable[[str, str], SessionTraits] | None = None
    #: The field that holds the vendor's id of a bill, where texts and roll calls name their bill by it alone.
    bill_id_field: str | None = None
    #: Where its row sets are staged. A source that has these brings money, and no members or bills.
    tables: tuple[Table, ...] = ()
    #: Whether its steps can read the changes since a given time.
    takes_since: bool = False
    #: When it runs, as a cron line in UTC, where it does not follow the session calendar.
    daily: str | None = None
    #: The command that alone can read its files, where `hopper retry` cannot.
    read_again_by: str | None = None
    #: The stage or step to advise where staged bills fall short of the vendor's count.
    rereads_bills_by: str = "bills"
    #: Its exclusion list, until an operator edits that.
    excluded_by_default: Callable[[Settings], tuple[str, ...]] = lambda _settings: ()

    @property
    def stages(self) -> tuple[Stage, ...]:
        return ("money",) if self.tables else ("members", "bills")

    @property
    def fetched_stages(self) -> tuple[Stage, ...]:
        return tuple(stage for stage in self.stages if any(step.stage == stage for step in self.steps))

    @property
    def step_choices(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.fetched_stages, *(step.name for step in self.steps)]))

    @property
    def scopes(self) -> tuple[str, ...]:
        """Its flow's parameters that narrow a run."""
        if self.tables:
            return (f"{self.tables[0].period}s",)
        taken = {
            "states": len(self.jurisdictions) > 1,
            "congress": FEDERAL in self.jurisdictions,
            "session_year": True,
            "since": self.takes_since,
            "bills": True,
        }
        return tuple(name for name in taken if taken[name])

    @property
    def has_exclusion_list(self) -> bool:
        """A source of one legislature has no state to leave out."""
        return len(self.jurisdictions) > 1

    @property
    def shapes(self) -> dict[str, Shape]:
        return {shape.name: shape for format_ in self.formats for shape in format_.shapes}
