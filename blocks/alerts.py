"""Alerts: a Discord webhook block, and the automations that post to it."""

from contextlib import suppress
from datetime import timedelta

import httpx
import tenacity
from prefect import get_client
from prefect.automations import Automation
from prefect.blocks.fields import SecretDict
from prefect.blocks.notifications import CustomWebhookNotificationBlock as Webhook
from prefect.client.schemas.objects import StateType
from prefect.events.actions import ChangeFlowRunState, SendNotification
from prefect.events.schemas.automations import EventTrigger, Posture
from prefect.events.schemas.events import ResourceSpecification
from prefect.exceptions import ObjectNotFound

from hopper.core.errors import HopperError
from hopper.core.settings import Settings

_BLOCK = "hopper-alerts"
_FAILURES = "hopper-failures"
_LOST_RUNS = "hopper-lost-runs"
_ALERTING_STATES = ("Failed", "Crashed", "TimedOut", "Refused")
# Discord refuses a message of over 2,000 characters outright.
_LONGEST_BODY = 1500
# Outside text is quoted as code, which it must not be able to close.
_CAUSE = f"""flow_run.state.message | default("", true) | replace("`", "'") | truncate({_LONGEST_BODY})"""
_SILENCE_BEFORE_LOST = timedelta(minutes=10)
_TRIES = 6
_LONGEST_PAUSE_SECONDS = 60


def register(settings: Settings) -> bool:
    """Returns whether failures will be posted. A block that an operator made in the UI serves too."""
    _replace(_lost_runs())
    if url := settings.discord_webhook_url:
        # Prefect's own Discord block can neither stop mentions nor be pointed at another address.
        Webhook(
            name="discord",
            url="{{url}}",
            secrets=SecretDict({"url": url.get_secret_value()}),
            json_data={"content": "**{{subject}}**\n{{body}}", "allowed_mentions": {"parse": []}},
            headers=None,
            cookies=None,
        ).save(_BLOCK, overwrite=True)
    try:
        with get_client(sync_client=True) as client:
            block_id = client.read_block_document_by_name(_BLOCK, Webhook.get_block_type_slug()).id
    except ObjectNotFound:
        return False
    _replace(
        Automation(
            name=_FAILURES,
            description="Posts each failed run of a deployment, once.",
            trigger=EventTrigger(
                posture=Posture.Reactive,
                expect={f"prefect.flow-run.{state}" for state in _ALERTING_STATES},
                # A subflow has no deployment, so it does not alert a second time beside its parent.
                match_related=ResourceSpecification({"prefect.resource.role": "deployment"}),
            ),
            actions=[
                SendNotification(
                    block_document_id=block_id,
                    subject="{{ flow.name }}/{{ deployment.name }}: {{ flow_run.state.name }}",
                    body="```\n{{ " + _CAUSE + " }}\n```\n{{ flow_run | ui_url }}",
                )
            ],
        )
    )
    return True


def _lost_runs() -> Automation:
    return Automation(
        name=_LOST_RUNS,
        description="A run whose machine died would stay Running for ever, and alert nobody.",
        trigger=EventTrigger(
            posture=Posture.Proactive,
            after={"prefect.flow-run.heartbeat"},
            expect={"prefect.flow-run.*"},
            match=ResourceSpecification({"prefect.resource.id": "prefect.flow-run.*"}),
            for_each={"prefect.resource.id"},
            within=_SILENCE_BEFORE_LOST,
        ),
        actions=[
            ChangeFlowRunState(name=None, state=StateType.CRASHED, message="Its worker fell silent.", force=False)
        ],
    )


def _replace(automation: Automation) -> None:
    """Creating one twice would make two, and an update makes its trigger forget the runs that it is watching."""
    if not (stored := _stored(automation.name)):
        automation.create()
    elif any(getattr(stored, part) != getattr(automation, part) for part in ("enabled", "trigger", "actions")):
        automation.id = stored.id
        automation.update()


def _stored(name: str) -> Automation | None:
    with suppress(ValueError):
        return Automation.read(name=name)  # type: ignore[return-value]
    return None


def post(subject: str, lines: list[str]) -> bool:
    """Returns whether there is a webhook to post to."""
    try:
        webhook: Webhook = Webhook.load(_BLOCK)  # type: ignore[assignment]
    except ValueError:
        return False
    body = "\n".join(lines).replace("`", "'")
    cut = body if len(body) <= _LONGEST_BODY else body[:_LONGEST_BODY] + "..."
    deliver(webhook, subject, f"```\n{cut}\n```")
    return True


def deliver(webhook: Webhook, subject: str | None, body: str) -> None:
    """Discord takes only a few messages a second, and failures come in bursts."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception(_may_pass),
        wait=_pause,
        stop=tenacity.stop_after_attempt(_TRIES),
        reraise=True,
    )
    try:
        retrying(Webhook.notify, webhook, body, subject)
    except httpx.HTTPError as error:
        # httpx's message holds the URL, which is the secret.
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else type(error).__name__
        raise HopperError(f"The alert was not delivered ({status}). Check DISCORD_WEBHOOK_URL.") from None


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code == httpx.codes.TOO_MANY_REQUESTS or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    if isinstance(error, httpx.HTTPStatusError):
        with suppress(KeyError, ValueError):
            return min(abs(float(error.response.headers["Retry-After"])), _LONGEST_PAUSE_SECONDS)
    return 2.0 ** (state.attempt_number - 1)
