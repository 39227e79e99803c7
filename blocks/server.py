"""`prefect server start`, with its arguments, as `hopper up` and compose.yaml run it.

The server itself posts the alert of a failed run. Left alone, it would try a webhook that is busy three more times
without a pause, drop the alert, and write the webhook's URL into its log.
"""

import asyncio
import os
import signal
import sys
import threading
import warnings

from prefect.blocks.abstract import NotificationError
from prefect.blocks.notifications import CustomWebhookNotificationBlock as Webhook
from prefect.cli import app
from prefect.server.services import db_vacuum, perpetual_services

from hopper.blocks.alerts import AppriseUrls, deliver
from hopper.core.errors import HopperError
from hopper.ops.launch import TEMPORARY


async def _notify(block: Webhook | AppriseUrls, body: str, subject: str | None = None) -> None:
    try:
        await asyncio.to_thread(deliver, block, subject, body)
    except HopperError as error:
        raise NotificationError(str(error)) from None


def _end_with_the_command() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    if os.environ.get(TEMPORARY):
        threading.Thread(target=_end_with_the_command, daemon=True).start()
        # Prefect's own temporary server prunes no runs, and someone who runs Hopper from cron never starts another.
        for service in perpetual_services.get_perpetual_services():
            service.run_in_ephemeral |= service.function.__module__ == db_vacuum.__name__
    # Each keeps its parent's block type, and so serves those blocks here, which Prefect warns of. A type of Hopper's
    # own would silence every server that lacks Hopper.
    with warnings.catch_warnings(action="ignore", category=UserWarning):

        class PatientWebhook(Webhook):
            """Sends a notification to any webhook, and tries again after the pause that a busy one asks for."""

            notify = _notify

        class PatientUrls(AppriseUrls):
            """Sends a notification to Slack or to other Apprise URLs, and tries a busy one again."""

            notify = _notify

    sys.argv[1:1] = ["--no-prompt", "server", "start"]
    app()
