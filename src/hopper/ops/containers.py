"""Where runs in containers go, so that they can reach Prefect and the database."""

import sys
from dataclasses import dataclass
from urllib.parse import urlsplit

from psycopg.conninfo import conninfo_to_dict

from hopper.core.errors import UsageError
from hopper.core.settings import Settings
from hopper.db.connection import database_url

#: Docker's name for the machine's own network, loopback included. Only Linux has it.
HOST = "host"


@dataclass(frozen=True)
class Docker:
    """Each run starts in a container of this image."""

    image: str
    network: str | None = None
    volume: str = "hopper-data"


def choose_docker(settings: Settings, image: str | None, network: str | None) -> Docker | None:
    from hopper.ops.prefect_setup import operators_url

    if not image:
        if network:
            raise UsageError("--network goes with --docker. Add --docker IMAGE, or leave it out.")
        return None
    database = conninfo_to_dict(database_url(settings)).get("host") if settings.database_url else None
    local = {"DATABASE_URL": str(database or "")}
    # Elsewhere, Docker Desktop carries a container's calls to the machine's loopback, and Prefect knows how to ask.
    if is_linux := sys.platform == "linux":
        local["PREFECT_API_URL"] = urlsplit(operators_url(settings) or "").hostname or ""
    unreachable = [name for name, host in local.items() if _is_local(host)]
    if not unreachable:
        return Docker(image, network)
    if is_linux and network in (None, HOST):
        return Docker(image, HOST)
    raise UsageError(
        f"Containers {f'on the network {network} ' if network else ''}cannot reach this machine's loopback. "
        f"Set {' and '.join(unreachable)} to what they can reach{', or leave --network out' if is_linux else ''}."
    )


def _is_local(host: str) -> bool:
    return host in ("", "localhost", "::1") or host.startswith(("127.", "/"))
