"""Prefect's settings. It reads them once, on import, so they are put in place before that."""

import os
import secrets
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from hopper.core import redaction
from hopper.core.settings import Settings

#: `hopper env` sets it beside PREFECT_API_URL, which would otherwise be taken for a server of the operator's own.
OWN_URL = "HOPPER_OWN_PREFECT_URL"
ORIGINS = "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS"
#: As long as Prefect keeps their events.
_DAYS_OF_RUNS = 7


def stack_lock(settings: Settings) -> FileLock:
    """Held by `hopper up` for as long as it runs."""
    settings.hopper_home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(settings.hopper_home / "up.lock", blocking=False)


def stack_is_up(settings: Settings) -> bool:
    if not settings.hopper_home.exists():
        return False
    try:
        with stack_lock(settings):
            return False
    except Timeout:
        return True


def url_file(settings: Settings) -> Path:
    return settings.hopper_home / "prefect" / "api_url"


def login_file(settings: Settings) -> Path:
    return settings.hopper_home / "prefect" / "login"


def operators_url(settings: Settings) -> str | None:
    given = settings.variable("PREFECT_API_URL")
    return given.rstrip("/") if given and given != settings.variable(OWN_URL) else None


def _own_url(settings: Settings) -> str | None:
    return url_file(settings).read_text().strip() if url_file(settings).exists() and stack_is_up(settings) else None


def server_url(settings: Settings) -> str | None:
    """The operator's own server, or else the one that `hopper up` runs."""
    return operators_url(settings) or _own_url(settings)


def login(settings: Settings) -> str | None:
    """The `user:password` of that server, or of the next that Hopper starts."""
    given = settings.key("PREFECT_API_AUTH_STRING")
    if operators_url(settings) not in (None, _own_url(settings)):
        return given
    made = login_file(settings).read_text().strip() if login_file(settings).exists() else None
    redaction.hide(made)
    return settings.key("PREFECT_SERVER_API_AUTH_STRING") or made or given


def _prepare_home(settings: Settings) -> Path:
    """Prefect keeps its blocks there, beside the key that opens them."""
    settings.hopper_home.mkdir(mode=0o700, parents=True, exist_ok=True)
    (home := settings.hopper_home / "prefect").mkdir(exist_ok=True)
    home.chmod(0o700)
    with FileLock(home / "login.lock"):
        file = login_file(settings)
        if not (operators_url(settings) or (file.exists() and file.read_text().strip())):
            file.touch(mode=0o600)
            file.write_text(f"admin:{secrets.token_hex(16)}\n")
    return home


def environment(settings: Settings) -> dict[str, str]:
    """What Hopper sets, wherever the operator has not."""
    home = _prepare_home(settings)
    defaults = {
        "PREFECT_HOME": str(home),
        "PREFECT_RESULTS_LOCAL_STORAGE_PATH": str(home / "storage"),
        "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
        "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
        "DO_NOT_TRACK": "1",
        # The server removes old runs, with their logs and artifacts. Hopper's own ledger is the longer record.
        "PREFECT_SERVER_SERVICES_DB_VACUUM_ENABLED": "events,flow_runs",
        "PREFECT_SERVER_SERVICES_DB_VACUUM_RETENTION_PERIOD": f"P{_DAYS_OF_RUNS}D",
        "PREFECT_SERVER_DATABASE_TIMEOUT": "60",
        # While its SQLite file is busy the server turns requests away, and Prefect's five tries can all be lost.
        "PREFECT_CLIENT_MAX_RETRIES": "8",
        # A lease kept in memory is lost with its server, and its deployment would then never run again.
        "PREFECT_SERVER_CONCURRENCY_LEASE_STORAGE": "prefect.server.concurrency.lease_storage.filesystem",
        "PREFECT_FLOWS_HEARTBEAT_FREQUENCY": "60",
        # Prefect's default lets any web page call it. It takes no empty list, but no origin is spelt like this.
        ORIGINS: "none",
    }
    chosen = {name: settings.variable(name) or default for name, default in defaults.items()}
    chosen["PREFECT_HOME"] = str(Path(chosen["PREFECT_HOME"]).expanduser().absolute())
    url, secret = server_url(settings) or "", login(settings) or ""
    own = {} if operators_url(settings) else {"PREFECT_SERVER_API_AUTH_STRING": secret, OWN_URL: url}
    return chosen | own | {"PREFECT_API_URL": url} | ({"PREFECT_API_AUTH_STRING": secret} if secret else {})


@contextmanager
def configured(settings: Settings) -> Iterator[None]:
    """Prefect is imported and used inside. Its log stays off the terminal, and still reaches the UI.

    It works in Prefect's folder, as Prefect reads `.env` too, and fails on one that is not UTF-8.
    """
    os.environ.update(settings.set_variables() | environment(settings))
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    Path(os.environ["PREFECT_HOME"]).mkdir(parents=True, exist_ok=True)
    with chdir(settings.hopper_home / "prefect"):
        yield
