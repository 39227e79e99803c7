"""The registry: where each source lives, how often to poll it, and what it allows."""

import re
from datetime import timedelta
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hopper.core.errors import BadInput, UsageError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.registry_files import all_files
from hopper.core.settings import Settings
from hopper.files.decoding import parse_yaml, read_text
from hopper.files.documents import Document
from hopper.files.validation import Misfit, Place, blame, line_of, parse_own_yaml
from hopper.sourcekit.site_definition import SITE, Definition

Interval = Annotated[str, Meta(pattern=r"^\d+[smhd]$")]
Positive = Annotated[float, Meta(gt=0)]
Period = Literal["hour", "day", "month"]
Tier = Literal["active", "interim", "dormant"]
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days"}
WAYBACK = "wayback"
CONTACT = "HOPPER_CONTACT"
#: The names of flows, stages and the ledger's own sources.
_RESERVED = frozenset(
    {"all", "bills", "build", "feeds", "files", "members", "money", "pipeline", "poll", "probe", "promote", "prune"}
    | {"refresh", "legacy", "repair", "retry", "watchdog"}
)


class Service(Struct, frozen=True, forbid_unknown_fields=True):
    """One host of a source."""

    base_url: Annotated[str, Meta(pattern=r"^https?://[^/]")]
    #: The setting that holds the key, and the header or query parameter that carries it.
    key_setting: str | None = None
    key_header: str | None = None
    key_param: str | None = None
    key_signup_url: str | None = None
    #: Overrides the source's.
    rate_limit_rps: Positive | None = None
    concurrency: Annotated[int, Meta(ge=1, le=32)] = 2
    quotas: dict[Period, Annotated[int, Meta(ge=0)]] = {}
    #: A 429 whose body holds this means that the quota is spent, not that a request came too soon.
    quota_spent_text: str | None = None
    #: How long to wait after any other 429 that has no Retry-After.
    throttled_seconds: float = 0
    timeout_seconds: Positive = 60
    attempts: Annotated[int, Meta(ge=1)] = 4
    backoff_seconds: float = 1
    max_retry_after_seconds: float = 120
    #: Its requests are links that a vendor gave, to any public host. Each host gets one at a time.
    follows_links: bool = False
    #: Follow links to these hosts alone, public or not.
    only_hosts: tuple[str, ...] = ()
    #: A site made for people: robots.txt is obeyed, a block page ends the run, and other hosts are guarded as links.
    scraped: bool = False


class Feed(Struct, frozen=True, forbid_unknown_fields=True):
    """An RSS or Atom feed whose items name bills."""

    jurisdiction: str
    #: Under the service's base URL.
    path: str
    service: str = "site"
    #: Where an item names its bills, and how. The groups are `type`, `number` and, if it has one, `congress`.
    bill_in: Literal["title", "link", "id", "description"] = "title"
    bill_pattern: str = r"^(?P<type>[A-Z]+) ?(?P<number>\d+)\b"

    def __post_init__(self) -> None:
        if self.jurisdiction not in JURISDICTIONS:
            raise ValueError(f"{self.jurisdiction!r} is not a lower-case postal code, or us")
        try:
            groups = re.compile(self.bill_pattern).groupindex
        except re.error as error:
            raise ValueError(f"bill_pattern is no regular expression ({error})") from None
        if not {"type", "number"} <= groups.keys():
            raise ValueError("bill_pattern needs the groups (?P<type>...) and (?P<number>...)")


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    type: Literal["api", "bulk", "rss", "scrape"]
    change_detection: Literal["watermark", "rss", "hash", "head"]
    credit: str
    services: dict[str, Service]
    #: The lowest number wins a merge, and spends a shared quota first.
    priority: int = 100
    poll_interval_active: Interval = "1h"
    poll_interval_interim: Interval = "1d"
    poll_interval_dormant: Interval = "7d"
    rate_limit_rps: Positive = 1
    js_required: bool = False
    #: The names of its settings, other than keys, so that a misspelt one is told.
    settings: tuple[str, ...] = ()
    feeds: dict[str, Feed] = {}
    #: With this, the entry alone defines a source.
    bills: Definition | None = None
    #: One that is off runs only when it is named.
    enabled: bool = True

    def __post_init__(self) -> None:
        for name, feed in self.feeds.items():
            if feed.service not in self.services:
                raise ValueError(f"the feed {name} needs a service named {feed.service}")
        if self.bills and SITE not in self.services:
            raise Misfit(f"an entry with `bills` needs a service named {SITE}", "services")
        if self.bills and self.change_detection not in ("hash", "head"):
            raise Misfit("an entry with `bills` finds changes by hash or by head", "change_detection")

    def poll_interval(self, tier: Tier) -> timedelta:
        interval: str = getattr(self, f"poll_interval_{tier}")
        return timedelta(**{_UNITS[interval[-1]]: int(interval[:-1])})

    def has_key(self, service: str, settings: Settings) -> bool:
        """A scraped site is also owed a contact."""
        wanted = self.services[service]
        if wanted.scraped and not settings.variable(CONTACT):
            return False
        return wanted.key_setting is None or settings.key(wanted.key_setting) is not None

    def missing_key(self, service: str) -> str:
        wanted = self.services[service]
        if wanted.scraped:
            names = " or ".join(filter(None, [CONTACT, wanted.key_setting]))
            return f"{names} is not set. Put an email address or a URL in {CONTACT}, so that the site can reach you."
        where = f"Get a free key at {wanted.key_signup_url} and put" if wanted.key_signup_url else "Put"
        return f"{wanted.key_setting} is not set. {where} it in the environment or in .env."


def _plain(value: Any) -> Any:
    """With every key a text, since YAML reads `2011:` as a number."""
    if isinstance(value, dict):
        return {str(key): _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list) else value


def _overlay(base: Any, change: Any, place: Place = ()) -> Any:
    """A selector is replaced whole, and null takes a layout or a field away."""
    in_layouts = place[1:3] == ("bills", "layouts")
    if not (isinstance(base, dict) and isinstance(change, dict)) or (in_layouts and len(place) == 5):
        return change
    merged = base | {name: _overlay(base.get(name), value, (*place, name)) for name, value in change.items()}
    return {name: value for name, value in merged.items() if value is not None or not in_layouts}


def load_registry(settings: Settings) -> dict[str, Entry]:
    """The shipped entries, with the file in `HOPPER_SOURCES` laid over them field by field."""
    where = f"HOPPER_SOURCES ({settings.hopper_sources})"
    try:
        text = read_text(Document.at(settings.hopper_sources)) if settings.hopper_sources else ""
        return dict(_registry(all_files(), text))
    except OSError as error:
        raise UsageError(f"{where}: {error.strerror}. Correct the path.") from None
    except BadInput as error:
        raise UsageError(f"{where}: {error}. Correct the file.") from None
    except Misfit as wrong:
        at = f"{where}, line {line_of(text, wrong.place)}, {'.'.join(map(str, wrong.place))}"
        page = "sources/defined" if "bills" in wrong.place else "settings"
        raise UsageError(f"{at}: {wrong}. See docs/{page}.md.") from None


@cache
def shipped_entries(files: tuple[Path, ...]) -> dict[str, Any]:
    return {name: entry for file in files for name, entry in _plain(parse_yaml(file.read_text("utf-8"))).items()}


@lru_cache(maxsize=4)
def _registry(files: tuple[Path, ...], text: str) -> dict[str, Entry]:
    shipped = shipped_entries(files)
    if not isinstance(own := parse_own_yaml(text) or {}, dict):
        raise BadInput("it must map source names to their entries")
    try:
        entries = _overlay(shipped, _plain(own))
    except RecursionError:
        raise BadInput("an alias stands for something that holds it") from None
    registry = {name: _entry(name, entry, shipped) for name, entry in entries.items()}
    wayback = registry[WAYBACK].services
    return {name: _as_scraped(entry, wayback) if entry.bills else entry for name, entry in registry.items()}


def _entry(name: str, given: Any, shipped: dict[str, Any]) -> Entry:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise Misfit("that is no source name; use lower-case letters, digits and _", name)
    if fault := blame(given, Entry):
        raise Misfit(fault[1], name, *fault[0])
    entry = msgspec.convert(given, Entry, strict=False)
    if entry.bills and (name in _RESERVED or "bills" not in shipped.get(name, given)):
        raise Misfit("Hopper uses that name itself; choose another", name)
    if not (entry.bills or entry.enabled):
        raise Misfit("only an entry with `bills` can be switched off", name, "enabled")
    if not (entry.bills or entry.feeds or name in shipped):
        raise Misfit("a new entry needs `bills` or `feeds`", name)
    return entry


def _as_scraped(entry: Entry, wayback: dict[str, Service]) -> Entry:
    """No entry can opt out of politeness. Each may use the Wayback Machine."""
    own = {name: replace(service, scraped=True, concurrency=1) for name, service in entry.services.items()}
    return replace(entry, services=own | wayback)
