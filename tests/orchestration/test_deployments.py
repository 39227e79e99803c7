"""Prefect accepts a misspelt parameter or job variable in silence, so prefect.yaml is checked here."""

import importlib
import inspect
from typing import get_args

import pytest
import yaml

from hopper.sources.catalog import BUILT_IN
from tests.conftest import ROOT

DEPLOYMENTS = yaml.safe_load((ROOT / "prefect.yaml").read_text())["deployments"]


def flow_of(deployment):
    module, name = deployment["entrypoint"].split(":")
    return getattr(importlib.import_module(module), name)


def test_every_parameter_is_one_that_its_flow_accepts():
    for deployment in DEPLOYMENTS:
        flow = flow_of(deployment)
        for holder in (deployment, *deployment.get("schedules", ())):
            parameters = holder.get("parameters", {})
            assert parameters.keys() <= flow.parameters.properties.keys()
            flow.validate_parameters(parameters)


@pytest.mark.parametrize("source", BUILT_IN)
def test_each_source_has_a_button_for_each_step(source):
    names = {f"{flow_of(deployment).name}/{deployment['name']}" for deployment in DEPLOYMENTS}
    found = BUILT_IN[source]
    keyless = [f"ingest-{step.name}" for step in found.steps if not step.needs]
    buttons = keyless if found.tables else ("ingest-members", "ingest-bills", "texts")
    assert {f"{source}/{name}" for name in ("all", *buttons)} <= names
    assert {f"promote/{source}-{stage}" for stage in found.stages} <= names
    flow = getattr(importlib.import_module(f"hopper.flows.{source}"), source)
    choices = get_args(get_args(inspect.signature(flow.fn).parameters["step"].annotation)[0])
    assert set(choices) == {*found.stages, *(step.name for step in found.steps)}


def test_only_the_models_work_is_on_the_gpu_pool_and_none_of_it_has_a_schedule():
    on_gpu = [deployment for deployment in DEPLOYMENTS if deployment["work_pool"]["name"] == "gpu"]
    assert [flow_of(each).name for each in on_gpu] == ["score-bills", "repair-selectors", "extract-documents"]
    assert all(each["name"] == flow_of(each).name and "gpu" in each["tags"] for each in on_gpu)
    [legislators] = [deployment for deployment in DEPLOYMENTS if flow_of(deployment).name == "score-legislators"]
    assert not set(legislators).union(*on_gpu) & {"schedule", "schedules", "triggers"}
