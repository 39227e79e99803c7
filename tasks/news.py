"""Sends the watchlists' news, as the last task of each flow that may have made some."""

from hopper.blocks.credentials import run_settings
from hopper.core.outcome import Outcome
from hopper.ops import news_delivery
from hopper.tasks.steps import run_task


def send_news() -> list[Outcome]:
    if not news_delivery.has_destinations(run_settings()):
        return []
    return run_task("news", news_delivery.send_news, rest_after_failure=news_delivery.REST_AFTER_FAILURE)
