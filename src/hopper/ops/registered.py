"""What `hopper up` asks a Prefect server as it starts. With nothing changed, it need not import Prefect at all."""

import hashlib
from collections.abc import Iterator
from importlib.metadata import version
from importlib.resources import files
from itertools import count
from pathlib import Path
from typing import Any

from hopper.core.settings import Settings
from hopper.ops.deployments import POOLS, project_file
from hopper.ops.prefect_client import Prefect
from hopper.ops.prefect_setup import login, server_url
from hopper.sources.catalog import load_sources

ALERT_BLOCK = "hopper-alerts"
#: The most that a Prefect server gives at once.
PAGE = 200
UNFINISHED = ("PENDING", "RUNNING", "CANCELLING")
_ALERT_SETTINGS = ("HOPPER_NOTIFY_URLS", "DISCORD_WEBHOOK_URL")


class Registration(Prefect):
    """What the server holds now, read when this is made."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(server_url(settings), login(settings))
        self.check()
        self._settings = settings
        self._file = settings.hopper_home / "prefect" / "registered"
        self._deployments = [
            found for found in self._every("deployments") if (found["entrypoint"] or "").startswith("hopper.")
        ]
        named = {"name": {"any_": [ALERT_BLOCK]}}
        self._alert_blocks = list(self._every("block_documents", block_documents=named))

    @property
    def posts_failures(self) -> bool:
        return bool(self._alert_blocks)

    def is_current(self) -> bool:
        return self._file.exists() and self._file.read_text() == self._digest()

    def remember(self) -> None:
        self._file.touch(mode=0o600)
        self._file.write_text(self._digest())

    def set_schedules(self, paused: bool) -> None:
        """Pauses or resumes Hopper's deployments. A schedule that an operator has switched off stays off."""
        for deployment in self._deployments:
            if deployment["schedules"] and deployment["paused"] != paused:
                self._call("POST", f"/deployments/{deployment['id']}/{'pause' if paused else 'resume'}_deployment")

    def has_unfinished_runs(self) -> bool:
        runs = {"state": {"type": {"any_": UNFINISHED}}, "deployment_id": {"is_null_": False}}
        return bool(self._call("POST", "/flow_runs/count", {"flow_runs": runs}))

    def _every(self, things: str, **filters: Any) -> Iterator[dict[str, Any]]:
        for offset in count(step=PAGE):
            yield from (page := self._call("POST", f"/{things}/filter", filters | {"offset": offset, "limit": PAGE}))
            if len(page) < PAGE:
                return

    def _digest(self) -> str:
        """Of all that registration reads, and of what it made, so that a thing which was deleted comes back."""
        sources = load_sources(self._settings).values()
        automations = (found for found in self._every("automations") if found["name"].startswith("hopper-"))
        described = (
            version("prefect"),
            project_file(sources),
            [(source.title, source.scopes, source.step_choices) for source in sources],
            list(map(self._settings.variable, _ALERT_SETTINGS)),
            sorted(found["id"] for found in self._deployments),
            sorted(found["id"] for found in self._every("work_pools") if found["name"] in POOLS),
            sorted((found["id"], found["enabled"]) for found in automations),
            sorted((found["id"], found["updated"]) for found in self._alert_blocks),
        )
        digest = hashlib.sha256(repr(described).encode())
        # The code itself, since a flow's form takes its defaults from anywhere.
        for package in ("hopper", "hopper.flows", "hopper.blocks"):
            for path in sorted(Path(str(files(package))).rglob("*.py")):
                digest.update(path.read_bytes())
        return digest.hexdigest()
