"""Reads the exclusion variables from a Prefect server, without importing Prefect."""

from collections.abc import Mapping, Sequence

import httpx

from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.ops.prefect_setup import credentials, operators_url, url_file

_TIMEOUT_SECONDS = 10


def edited_exclusions(
    settings: Settings, last_seen: Mapping[str, Sequence[str]], outcome: Outcome
) -> dict[str, tuple[str, ...]]:
    """By source, the variables that differ from what the flows last saw in them."""
    saved = url_file(settings)
    if not (url := operators_url(settings) or (saved.exists() and saved.read_text().strip())):
        return {}
    edited = {}
    try:
        with httpx.Client(base_url=url, auth=credentials(settings), timeout=_TIMEOUT_SECONDS) as client:
            for source, seen in last_seen.items():
                if (states := _read(client, source, outcome)) is not None and set(states) != set(seen):
                    edited[source] = states
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else error
        outcome.warn(
            f"Cannot read the variables from Prefect at {url} ({cause}). The backup holds the exclusion lists "
            "as the last run saw them; to carry a later edit, start Prefect and back up again."
        )
    return edited


def _read(client: httpx.Client, source: str, outcome: Outcome) -> tuple[str, ...] | None:
    name = f"{source}_promote_exclude_states"
    reply = client.get(f"/variables/name/{name}")
    if reply.status_code == httpx.codes.NOT_FOUND:
        return None
    try:
        return parse_jurisdictions(reply.raise_for_status().json()["value"] or "")
    except (ValueError, TypeError, KeyError) as error:
        outcome.warn(f"The Prefect variable {name} is not a list of states, and was left out: {error}")
        return None
