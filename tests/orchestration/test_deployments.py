"""Prefect accepts a misspelt parameter or job variable in silence, so prefect.yaml is checked here."""

import importlib

import pytest
import yaml

from hopper.core.settings import known_names
from hopper.ops.deployments import project_file
from hopper.sources.catalog import BUILT_IN
from tests.conftest import ROOT

DEPLOYMENTS = yaml.safe_load((ROOT / "prefect.yaml").read_text())["deployments"]


def flow_of(deployment):
    module, name = deployment["entrypoint"].split(":")
    return getattr(importlib.import_module(module), name)


@pytest.mark.slow
def test_every_parameter_is_one_that_its_flow_accepts():
    for deployment in DEPLOYMENTS:
        flow = flow_of(deployment)
        for holder in (deployment, *deployment.get("schedules", ())):
            parameters = holder.get("parameters", {})
            assert parameters.keys() <= flow.parameters.properties.keys()
            flow.validate_parameters(parameters)


def test_the_committed_file_is_current():
    written = project_file(BUILT_IN.values())
    assert (ROOT / "prefect.yaml").read_text() == written, "run python -m hopper.ops.deployments > prefect.yaml"


def test_each_steps_setting_is_in_its_sources_entry():
    assert {step.setting for source in BUILT_IN.values() for step in source.steps} - known_names() == {None}


def test_only_the_models_work_is_on_the_gpu_pool_and_none_of_it_has_a_schedule():
    on_gpu = [deployment for deployment in DEPLOYMENTS if deployment["work_pool"]["name"] == "gpu"]
    assert [flow_of(each).name for each in on_gpu] == ["score-bills", "repair-selectors", "extract-documents"]
    assert all(each["name"] == flow_of(each).name and "gpu" in each["tags"] for each in on_gpu)
    [legislators] = [deployment for deployment in DEPLOYMENTS if flow_of(deployment).name == "score-legislators"]
    assert not set(legislators).union(*on_gpu) & {"schedule", "schedules", "triggers"}
