"""The few routes of Prefect's API that the console calls. No run moves unless a test moves it."""

import json
from base64 import b64encode
from datetime import UTC, datetime
from uuid import uuid4

from tests.fakes.server import Answer, FakeServer

AUTH_STRING = "admin:constructed-prefect-password"


class FakePrefect(FakeServer):
    def __init__(self):
        super().__init__()
        self.runs, self.artifacts, self.variables = [], [], {}

    def serve(self, hopper):
        hopper.env |= {"PREFECT_API_URL": f"{self.url}/api", "PREFECT_API_AUTH_STRING": AUTH_STRING}

    def answer(self, asked):
        if asked.headers["Authorization"] != f"Basic {b64encode(AUTH_STRING.encode()).decode()}":
            return Answer({"exception_message": "Unauthorized"}, 401)
        sent = json.loads(asked.body or "{}")
        match asked.path.removeprefix("/api/").split("/"):
            case ["deployments", "name", flow, name]:
                return {"id": f"{flow}:{name}"}
            case ["deployments", deployment, "create_flow_run"]:
                state = {"type": "SCHEDULED", "name": "Scheduled"}
                run = {"id": str(uuid4()), "expected_start_time": datetime.now(UTC).isoformat(), "state": state}
                self.runs.append(sent | run | {"deployment": deployment})
                return self.runs[-1]
            case ["flow_runs", "filter"]:
                return self.runs[::-1]
            case ["artifacts", "filter"]:
                return self.artifacts
            case ["variables", ""]:
                self.variables[sent["name"]] = sent["value"]
                return sent
            case ["variables", "name", name] if name in self.variables:
                self.variables[name] = sent.get("value", self.variables[name])
                return Answer(status=204) if sent else {"value": self.variables[name]}
        return Answer({"detail": "Not Found"}, 404)
