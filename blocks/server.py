"""`prefect server start`, with its arguments, as `hopper up` and compose.yaml run it.

The server itself posts the alert of a failed run. Left alone, it would try a webhook that is busy three more times
without a pause, drop the alert, and write the webhook's URL into its log.
"""

import asyncio
import sys

from prefect.blocks.abstract import NotificationError
from prefect.blocks.notifications import CustomWebhookNotificationBlock as Webhook
from prefect.cli import app

from hopper.blocks.alerts import deliver
from hopper.core.errors import HopperError


async def _notify(self: Webhook, body: str, subject: str | None = None) -> None:
    try:
        await asyncio.to_thread(deliver, self, subject, body)
    except HopperError as error:
        raise NotificationError(str(error)) from None


if __name__ == "__main__":
    # A block type of Hopper's own would instead silence every server that lacks Hopper.
    Webhook.notify = _notify  # type: ignore[method-assign]
    sys.argv[1:1] = ["--no-prompt", "server", "start"]
    app()
