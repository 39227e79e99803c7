"""Selector repair and extraction, on the GPU pool. No schedule and no other flow starts either."""

from typing import Annotated, Any

from prefect import State, flow
from pydantic import Field

from hopper.repair import documents, job
from hopper.tasks.report import final_state
from hopper.tasks.steps import run_task


@flow(name="repair-selectors")
def repair_selectors(
    sources: Annotated[list[str] | None, Field(description="Default: all that have pages waiting.")] = None,
) -> State[Any]:
    """Finds selectors for the pages that no layout reads, and replays them. What it cannot prove waits for review."""
    return final_state(run_task(job.STEP, job.repair_selectors, sources=sources or ()))


@flow(name="extract-documents")
def extract_documents(
    limit: Annotated[int, Field(ge=0, description="How many documents; 0 is all.")] = 0,
    retry: Annotated[bool, Field(description="Queue again those that were set aside.")] = False,
) -> State[Any]:
    """Has the local model read the queued PDFs and pages, and stages and promotes what they really say."""
    return final_state(run_task(documents.STEP, documents.extract_documents, limit=limit, retry_failed=retry))
