"""Tells a Prefect server about Hopper: pools, blocks, variables, deployments and automations. Safe to repeat."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import httpx
from prefect import get_client
from prefect.client.schemas.actions import WorkPoolCreate
from prefect.exceptions import ObjectNotFound
from prefect.settings import get_current_settings
from prefect.workers.process import ProcessWorker
from prefect_docker.worker import DockerWorker

from hopper.blocks import alerts, credentials, exclusions
from hopper.blocks.watermarks import Watermark
from hopper.core.errors import HopperError
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.db.connection import database_url
from hopper.ops import launch
from hopper.ops.containers import HOST, Docker
from hopper.ops.deployments import POOLS, project_file
from hopper.sources.catalog import load_sources, source_named

_HOME_IN_CONTAINER = "/data"


def register(settings: Settings, docker: Docker | None = None) -> None:
    try:
        for name, description in POOLS.items():
            _ensure_pool(name, description, docker)
        Watermark.register_type_and_schema()
        if docker:
            credentials.save(settings, database_url(settings))
        exclusions.synchronise(settings)
        deploy(settings)
        alerts.register(settings)
    except httpx.HTTPError as error:
        raise HopperError(
            f"The Prefect server at {get_current_settings().api.url} failed ({one_line(error, 200)}). "
            "Start it, or correct PREFECT_API_URL and PREFECT_API_AUTH_STRING."
        ) from None


def _docker_template(docker: Docker) -> dict[str, Any]:
    template: dict[str, Any] = DockerWorker.get_default_base_job_template()
    defaults = {
        "image": docker.image,
        "image_pull_policy": "IfNotPresent",
        "auto_remove": True,
        "volumes": [f"{docker.volume}:{_HOME_IN_CONTAINER}"],
        **({"network_mode": HOST} if docker.network == HOST else {"networks": list(filter(None, [docker.network]))}),
        # A container is given its worker's Prefect settings, whose paths mean nothing inside it.
        "env": {
            credentials.IN_CONTAINER: "1",
            "HOPPER_HOME": _HOME_IN_CONTAINER,
            "PREFECT_HOME": f"{_HOME_IN_CONTAINER}/prefect",
            "PREFECT_RESULTS_LOCAL_STORAGE_PATH": f"{_HOME_IN_CONTAINER}/prefect/storage",
        },
    }
    for name, default in defaults.items():
        template["variables"]["properties"][name]["default"] = default
    return template


def _ensure_pool(name: str, description: str, docker: Docker | None) -> None:
    """A pool that exists keeps an operator's edits, unless Docker settings are given for it."""
    kind = "docker" if docker else "process"
    template = _docker_template(docker) if docker else ProcessWorker.get_default_base_job_template()
    with get_client(sync_client=True) as client:
        try:
            existing = client.read_work_pool(name).type
        except ObjectNotFound:
            existing = None
        if existing and not docker:
            return
        if existing not in (None, kind):
            raise HopperError(f"The pool {name} runs processes. Delete it with `prefect work-pool delete {name}`.")
        pool = WorkPoolCreate(name=name, type=kind, description=description, base_job_template=template)
        client.create_work_pool(pool, overwrite=True)


def deploy(settings: Settings, only: str | None = None) -> None:
    """What `prefect.yaml` holds, with the sources that the registry defines; or one source's deployments alone."""
    project = (
        project_file([source_named(settings, only)], ()) if only else project_file(load_sources(settings).values())
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "prefect.yaml")).write_text(project, "utf-8")
        command = launch.command("prefect", "--no-prompt", "deploy", "--all", "--prefect-file", str(path))
        result = subprocess.run(command, cwd=folder, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if result.returncode:
        said = one_line((result.stdout + result.stderr)[-400:])
        raise HopperError(f"Prefect refused the deployments: {said} Upgrade the server to this client's version.")
