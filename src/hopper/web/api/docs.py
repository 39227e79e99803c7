"""The API's reference, as a page made from its OpenAPI document, with an example of each route."""

from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, FastAPI, Request, Response

from hopper.db.connection import Connection, rows
from hopper.queries.bills import list_bills
from hopper.queries.filters import BillFilter
from hopper.records.addresses import session_slug
from hopper.web.database import Db
from hopper.web.html import page

router = APIRouter(include_in_schema=False)

_IN_PATHS = {
    "bill_id": "A bill's `id`.",
    "other_id": "The other bill's `id`.",
    "state": "A postal code; `us` is Congress.",
    "session": "The session's name, or a year.",
    "number": "The bill's number, such as `hr3076`.",
    "position": "The version's place, from 1.",
    "slug": "A legislator's slug or id.",
    "committee_id": "The committee's `id`.",
    "vote_id": "A roll call's `id`.",
    "meeting_id": "A meeting's `id`.",
}
#: FastAPI's own replies to a bad parameter.
_IN_ERRORS = {
    "HTTPValidationError": {"detail": "One entry for each parameter that is unknown or of the wrong type."},
    "ValidationError": {
        "loc": "Where the parameter was, and then its name.",
        "msg": "What is wrong with it, in words.",
        "type": "The same, as a code.",
        "input": "What was sent.",
        "ctx": "The limit that it broke, if there is one.",
    },
}
#: For where nothing of the kind is held.
_STAND_INS = {
    "bill_id": 1, "other_id": 2, "state": "us", "session": "117", "number": "hr3076", "position": 1, "slug": 1,
    "committee_id": "us-HSAG", "organization_id": "C00000422", "vote_id": 1, "meeting_id": 1, "q": "housing",
}  # fmt: skip
_HELD = """
    SELECT b.id AS bill_id, b.jurisdiction AS state, b.session, b.identifier AS number, b.last_action_date AS day,
           (SELECT min(people_slug) FROM mv_legislator_profiles WHERE active AND level = 'federal') AS slug,
           (SELECT min(id) FROM committees) AS committee_id, (SELECT max(id) FROM roll_calls) AS vote_id,
           (SELECT max(id) FROM meetings) AS meeting_id, (SELECT min(bill_id) FROM bill_texts) AS text_bill_id,
           (SELECT organization_id FROM campaign_contributions LIMIT 1) AS organization_id,
           pair.bill_id AS sharing_id, pair.other_bill_id AS other_id
    FROM (SELECT) one
    LEFT JOIN (SELECT * FROM mv_bills_list ORDER BY coalesce(last_action_date, '0001-01-01') DESC, id DESC LIMIT 1) b
        ON true
    LEFT JOIN (SELECT * FROM bill_similarities LIMIT 1) pair ON true"""
#: What an example asks besides what its route requires.
_QUERIES = {
    "/api/bills": "state={state}&status=ENACTED,VETOED",
    "/api/legislators": "state={state}&active=true",
    "/api/moved": "state={state}&since={day}&until={day}",
    "/api/moved.csv": "state={state}&since={day}&until={day}",
    "/api/changes": "cursor=now",
    "/api/changes.atom": "state={state}&topic=housing",
    "/api/coverage": "state={state}",
    "/api/votes": "state={state}",
    "/api/committees": "state={state}",
    "/api/meetings": "state={state}",
    "/api/meetings.ics": "state={state}",
    "/api/contributions": "organization={organization_id}",
    "/api/organizations": "q=union",
    "/api/district-spending": "state=NY",
    "/api/families": "min_states=3",
}


def add_meanings(app: FastAPI) -> None:
    """Those that no model of ours can carry, for whoever reads the OpenAPI document."""
    plain = app.openapi

    def described() -> dict[str, Any]:
        document = plain()
        for parameter in (each for route in document["paths"].values() for each in _parameters(route)):
            if parameter["in"] == "path" and parameter["name"] in _IN_PATHS:
                parameter.setdefault("description", _IN_PATHS[parameter["name"]])
        for name, meanings in _IN_ERRORS.items():
            for field, schema in document["components"]["schemas"][name]["properties"].items():
                schema["description"] = meanings.get(field, "")
        return document

    app.openapi = described  # type: ignore[method-assign]


def _parameters(route: dict[str, Any]) -> list[dict[str, Any]]:
    return list(route.get("get", {}).get("parameters", ()))


def _examples(db: Connection, routes: dict[str, Any]) -> dict[str, str]:
    """They name what this database holds, so that they can be followed."""
    held = {name: found for name, found in rows(db, _HELD)[0].items() if found}
    values: dict[str, Any] = _STAND_INS | {"day": "2026-01-15"} | held
    values |= {"state_abbr": values["state"], "number": values["number"].replace(" ", "").lower()}
    examples = {}
    for path, route in routes.items():
        own = values | {"session": session_slug(values["session"])}
        if path.startswith("/api/organizations/"):
            own["committee_id"] = values["organization_id"]
        if path.startswith("/api/bills/{bill_id}/"):
            own["bill_id"] = values.get("text_bill_id" if "texts" in path else "sharing_id", values["bill_id"])
        if path.startswith("/api/families/"):
            own["bill_id"] = values.get("sharing_id", values["bill_id"])
        needed = {each["name"]: own[each["name"]] for each in _parameters(route) if each["required"]}
        in_query = urlencode({name: given for name, given in needed.items() if f"{{{name}}}" not in path})
        query = in_query or _QUERIES.get(path, "").format(**own)
        examples[path] = path.format(**{name: quote(str(given)) for name, given in needed.items()}) + (
            query and f"?{query}"
        )
    return examples


@router.get("/docs")
def reference(request: Request, db: Db) -> Response:
    document = request.app.openapi()
    routes = {path: route for path, route in document["paths"].items() if path.startswith("/api/")}
    reply = list_bills(db, BillFilter(), limit=1).model_dump_json(indent=2)
    shown = {"examples": _examples(db, routes), "reply": reply, "site": str(request.base_url).rstrip("/")}
    return page(request, "api.html", openapi=document, **shown)
