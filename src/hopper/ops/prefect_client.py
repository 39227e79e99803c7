"""The little of Prefect's REST API that is needed outside the flows. Prefect's own client takes seconds to import."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Any

import httpx
import tenacity

from hopper.core import clock
from hopper.core.errors import HopperError, Refused
from hopper.core.redaction import one_line, redact
from hopper.core.settings import Settings
from hopper.ops import prefect_setup

_TAG = "console"
#: In the ledger's words. A run in any other state has not ended.
_ENDINGS = {"COMPLETED": "ok", "FAILED": "failed", "CRASHED": "failed", "CANCELLED": "cancelled"}
# A kept connection can be closed by the server just as the next request sets out.
_client = cache(lambda: httpx.Client(timeout=20, headers={"Connection": "close"}))
# Prefect answers 503, having done nothing, whenever its SQLite file is locked.
_patiently = tenacity.Retrying(
    retry=tenacity.retry_if_result(lambda reply: reply.status_code == 503),
    wait=tenacity.wait_random_exponential(0.1, 1),
    stop=tenacity.stop_after_delay(15),
    retry_error_callback=lambda state: state.outcome and state.outcome.result(),
)


class PrefectUnavailable(HopperError):
    pass


@dataclass
class FlowRun:
    id: str
    #: By Hopper's clock.
    asked_at: datetime
    #: Queued, running, or how it ended.
    status: str
    message: str

    @property
    def active(self) -> bool:
        return self.status in ("queued", "running")


def _flow_run(found: dict[str, Any]) -> FlowRun:
    state = found["state"]
    age = datetime.now(UTC) - datetime.fromisoformat(found["expected_start_time"])
    status = _ENDINGS.get(state["type"], "queued" if state["type"] == "SCHEDULED" else "running")
    return FlowRun(found["id"], clock.now() - age, status, one_line(state.get("message") or ""))


class Prefect:
    def __init__(self, url: str | None, login: str | None, page: str | None = None) -> None:
        self._url = url
        user, _, password = (login or "").partition(":")
        self._auth = (user, password) if login else None
        self.page = (page or (url or "").removesuffix("/api")).rstrip("/")

    @classmethod
    def of(cls, settings: Settings) -> "Prefect":
        return cls(
            prefect_setup.server_url(settings), prefect_setup.login(settings), settings.variable("PREFECT_UI_URL")
        )

    def _call(self, method: str, path: str, body: Any = None) -> Any:
        """None is a thing that does not exist, or a reply with no content."""
        if not self._url:
            raise PrefectUnavailable("Prefect is not running. Start it with `hopper up`, or set PREFECT_API_URL.")
        try:
            reply = _patiently(_client().request, method, self._url + path, json=body, auth=self._auth)
            if reply.status_code in (401, 403):
                raise self._fault(f"refuses the login (HTTP {reply.status_code}). Check PREFECT_API_AUTH_STRING.")
            if reply.status_code == 204 or (method, reply.status_code) == ("GET", 404):
                return None
            return reply.raise_for_status().json()
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            cause = f"HTTP {error.response.status_code}" if isinstance(error, httpx.HTTPStatusError) else error
            raise self._fault(f"failed ({cause}). Start it, or correct PREFECT_API_URL.") from None

    def _fault(self, what: str) -> PrefectUnavailable:
        return PrefectUnavailable(one_line(f"The Prefect server at {self._url} {what}"))

    def check(self) -> None:
        # Its health route answers anyone, and so says nothing of the login.
        if not self._call("GET", "/admin/version"):
            raise self._fault("has no such API. Correct PREFECT_API_URL, which ends in /api.")

    def cancel(self, run_id: str, why: str) -> None:
        if (self._call("GET", f"/flow_runs/{run_id}") or {}).get("state_type") in ("PENDING", "RUNNING"):
            self._call("POST", f"/flow_runs/{run_id}/set_state", {"state": {"type": "CANCELLED", "message": why}})

    def start(self, deployment: str, name: str, parameters: dict[str, Any]) -> None:
        if not (found := self._call("GET", f"/deployments/name/{deployment}")):
            raise Refused(f"Prefect has no deployment {deployment}. Run `hopper register`.")
        run = {"name": name, "tags": [_TAG], "parameters": parameters}
        self._call("POST", f"/deployments/{found['id']}/create_flow_run", run)

    def latest_runs(self) -> dict[str, FlowRun]:
        """The last run that the console started under each name."""
        asked = {"flow_runs": {"tags": {"all_": [_TAG]}}, "sort": "EXPECTED_START_TIME_DESC", "limit": 100}
        return {run["name"]: _flow_run(run) for run in reversed(self._call("POST", "/flow_runs/filter", asked))}

    def page_of(self, run_id: str) -> str:
        return redact(f"{self.page}/runs/flow-run/{run_id}")

    def progress(self, run_id: str) -> tuple[str, float | None]:
        """What the run last reported, and its percentage, which is None while the total is not known."""
        bars = {"flow_run_id": {"any_": [run_id]}, "type": {"any_": ["progress"]}}
        for bar in self._call("POST", "/artifacts/filter", {"artifacts": bars, "sort": "UPDATED_DESC", "limit": 1}):
            return bar["description"] or "", bar["data"] or None
        return "", None

    def variable(self, name: str) -> Any:
        return (self._call("GET", f"/variables/name/{name}") or {}).get("value")

    def set_variable(self, name: str, content: Any) -> None:
        if self._call("GET", f"/variables/name/{name}"):
            self._call("PATCH", f"/variables/name/{name}", {"value": content})
        else:
            self._call("POST", "/variables/", {"name": name, "value": content})
