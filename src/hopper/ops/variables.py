"""The exclusion variables of a Prefect server, without importing Prefect."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.connection import connect, holding_lock
from hopper.db.exclusions import follow_environment, synchronise_variable, variable_name
from hopper.ops.prefect_client import Prefect, PrefectUnavailable
from hopper.ops.prefect_setup import login, operators_url, url_file
from hopper.sources.catalog import load_sources


def mirror_exclusions(
    settings: Settings, read: Callable[[str], Any], write: Callable[[str, list[str]], object]
) -> None:
    with connect(settings) as db, holding_lock(db, "exclusion variables"):
        sources = load_sources(settings)
        follow_environment(db, settings, sources)
        for name in (name for name, source in sources.items() if source.has_exclusion_list):
            synchronise_variable(db, name, read, write)


def edited_exclusions(
    settings: Settings, last_seen: Mapping[str, Sequence[str]], outcome: Outcome
) -> dict[str, tuple[str, ...]]:
    """By source, the variables that differ from what the flows last saw in them."""
    saved = url_file(settings)
    if not (url := operators_url(settings) or (saved.exists() and saved.read_text().strip())):
        return {}
    edited = {}
    try:
        for source, seen in last_seen.items():
            shown = Prefect(url, login(settings)).variable(name := variable_name(source))
            try:
                if shown is not None and set(states := parse_jurisdictions(shown)) != set(seen):
                    edited[source] = states
            except (ValueError, TypeError) as error:
                outcome.warn(f"The Prefect variable {name} is not a list of states, and was left out: {error}")
    except PrefectUnavailable as error:
        outcome.warn(
            f"Cannot read the variables. {error} The backup holds the exclusion lists as the last run saw them; "
            "to carry a later edit, back up again."
        )
    return edited
