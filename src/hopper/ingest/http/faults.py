"""Which faults may pass, which end a request, and which end a whole batch."""

import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from threading import Lock

import httpx

from hopper.core.errors import FetchError, QuotaSpent, ServiceDown
from hopper.core.redaction import one_line
from hopper.ingest.http.requests import is_link, is_own
from hopper.sourcekit.registry import Entry, Service
from hopper.sourcekit.steps import Answer

# A fault can be tied to one record, so a few in a row are no outage.
_FAILURES_IN_AN_OUTAGE = 20
RETRIED_STATUSES = frozenset({408, 425, 429})
TRY_AGAIN = "Run it again later; it goes on from where it stopped."


class Brief(Exception):
    """A fault that may pass."""

    def __init__(self, cause: str, status: int | None = None, wait: float = 0) -> None:
        super().__init__(cause)
        self.status, self.wait = status, wait


class Unreachable(Brief):
    """A fault of the whole host, whatever was asked for."""


class Breaker:
    """Tells, within one batch, when a service is not worth asking again. The next batch tries anew."""

    def __init__(self, entry: Entry) -> None:
        self.tripped: dict[str, ServiceDown | QuotaSpent] = {}
        self._entry = entry
        self._failures_in_a_row: Counter[str] = Counter()
        self._lock = Lock()

    def note(self, service: str, answer: Answer) -> None:
        if self._entry.services[service].follows_links:
            return  # One site's outage says nothing of the next link's.
        with self._lock:
            if isinstance(answer, ServiceDown | QuotaSpent):
                self.tripped.setdefault(service, answer)
            elif isinstance(answer, FetchError) and (answer.transient or answer.status == 403):
                self._failures_in_a_row[service] += 1
                if self._failures_in_a_row[service] == _FAILURES_IN_AN_OUTAGE:
                    host = httpx.URL(self._entry.services[service].base_url).netloc.decode()
                    message = f"{host} failed {_FAILURES_IN_AN_OUTAGE} requests in a row. {TRY_AGAIN}"
                    self.tripped.setdefault(service, ServiceDown(message, answer.status, answer.transient))
            else:
                self._failures_in_a_row[service] = 0


def untrusted(service: Service, url: httpx.URL, error: Exception) -> FetchError:
    """Waiting mends no certificate, and checking is never switched off."""
    message = f"The certificate of {url.host} cannot be verified ({error}). Add its issuer to SSL_CERT_FILE."
    return (FetchError if is_link(service, url) else ServiceDown)(one_line(message))


def is_drained(service: Service, headers: Mapping[str, str]) -> bool:
    """Whether a quota has run out. A limit below every quota is that of a shorter time, such as a minute."""
    if not service.quotas or headers.get("x-ratelimit-remaining") != "0":
        return False
    limit = headers.get("x-ratelimit-limit", "")
    return not (limit.isdecimal() and int(limit) < min(service.quotas.values()))


def refusal(service: Service, url: str, reply: httpx.Response, body: str) -> Exception:
    status, asked = reply.status_code, _retry_after(reply)
    said = "" if "<html" in body[:500].lower() or not body.strip() else f" ({one_line(body, 200)})"
    if status == 429:
        too_long = (asked or 0) > service.max_retry_after_seconds
        says_so = service.quota_spent_text and service.quota_spent_text in body
        if too_long or says_so or is_drained(service, reply.headers):
            return QuotaSpent(f"{reply.url.host} says that the quota is spent{said}. {TRY_AGAIN}")
        return Brief("HTTP 429, too many requests", status, service.throttled_seconds if asked is None else asked)
    if status >= 500 or status in RETRIED_STATUSES:
        return Brief(f"HTTP {status}{said}", status, min(asked or 0, service.max_retry_after_seconds))
    if status in (401, 403) and service.key_setting and is_own(service, reply.url):
        return ServiceDown(f"{reply.url.host} refused the key (HTTP {status}). Check {service.key_setting}.", status)
    if service.scraped:
        return FetchError(f"{url}: HTTP {status}{said}. Check the entry's addresses.", status)
    if service.follows_links:
        return FetchError(f"the site answered HTTP {status}", status)
    return FetchError(f"{url}: HTTP {status}{said}. Check the scope asked for, and the registry's base_url.", status)


def _retry_after(reply: httpx.Response) -> float | None:
    header = reply.headers.get("retry-after", "").strip()
    if header.isdigit():
        return float(header)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(header).timestamp() - time.time())
    return None
