"""Alerts: a block that holds their addresses, and the automations that post to it."""

from contextlib import suppress
from datetime import timedelta
from functools import partial
from uuid import UUID

from prefect import get_client
from prefect.automations import Automation
from prefect.blocks.fields import SecretDict
from prefect.blocks.notifications import CustomWebhookNotificationBlock as Webhook
from prefect.blocks.notifications import SlackWebhook
from prefect.client.schemas.objects import StateType
from prefect.events.actions import ChangeFlowRunState, SendNotification
from prefect.events.schemas.automations import EventTrigger, Posture
from prefect.events.schemas.events import ResourceSpecification
from prefect.exceptions import ObjectNotFound
from prefect.logging import get_logger
from pydantic import SecretStr

from hopper.core.errors import HopperError
from hopper.core.inert_text import LOOKALIKES, inert
from hopper.core.settings import Settings, split_urls
from hopper.ops.notifying import NotDelivered, operators_addresses, patiently
from hopper.ops.registered import ALERT_BLOCK

#: Prefect has no block for Apprise as such. This one takes any of its URLs, or several, and every server has it.
AppriseUrls = SlackWebhook
_FAILURES = "hopper-failures"
_LOST_RUNS = "hopper-lost-runs"
_ALERTING_STATES = ("Failed", "Crashed", "TimedOut", "Refused")
# Discord refuses a message of over 2,000 characters outright.
_LONGEST_BODY = 1500
# Outside text is quoted as code, which it must not be able to close.
_CAUSE = f"""flow_run.state.message | default("", true) | replace("`", "'") | truncate({_LONGEST_BODY})"""
_INERT_CAUSE = _CAUSE + "".join(f" | replace({sign!r}, {like!r})" for sign, like in LOOKALIKES.items())
_SILENCE_BEFORE_LOST = timedelta(minutes=10)
_TRIES = 6


def register(settings: Settings) -> bool:
    """Returns whether failures will be posted. A webhook block that an operator made in the UI serves too."""
    _replace(_lost_runs())
    _save_block(settings)
    if block_id := _id_of(AppriseUrls):
        cause = "{{ " + _INERT_CAUSE + " }}"
    elif block_id := _id_of(Webhook):
        cause = "```\n{{ " + _CAUSE + " }}\n```"
    else:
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
                    body=cause + "\n{{ flow_run | ui_url }}",
                )
            ],
        )
    )
    return True


def _save_block(settings: Settings) -> None:
    if listed := settings.hopper_notify_urls:
        operators_addresses(listed.get_secret_value())
        AppriseUrls(url=SecretStr(" ".join(split_urls(listed.get_secret_value())))).save(ALERT_BLOCK, overwrite=True)
    elif url := settings.discord_webhook_url:
        # Prefect's own Discord block can neither stop mentions nor be pointed at another address.
        Webhook(
            name="discord",
            url="{{url}}",
            secrets=SecretDict({"url": url.get_secret_value()}),
            json_data={"content": "**{{subject}}**\n{{body}}", "allowed_mentions": {"parse": []}},
            headers=None,
            cookies=None,
        ).save(ALERT_BLOCK, overwrite=True)
        if _id_of(AppriseUrls):
            AppriseUrls.delete(ALERT_BLOCK)


def _id_of(kind: type[Webhook | AppriseUrls]) -> UUID | None:
    with suppress(ObjectNotFound), get_client(sync_client=True) as client:
        return client.read_block_document_by_name(ALERT_BLOCK, kind.get_block_type_slug()).id
    return None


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
    """Returns whether there is anywhere to post to."""
    if _id_of(AppriseUrls):
        body = _cut("\n".join(inert(line, _LONGEST_BODY) for line in lines))
        deliver(AppriseUrls.load(ALERT_BLOCK), subject, body)  # type: ignore[arg-type]
    elif _id_of(Webhook):
        body = _cut("\n".join(lines).replace("`", "'"))
        deliver(Webhook.load(ALERT_BLOCK), subject, f"```\n{body}\n```")  # type: ignore[arg-type]
    else:
        return False
    return True


def _cut(body: str) -> str:
    return body if len(body) <= _LONGEST_BODY else body[:_LONGEST_BODY] + "..."


def deliver(block: Webhook | AppriseUrls, subject: str | None, body: str) -> None:
    """It fails only if no address took it, or those that did would get it again with every try."""
    if isinstance(block, Webhook):
        setting, sends = "DISCORD_WEBHOOK_URL", [partial(patiently, partial(Webhook.notify, block, body, subject))]
    else:
        addresses = operators_addresses(block.url.get_secret_value())
        setting, sends = "HOPPER_NOTIFY_URLS", [partial(each.send, subject or "", body) for each in addresses]
    failures = []
    for number, send in enumerate(sends, 1):
        try:
            send(_TRIES)
        except NotDelivered as error:
            failures.append(error)
            if len(sends) > 1:
                get_logger("hopper").warning("Address %s of %s: %s.", number, setting, error)
    if len(failures) == len(sends):
        raise HopperError(f"The alert was {failures[0]}. Check {setting}.")
