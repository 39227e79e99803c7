"""Runs any source's step, and stages whatever it yields."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import msgspec

from hopper.core import clock, progress
from hopper.core.errors import FetchError, HopperError, QuotaSpent
from hopper.core.jurisdictions import FEDERAL
from hopper.core.outcome import FILE, Outcome
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.db import dead_letters, ledger
from hopper.db.connection import Connection, holding_lock
from hopper.db.dead_letters import Failure
from hopper.ingest.files import take_path
from hopper.ingest.intake import Intake, Reading
from hopper.ingest.marks import Noted, StoredState
from hopper.records import BillKey
from hopper.records.identifiers import normalise_identifier
from hopper.sourcekit.formats import MALFORMED, Skipped, describe
from hopper.sourcekit.registry import Entry
from hopper.sourcekit.steps import (
    Checkpoint,
    Context,
    Event,
    Fetch,
    Mark,
    Missed,
    Progress,
    Reply,
    Scope,
    Source,
    Stamp,
    StateComplete,
    Step,
    Unlisted,
)

#: Called with each state that is complete and has brought something new, the step's outcome so far, and whether
#: other states are still to come.
OnState = Callable[[str, Outcome, bool], None]


def describe_scope(scope: Scope) -> str:
    """For an operator to read, and for `read_scope` to repeat."""
    return "; ".join(
        f"{name}={','.join(map(str, chosen)) if isinstance(chosen, tuple) else chosen}"
        for name, chosen in asdict(scope).items()
        if chosen and name != "full"
    )


def read_scope(described: str) -> Scope:
    chosen = dict(part.split("=", 1) for part in described.split("; ") if part)
    lists = {name: chosen[name].split(",") for name in chosen.keys() & {"states", "bills", "cycles", "fiscal_years"}}
    return msgspec.convert(chosen | lists, Scope, strict=False)


def run_step(
    db: Connection,
    settings: Settings,
    source: Source,
    entry: Entry,
    step: Step,
    scope: Scope,
    fetch: Fetch,
    now: datetime | None = None,
    leave_files_alone: bool = False,
    on_state: OnState | None = None,
) -> Outcome:
    """`leave_files_alone` keeps bills that fell due through a file out of `SourceState.due`."""
    described = describe_scope(scope)
    with (
        holding_lock(db, f"ingest {source.name} {step.name} {described}"),
        ledger.recording(db, source.name, f"ingest {step.name}", described) as outcome,
    ):
        if step.needs and not entry.has_key(step.needs, settings):
            raise HopperError(entry.missing_key(step.needs))
        stored = StoredState(db, step.name, source.name, scope)
        intake = Intake(db, settings, outcome, [source], stored, skip_unchanged=not scope.full)
        stored.settle = intake.batch.commit
        stored.wants = _bill_filter(source, scope, leave_files_alone)
        run = _Run(source, scope, intake, outcome, on_state)
        try:
            for event in step.run(Context(scope, stored, settings, entry, now or clock.now(), fetch)):
                run.handle(event)
        except QuotaSpent as spent:
            outcome.paused = str(spent)
        except (FetchError, *MALFORMED) as error:
            run.handle(Missed(step.name, error))
        finally:
            intake.finish()
        if outcome.status == "ok":
            dead_letters.resolve_fetches(db, source.name, outcome.step, described)
    return outcome


def _bill_filter(source: Source, scope: Scope, leave_files_alone: bool) -> Callable[[BillKey, bool], bool]:
    def wants(bill: BillKey, from_file: bool) -> bool:
        if (from_file and leave_files_alone) or (scope.states and bill.jurisdiction not in scope.states):
            return False
        if scope.congress and _congress_of(source, bill) != str(scope.congress):
            return False
        if scope.session_year and source.describe_session:
            traits = source.describe_session(bill.jurisdiction, bill.session)
            if not traits.start_year <= scope.session_year <= traits.end_year:
                return False
        asked = {normalise_identifier(bill.jurisdiction, typed) for typed in scope.bills}
        return not asked or bill.identifier in asked

    return wants


def _congress_of(source: Source, bill: BillKey) -> str | None:
    """A vendor may name a Congress by its first year, and a state may number its own legislatures."""
    if bill.jurisdiction != FEDERAL:
        return None
    return source.describe_session(FEDERAL, bill.session).name if source.describe_session else bill.session


class _Run:
    def __init__(
        self, source: Source, scope: Scope, intake: Intake, outcome: Outcome, on_state: OnState | None
    ) -> None:
        self._source = source
        self._scope = scope
        self._intake = intake
        self._outcome = outcome
        self._on_state = on_state
        self._written = 0
        self._states_left = set(scope.states or source.jurisdictions)
        #: Checkpoint scopes in which something was missed; None stands for all of them.
        self._held: set[str | None] = set()
        self._replies = 0
        self._expected: int | None = None

    def handle(self, event: Event) -> None:
        match event:
            case Reply():
                self._reply(event)
            case Missed():
                self._miss(event)
            case Skipped():
                self._outcome.count(self._source.name, event.kind or FILE, "skipped", event.reason)
            case Progress():
                self._expected = self._replies + event.remaining
            case StateComplete():
                self._complete(event.state)
            case _:
                self._mark(event, Reading())
        self._intake.batch.commit_if_full()

    def _complete(self, state: str) -> None:
        self._intake.batch.commit()
        if not self._held & {None, state}:
            self._outcome.complete_states.add(state)
        self._states_left.discard(state)
        before, self._written = self._written, self._outcome.written()
        if self._on_state and self._written > before:
            self._on_state(state, self._outcome, bool(self._states_left))

    def _reply(self, reply: Reply) -> None:
        reading = Reading()
        if isinstance(reply.document, Path):
            reading.incomplete = not take_path(self._intake, self._outcome, reply.document, reply.only_states)
        else:
            reading = self._intake.take(reply.document, True, reply.only_states)
        if reading.incomplete:
            self._held.add(reply.scope)
        else:
            for mark in sorted(reply.marks, key=lambda mark: isinstance(mark, Stamp)):
                self._mark(mark, reading)
        self._replies += 1
        progress.report(f"{self._source.name} {self._outcome.step}", self._replies, self._expected)

    def _mark(self, mark: Mark, reading: Reading) -> None:
        # A read of part of the changes says nothing about the rest.
        partial = self._scope.since or self._scope.bills
        if isinstance(mark, Checkpoint) and (partial or self._held & {None, mark.scope}):
            return
        # With its stamp, the reply would not be fetched again.
        if isinstance(mark, Stamp) and reading.awaits_second_reading:
            return
        self._intake.add_mark(Noted(self._source.name, mark, clock.now()), reading)
        if isinstance(mark, Unlisted) and mark.is_short:
            cause = f"{mark.list} lacks {len(mark.bills):,} staged bills, which is too many to take as deleted."
            remedy = f"If they are really gone, run `hopper {self._step_command} --full`."
            self._miss(Missed(mark.list, FetchError(f"{cause} {remedy}")))
        if isinstance(mark, Checkpoint):
            self._intake.batch.commit()

    @property
    def _step_command(self) -> str:
        return self._outcome.step.replace(" ", f" {self._source.name} ", 1)

    def _miss(self, missed: Missed) -> None:
        error = missed.error
        if isinstance(error, QuotaSpent):
            raise error
        self._held.add(missed.scope)
        if isinstance(error, FetchError) and error.transient:
            self._outcome.transient = True
            self._outcome.unanswered |= error.status is None
        message = (
            str(error)
            if isinstance(error, FetchError)
            else f"{missed.what}: {describe(error)}. Run it again later; it goes on from where it stopped."
        )
        self._outcome.fail(message)
        name, step = self._source.name, self._outcome.step
        subject = dead_letters.fetch_subject(name, step, describe_scope(self._scope), one_line(missed.what))
        self._intake.batch.add_failure(Failure(name, step, "fetch", missed.what, subject, message))
