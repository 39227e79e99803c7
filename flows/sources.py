"""Each source's flow, made from its declaration. A deployment names it as `hopper.flows.sources:source_NAME`."""

from inspect import Parameter, Signature
from typing import Any, Literal

from prefect import Flow, State, flow

from hopper.blocks.credentials import run_settings
from hopper.flows.parameters import SCOPES
from hopper.flows.runner import FlowRunner
from hopper.pipeline.sequences import run_source
from hopper.queries.named_scope import narrowed_to_bills
from hopper.sourcekit.steps import Source, scope_of
from hopper.sources.catalog import source_named
from hopper.tasks.news import send_news
from hopper.tasks.report import final_state

_PREFIX = "source_"
_SWITCHES = {"full": False, "everything": False, "promote": True, "force": False, "refresh": True}


def flow_of(source: Source) -> Flow[..., Any]:
    def run(
        *, step: str | None, everything: bool, promote: bool, force: bool, refresh: bool, **scope: Any
    ) -> State[Any]:
        runner = FlowRunner()
        asked = narrowed_to_bills(runner.settings, scope_of(**scope), [source.name])
        outcomes = run_source(runner, source.name, asked, step, everything, promote, force, refresh)
        return final_state(outcomes + (send_news() if promote else []))

    choices: Any = Literal[source.step_choices]
    typed = {"step": choices | None} | {name: SCOPES[name] for name in source.scopes} | dict.fromkeys(_SWITCHES, bool)
    # Prefect's form, and its check of the parameters, follow the signature.
    run.__signature__ = Signature(  # type: ignore[attr-defined]
        [Parameter(name, Parameter.KEYWORD_ONLY, default=_SWITCHES.get(name), annotation=typed[name]) for name in typed]
    )
    return flow(name=source.name, description=f"Ingests and promotes {source.title}.")(run)


def __getattr__(name: str) -> Flow[..., Any]:
    if not name.startswith(_PREFIX):
        raise AttributeError(name)
    return flow_of(source_named(run_settings(), name.removeprefix(_PREFIX)))
