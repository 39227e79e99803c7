"""Where the Prefect servers that Hopper starts keep their state: in the private cluster, or else in SQLite.

`hopper up` and the temporary server of `hopper run` share it, so that an edit made under one holds under the other.
"""

import os
import secrets
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
from filelock import FileLock
from psycopg.sql import SQL

from hopper.core.errors import HopperError
from hopper.core.redaction import hide, one_line
from hopper.core.settings import Settings
from hopper.db.cluster import Cluster
from hopper.db.connection import Connection, explain, open_url, value
from hopper.ops import launch

SETTING = "PREFECT_SERVER_DATABASE_CONNECTION_URL"
#: Of the database and of its role.
NAME = "hopper_prefect"
_UNFINISHED = f"{NAME}_new"
_OPERATORS_CHOICES = (SETTING, "PREFECT_API_DATABASE_CONNECTION_URL", "PREFECT_SERVER_DATABASE_DRIVER")


def _password_file(settings: Settings) -> Path:
    """In the cluster's folder, so that it goes with the cluster."""
    return settings.hopper_home / "postgres" / "prefect-password"


def is_in_cluster(settings: Settings) -> bool:
    """Once there, it stays even if DATABASE_URL is set later. Another store's old values would pass for edits."""
    return _password_file(settings).exists()


def server_variables(settings: Settings, prefect_home: Path) -> dict[str, str]:
    """For the server alone: workers and runs have no use for the password. The first call makes the database."""
    if any(map(settings.variable, _OPERATORS_CHOICES)) or (settings.database_url and not is_in_cluster(settings)):
        return {}
    try:
        return _in_cluster(settings, prefect_home)
    except psycopg.Error as error:
        raise explain(error, settings) from None


def _in_cluster(settings: Settings, prefect_home: Path) -> dict[str, str]:
    cluster_url = Cluster(settings.hopper_home).start()
    with FileLock(settings.hopper_home / "prefect" / "database.lock"), open_url(cluster_url) as db:
        exists = value(db, "SELECT true FROM pg_database WHERE datname = %s", [NAME])
        if not (exists or value(db, "SELECT true FROM pg_available_extensions WHERE name = 'pg_trgm'")):
            return {}
        file = _password_file(settings)
        password = (exists and file.exists() and file.read_text()) or _new_password(db)
        hide(password)
        server = f"postgresql+asyncpg://{NAME}:{password}@{db.info.host}:{db.info.port}"
        if not exists:
            _create(db, prefect_home, f"{server}/{_UNFINISHED}", f"{cluster_url.rpartition('/')[0]}/{_UNFINISHED}")
        if not file.exists() or file.read_text() != password:
            file.touch(mode=0o600)
            file.write_text(password)
            # A PREFECT_HOME of the operator's own may serve other work too.
            if prefect_home.is_relative_to(settings.hopper_home):
                _set_aside(prefect_home)
    return {SETTING: f"{server}/{NAME}"}


def at_present_port(settings: Settings, url: str) -> str:
    """Any URL but one that `server_variables` made comes back as it is."""
    if f"//{NAME}:" in url and is_in_cluster(settings) and (cluster := Cluster(settings.hopper_home).last_url()):
        return f"{url.partition('@')[0]}@{urlsplit(cluster).netloc.partition('@')[2]}/{NAME}"
    return url


def _new_password(db: Connection) -> str:
    verb = "ALTER" if value(db, "SELECT true FROM pg_roles WHERE rolname = %s", [NAME]) else "CREATE"
    db.execute(SQL(f"{verb} ROLE {NAME} LOGIN PASSWORD {{}}").format(password := secrets.token_hex(24)))
    return password


def _create(db: Connection, prefect_home: Path, as_owner: str, as_superuser: str) -> None:
    """Built under another name, so that an interrupted move is simply made again."""
    db.execute(f"DROP DATABASE IF EXISTS {_UNFINISHED} WITH (FORCE)")
    db.execute(f"CREATE DATABASE {_UNFINISHED} OWNER {NAME} TEMPLATE template0")
    # It holds secrets beside their key, and the cluster's other roles are handed to readers.
    db.execute(f"REVOKE ALL ON DATABASE {_UNFINISHED} FROM PUBLIC")
    if (old := prefect_home / "prefect.db").exists():
        moved = subprocess.run(
            launch.command("hopper.blocks.moving", str(old)),
            input=f"{as_owner} {as_superuser}",
            env=os.environ | {"PREFECT_HOME": str(prefect_home), "DO_NOT_TRACK": "1"},
            cwd=prefect_home,
            capture_output=True,
            text=True,
        )
        if moved.returncode:
            raise HopperError(
                f"Prefect's blocks and variables cannot be carried over from {old} "
                f"({one_line(moved.stdout or moved.stderr[-300:], 300)}). "
                "Nothing is lost. Try again, or move that file away to start without them."
            )
    # It tells Prefect that its block types are registered, which is true of another database.
    (prefect_home / "memo_store.toml").unlink(missing_ok=True)
    db.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [_UNFINISHED])
    db.execute(f"ALTER DATABASE {_UNFINISHED} RENAME TO {NAME}")


def _set_aside(prefect_home: Path) -> None:
    for file in prefect_home.glob("prefect.db*"):
        file.replace(file.with_name(f"moved-{file.name}"))
