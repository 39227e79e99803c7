"""A flow for each source that the registry defines. A deployment names it as `hopper.flows.defined:source_NAME`."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from prefect import Flow, State, flow
from pydantic import Field

from hopper.flows.parameters import Bills, Year, scope_of
from hopper.flows.parts import run_source
from hopper.sourcekit.steps import Scope

_PREFIX = "source_"
Captured = Annotated[datetime | None, Field(description="For the step wayback: bounds the time of the captures.")]


@cache
def flow_for(source: str) -> Flow[..., Any]:
    @flow(name=source)
    def run(
        step: Literal["bills", "pages", "texts", "wayback"] | None = None,
        session_year: Year = None,
        captured_from: Captured = None,
        captured_to: Captured = None,
        full: bool = False,
        bills: Bills = None,
        everything: bool = False,
        promote: bool = True,
        force: bool = False,
        refresh: bool = True,
    ) -> State[Any]:
        """A source that its registry entry defines."""
        first, last = (scope_of(since=bound).since for bound in (captured_from, captured_to))
        scope = Scope(session_year=session_year, since=first, until=last, full=full, bills=tuple(bills or ()))
        return run_source(source, scope, step, everything, promote, force, refresh)

    return run


def deployments(source: str) -> list[dict[str, Any]]:
    """As `prefect.yaml` has them for each built-in source."""
    shared = {"work_pool": {"name": "cpu"}, "tags": [source]}
    own = shared | {"entrypoint": f"{__name__}:{_PREFIX}{source}"}
    promote = shared | {"entrypoint": "hopper.flows.promote:promote"}
    return [
        own | {"name": "all"},
        own | {"name": "ingest-bills", "parameters": {"step": "bills", "promote": False}},
        own | {"name": "wayback", "parameters": {"step": "wayback"}},
        promote | {"name": f"{source}-bills", "parameters": {"source": source, "stage": "bills"}},
    ]


def __getattr__(name: str) -> Flow[..., Any]:
    if not name.startswith(_PREFIX):
        raise AttributeError(name)
    return flow_for(name.removeprefix(_PREFIX))
