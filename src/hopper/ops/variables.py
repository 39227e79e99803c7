"""Reads the exclusion variables from a Prefect server, without importing Prefect."""

from collections.abc import Mapping, Sequence

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db.exclusions import variable_name
from hopper.ops.prefect_client import Prefect, PrefectUnavailable
from hopper.ops.prefect_setup import login, operators_url, url_file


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
