"""What is set up, and what is missing. It asks no vendor, so it costs no quota."""

import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hopper.analysis.scoring.model import open_model
from hopper.analysis.scoring.reader import Reader
from hopper.analysis.scoring.rubric import load_rubric
from hopper.core import disk, env_file
from hopper.core.errors import HopperError, UsageError
from hopper.core.postgres import find_client, find_programs
from hopper.core.settings import Settings
from hopper.db.connection import NoDatabase, connect, value
from hopper.ingest import browser
from hopper.ops import prefect_setup
from hopper.ops.prefect_client import Prefect
from hopper.sourcekit.registry import CONTACT, load_registry


class Item(NamedTuple):
    name: str
    #: `missing` is for what Hopper can do without, and `untried` for what is set, but only its use can prove.
    state: Literal["ok", "untried", "missing", "broken"]
    detail: str


def examine(settings: Settings) -> Iterator[Item]:
    yield _env_file()
    yield _home(settings)
    programs = find_programs()
    if programs:
        yield Item("PostgreSQL programs", "ok", str(programs))
    else:
        dumps = "" if find_client("pg_restore") else " and for reading dumps"
        yield Item("PostgreSQL programs", "missing", f"Needed for the private database{dumps}.")
    yield _database(settings)
    yield from _keys(settings)
    yield _prefect(settings)
    yield _ollama(settings)
    for name, is_set, without in (
        (
            "HOPPER_NOTIFY_URLS" if settings.hopper_notify_urls else "DISCORD_WEBHOOK_URL",
            settings.hopper_notify_urls or settings.discord_webhook_url,
            "or HOPPER_NOTIFY_URLS, failures alert nobody",
        ),
        ("HOPPER_HEARTBEAT_URL", settings.hopper_heartbeat_url, "nobody learns if Prefect itself stops"),
    ):
        untried = Item(name, "untried", "Set. Nothing was sent to it.")
        yield untried if is_set else Item(name, "missing", f"Without it, {without}.")


def _env_file() -> Item:
    path = env_file.PATH.absolute()
    if path.is_file():
        return Item(".env", "ok", str(path))
    if (saved_as := path.with_name(".env.txt")).exists():
        return Item(".env", "broken", f"{saved_as} is not read. Rename it to .env.")
    return Item(".env", "missing", f"There is none in {path.parent}, so only the environment is read.")


def _home(settings: Settings) -> Item:
    home = settings.hopper_home
    if not os.access(disk.nearest_folder(home), os.W_OK):
        return Item("HOPPER_HOME", "broken", f"Cannot write to {home}. Set HOPPER_HOME to a folder of your own.")
    if shortage := disk.shortage(home, disk.LOW_BYTES):
        return Item("HOPPER_HOME", "broken", shortage)
    return Item("HOPPER_HOME", "ok", f"{home}, {disk.free_bytes(home) / (1 << 30):,.0f} GB free")


def _database(settings: Settings) -> Item:
    try:
        with connect(settings) as db:
            schema = value(db, "SELECT max(number) FROM schema_migrations")
            whose = "DATABASE_URL" if settings.database_url else "private; `hopper url` says how to connect"
            version = db.info.server_version // 10_000
            return Item("database", "ok", f"PostgreSQL {version}, schema {schema} ({whose})")
    except NoDatabase:
        return Item("database", "missing", "There is none yet. `hopper run` makes it.")
    except HopperError as error:
        return Item("database", "broken", str(error))


def _keys(settings: Settings) -> Iterator[Item]:
    try:
        registry = load_registry(settings)
    except HopperError as error:
        yield Item("registry", "broken", str(error))
        return
    for source, entry in registry.items():
        for name, service in entry.services.items():
            if service.key_setting and entry.has_key(name, settings):
                yield Item(service.key_setting, "untried", f"Set. `hopper run {source}` tells if it is refused.")
            elif service.key_setting:
                yield Item(service.key_setting, "missing", entry.missing_key(name).partition(". ")[2])
    scraped = {name: entry for name, entry in registry.items() if entry.bills and entry.enabled}
    if scraped and not settings.variable(CONTACT):
        yield Item(CONTACT, "missing", f"Without an email address or URL here, {', '.join(scraped)} cannot run.")
    if any(entry.js_required for entry in scraped.values()) and (lack := browser.what_is_missing(settings)):
        yield Item("browser", "missing", lack)


def _ollama(settings: Settings) -> Item:
    try:
        rubric = load_rubric(settings)
        with open_model(settings) as model:
            Reader(model, rubric, settings.prism_score_max_parts)
    except UsageError as error:
        return Item("Ollama", "broken", str(error))
    except HopperError as error:
        return Item("Ollama", "missing", f"Needed only for scoring. {error}")
    return Item("Ollama", "ok", f"{model.name}, a context of {model.context:,} tokens, rubric {rubric.version}")


def _prefect(settings: Settings) -> Item:
    if not (url := prefect_setup.server_url(settings)):
        return Item("Prefect server", "missing", "Nothing is scheduled. Start it with `hopper up`.")
    try:
        Prefect.of(settings).check()
    except HopperError as error:
        return Item("Prefect server", "broken", str(error))
    return Item("Prefect server", "ok", url)
