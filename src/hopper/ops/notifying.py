"""Sends one message to one address, through Apprise. No error and no log line holds the address."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import httpx
import tenacity
from apprise import Apprise, AppriseAsset, NotifyBase, NotifyFormat
from apprise.plugins.email import NotifyEmail

from hopper.core import redaction
from hopper.core.errors import HopperError, UsageError
from hopper.core.settings import split_urls

_LONGEST_URL = 2000
#: Discord refuses a message of over 2,000 characters outright.
_LONGEST_IN_WEBHOOK = 2000
#: Apprise's own figure would cut a busy day's digest in two.
_LONGEST_MAIL = 1_000_000
_LONGEST_PAUSE_SECONDS = 60
_ASSET = AppriseAsset(app_id="Hopper", app_desc="Hopper", app_url="", image_url_mask="", image_url_logo="")
_EXAMPLES = "Give a webhook's address, or one such as mailtos://user:password@smtp.example.org?to=desk@example.org."
# Its lines name hosts, users and recipients, and would reach the logs of Prefect's runs.
logging.getLogger("apprise").propagate = False


class NotDelivered(HopperError):
    def __init__(self, cause: object, may_pass: bool = False, pause: float | None = None) -> None:
        super().__init__(f"not delivered ({cause})")
        self.may_pass, self.pause = may_pass, pause


class Address:
    """An Apprise URL. Any other web address is posted to as Discord's webhooks are, which most chat servers copy."""

    def __init__(self, url: str, as_discord: bool = False) -> None:
        redaction.hide(url := url.strip())
        self._url = url
        if len(url) > _LONGEST_URL or not url.isprintable():
            raise UsageError(f"That is no address. {_EXAMPLES}")
        self._plugin: NotifyBase | None = None if as_discord else Apprise.instantiate(url, _ASSET)
        if self._plugin is None and not re.fullmatch(r"https?://[^\s/]\S*", url):
            raise UsageError(f"Apprise cannot use that address. {_EXAMPLES}")

    @property
    def service(self) -> str:
        return "Webhook" if self._plugin is None else str(self._plugin.service_name)

    @property
    def recipients(self) -> int:
        """Each is sent its own copy."""
        return 1 if self._plugin is None else len(self._plugin)

    @property
    def takes_markdown(self) -> bool:
        """Apprise would escape plain text for such a service, links and all."""
        return self._plugin is not None and self._plugin.resolve_format(NotifyFormat.TEXT) == NotifyFormat.MARKDOWN

    def room(self, title: str) -> int:
        """For a body under that title, with some to spare for what a service escapes."""
        if isinstance(self._plugin, NotifyEmail):
            return _LONGEST_MAIL
        longest = _LONGEST_IN_WEBHOOK if self._plugin is None else self._plugin.body_maxlen
        return int(longest * 0.95) - len(title)

    def send(self, title: str, body: str, tries: int = 1) -> None:
        patiently(lambda: (self._post if self._plugin is None else self._notify)(title, body), tries)

    def _post(self, title: str, body: str) -> None:
        # Apprise's own Discord can neither stop mentions nor be pointed at another host.
        message = {"content": f"**{title}**\n{body}", "allowed_mentions": {"parse": []}}
        httpx.post(self._url, json=message, timeout=30).raise_for_status()

    def _notify(self, title: str, body: str) -> None:
        written_as = NotifyFormat.MARKDOWN if self.takes_markdown else NotifyFormat.TEXT
        result: Any = Apprise(self._plugin, _ASSET).notify(body, title, body_format=written_as)
        if not result:
            status = re.search(r"error=(\d{3})\b", " ".join(entry.message for entry in result.logs()))
            raise NotDelivered(
                status[1] if status else "refused, or no answer", not status or _may_pass(int(status[1]))
            )


def operators_addresses(listed: str) -> list[Address]:
    """Those of HOPPER_NOTIFY_URLS."""
    try:
        return [Address(url) for url in split_urls(listed)]
    except UsageError as error:
        raise UsageError(f"HOPPER_NOTIFY_URLS: {error}") from None


def patiently(send: Callable[[], object], tries: int) -> None:
    """Chat servers take only a few messages a second, so a pause that one asks for is always taken."""
    tenacity.Retrying(
        retry=tenacity.retry_if_exception(lambda error: isinstance(error, NotDelivered) and error.may_pass),
        wait=lambda state: _asked_pause(state) or 2.0 ** (state.attempt_number - 1),
        stop=lambda state: state.attempt_number >= (max(tries, 3) if _asked_pause(state) else tries),
        reraise=True,
    )(_once, send)


def _once(send: Callable[[], object]) -> None:
    """httpx's messages hold the URL, which is the secret."""
    try:
        send()
    except httpx.HTTPStatusError as error:
        status, pause = error.response.status_code, None
        with suppress(KeyError, ValueError):
            pause = min(abs(float(error.response.headers["Retry-After"])), _LONGEST_PAUSE_SECONDS)
        raise NotDelivered(status, _may_pass(status), pause) from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise NotDelivered(type(error).__name__, isinstance(error, httpx.TransportError)) from None


def _may_pass(status: int) -> bool:
    return status == httpx.codes.TOO_MANY_REQUESTS or httpx.codes.is_server_error(status)


def _asked_pause(state: tenacity.RetryCallState) -> float | None:
    error = state.outcome.exception() if state.outcome else None
    return error.pause if isinstance(error, NotDelivered) else None
