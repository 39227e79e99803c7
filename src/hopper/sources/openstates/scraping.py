"""Runs openstates-scrapers as an outside program. None of its code is imported: it is GPL-3.0."""

import os
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hopper.core.errors import FetchError, UsageError
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.sourcekit.steps import Context, Event, Missed, Progress, Reply, Step
from hopper.sources.openstates.scraper_output import DATA_FOLDER

_SETTING = "OPENSTATES_SCRAPER_COMMAND"
#: The slowest states take many hours; a scraper that takes longer than this has hung.
_LONGEST_RUN_HOURS = 24
_LOG_TAIL_BYTES = 400
#: Hopper's own settings, by how their names start. Given DATABASE_URL, os-update would even write its tables there.
_WITHHELD = (
    "DATABASE_URL", "PG", "POSTGRES_", "HOPPER_", "PREFECT_", "DISCORD_", "QDRANT_",
    "FEDERAL_MIRROR", "OPENSTATES_MIRROR",
    "CONGRESS_API_KEY", "GOVINFO_API_KEY", "FEC_API_KEY", "LEGISCAN_API_KEY", "NYLEG_API_KEY", "OPENSTATES_API_KEY",
)  # fmt: skip


def _scrape(context: Context) -> Iterator[Event]:
    # A scraper reads a whole state, which takes hours.
    if context.scope.bills:
        return
    words = _command(context.settings)
    states = context.scope.states
    if not any("{state}" in word for word in words):
        states = ("",)
    elif not states:
        raise UsageError("A scraper runs for one state at a time. Name the states with --state or HOPPER_STATES.")
    context.settings.hopper_home.mkdir(mode=0o700, parents=True, exist_ok=True)
    yield Progress(len(states))
    for state in states:
        with tempfile.TemporaryDirectory(
            prefix="scrape-", dir=context.settings.hopper_home, ignore_cleanup_errors=True
        ) as folder:
            (output := Path(folder, DATA_FOLDER)).mkdir()
            command = [word.replace("{state}", state).replace("{datadir}", str(output)) for word in words]
            if fault := _run(command, Path(folder), context.settings):
                what = f"The {state.upper()} scraper" if state else "The scraper"
                yield Missed(what, FetchError(f"{what} {fault}. None of its output is staged; run it again."))
            else:
                yield Reply(output, only_states=context.scope.states)


def _command(settings: Settings) -> list[str]:
    try:
        words = shlex.split(settings.openstates_scraper_command or "")
    except ValueError as error:
        raise UsageError(f"{_SETTING} cannot be read ({error}). Correct its quotes.") from None
    if not words:
        example = "os-update {state} bills --scrape --datadir {datadir}"
        raise UsageError(f"{_SETTING} is not set. Set it to a command such as `{example}`.")
    return words


def _environment(settings: Settings) -> dict[str, str]:
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith(_WITHHELD)}
    if key := settings.key("NYLEG_API_KEY"):
        environment.setdefault("NEW_YORK_API_KEY", key)
    return environment


def _run(command: list[str], folder: Path, settings: Settings) -> str | None:
    """What went wrong, if anything. A scraper that crashes leaves part of its output behind."""
    with tempfile.TemporaryFile(dir=folder) as log:
        try:
            status = subprocess.run(
                command,
                cwd=folder,
                env=_environment(settings),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                timeout=_LONGEST_RUN_HOURS * 3600,
            ).returncode
        except OSError as error:
            raise UsageError(f"Cannot run {command[0]} ({error.strerror}). Give its full path in {_SETTING}.") from None
        except subprocess.TimeoutExpired:
            return f"was stopped after {_LONGEST_RUN_HOURS} hours"
        if not status:
            return None
        # Keys are masked before the text is cut, since half a key would not be recognised.
        log.seek(max(0, log.seek(0, os.SEEK_END) - 10 * _LOG_TAIL_BYTES))
        said = one_line(log.read().decode(errors="replace"), 100 * _LOG_TAIL_BYTES)[-_LOG_TAIL_BYTES:]
        return f"ended with exit status {status}" + (f" ({said})" if said else "")


STEP = Step(
    "scrape",
    _scrape,
    "bills",
    by_default=lambda settings: bool(settings.openstates_scraper_command),
    fetches_named_bills=False,
)
