"""Writes the static site."""

from pathlib import Path
from typing import Any

from prefect import State, flow

from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task
from hopper.web.site.build import build_site


@flow(name="build")
def build(out: Path | None = None, base_url: str | None = None) -> State[Any]:
    """Writes the pages, state assets, search indexes and sitemap that have changed."""
    return final_state(run_task("build", build_site, out=out, base_url=base_url))
