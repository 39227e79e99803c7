"""`hopper import`: stages files, folders and bundles."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from hopper.core import progress
from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection
from hopper.files.documents import Document
from hopper.files.unpacking import list_files
from hopper.ingest.intake import UNKNOWN, Intake
from hopper.sourcekit.steps import Scope, Source


def check_paths(paths: Sequence[Path]) -> list[Path]:
    for path in paths:
        if not path.expanduser().exists():
            raise UsageError(f"{path} does not exist. Check the path.")
    return [path.expanduser().resolve() for path in paths]


def import_paths(
    db: Connection,
    settings: Settings,
    paths: Sequence[Path],
    sources: Sequence[Source],
    scope: Scope,
) -> Outcome:
    paths = check_paths(paths)
    # A format that can leave out whole states or sessions cheaply, as the dump can, reads these.
    asked = {"states": ",".join(scope.states), "session_year": str(scope.session_year or "")}
    # These are for a file that does not say which period it covers.
    for name, periods in (("cycle", scope.cycles), ("fiscal_year", scope.fiscal_years)):
        if len(periods) > 1:
            raise UsageError(f"A file covers one {name.replace('_', ' ')}. Import each period's files on their own.")
        asked[name] = "".join(map(str, periods))
    hints = {name: hint for name, hint in asked.items() if hint}
    with ledger.recording(db, "files", "import", " ".join(ascii(path.name)[1:-1] for path in paths)) as outcome:
        intake = Intake(db, settings, outcome, sources, skip_unchanged=not scope.full)
        try:
            for path in paths:
                take_path(intake, outcome, path, scope.states, hints)
        finally:
            intake.finish()
        if len(found := {tally.source for tally in outcome.tallies} - {""}) == 1:
            outcome.source = found.pop()
    return outcome


def take_path(
    intake: Intake, outcome: Outcome, path: Path, only_states: Collection[str], hints: Mapping[str, str] | None = None
) -> bool:
    """Returns whether all of it could be read."""
    is_folder = path.is_dir()
    documents = list(list_files(path))
    found_data, complete = False, True
    for done, document in enumerate(documents, 1):
        if hints and isinstance(document, Document):
            document.hints = hints
        reading = intake.take(document, expected_data=not is_folder, only_states=only_states)
        found_data |= reading.recognised or reading.incomplete or bool(reading.faults)
        complete &= not reading.incomplete
        intake.batch.commit_if_full()
        if is_folder:
            progress.report(path.name, done, len(documents))
    if not found_data:
        cause = f"what it holds is {UNKNOWN}" if documents else "it is empty"
        outcome.fail(f"{path}: {cause}. See docs/importing.md for the formats.")
    return complete and found_data
