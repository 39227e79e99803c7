"""ALISON's queries, its paging and its errors. It only fetches."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from string import Template
from typing import Any

from hopper.core.errors import BadInput, FetchError, ServiceDown
from hopper.core.redaction import one_line
from hopper.files.decoding import read_yaml
from hopper.files.documents import Document
from hopper.sourcekit.formats import MALFORMED, Json, describe
from hopper.sourcekit.paging import CountedList, Page
from hopper.sourcekit.steps import Context, Request

API = "api"
PAGE_SIZE = 5000
_BAD_QUERY = 400
#: The service states no limits, so being turned away is the only sign of having passed one.
_TURNED_AWAY = (401, 403, 429)
_NO_SUMMARY = "vote summary not found"
_NOT_A_FIELD = re.compile(r"\{.*\}|:\s*\w+")
_TRY_AGAIN = "Run it again later."


def changed_schema(cause: str) -> ServiceDown:
    return ServiceDown(
        f"ALISON's API seems to have changed: {one_line(cause, 300).rstrip('.')}. What is stored is kept. "
        "Upgrade Hopper, or see docs/sources/alison.md."
    )


def address(context: Context, what: str) -> str:
    """Every query goes to one URL, so a reply is stored under what it asked for."""
    return f"{context.entry.services[API].base_url.rstrip('/')}/graphql#{what}"


@cache
def _queries() -> dict[str, dict[str, str]]:
    return dict(read_yaml(Document.of("queries", files(__package__).joinpath("queries.yaml").read_bytes())))


def _call(root: str, **values: object) -> str:
    return f"{root}({Template(_queries()[root]['arguments']).substitute(values)})"


def _check_fields(root: str, rows: Iterable[Any]) -> None:
    """GraphQL gives every field that was asked for, if only as null."""
    asked = set(_NOT_A_FIELD.sub("", _queries()[root]["fields"]).split())
    for row in rows:
        if missing := asked.difference(row if isinstance(row, dict) else ()):
            raise changed_schema(f"a row of {root} lacks {', '.join(sorted(missing))}")


def _ask(context: Context, selection: str, attempt: int = 0) -> tuple[Any, list[Json]]:
    """The data, and the errors that concern one part of the query."""
    site = context.entry.services[API].base_url.rstrip("/")
    # No Authorization header: any is an invalid token.
    headers = {"Accept": "application/json", "Origin": site, "Referer": f"{site}/"}
    response = context.fetch(
        Request(
            API, "graphql", expect="any", allow=(_BAD_QUERY, *_TURNED_AWAY), headers=headers, attempt=attempt,
            json_body={"query": f"{{ {selection} }}", "variables": {}},
        )
    )  # fmt: skip
    if response.status in _TURNED_AWAY:
        raise ServiceDown(f"ALISON turned Hopper away (HTTP {response.status}). {_TRY_AGAIN}", response.status)
    try:
        reply = response.json()
    except BadInput:
        raise ServiceDown(f"ALISON did not answer with JSON; it may be down or blocking. {_TRY_AGAIN}") from None
    try:
        errors = reply.get("errors") or []
        if refusals := [str(error["message"]) for error in errors if not error.get("path")]:
            raise changed_schema(" ".join(refusals))
        return reply.get("data") if errors else reply["data"], errors
    except MALFORMED as error:
        raise changed_schema(describe(error)) from None


def _failed(errors: list[Json]) -> FetchError:
    return FetchError(one_line(f"ALISON failed at {errors[0]['path'][0]}: {errors[0].get('message')} {_TRY_AGAIN}"))


def listing(context: Context, root: str, **values: str) -> list[Json]:
    def read_page(offset: int, attempt: int) -> Page:
        call = _call(root, **values, limit=PAGE_SIZE, offset=offset)
        data, errors = _ask(context, f"{call} {{ count data {{ {_queries()[root]['fields']} }} }}", attempt)
        if errors:
            raise _failed(errors)
        try:
            rows, total = list(data[root]["data"]), int(data[root]["count"])
        except MALFORMED as error:
            raise changed_schema(f"in {root}, {describe(error)}") from None
        _check_fields(root, rows)
        return Page([(str(row["id"]), row) for row in rows], total)

    return CountedList("ALISON", " ".join(["of", root, *values.values()]), read_page).rows()


def vote_summaries(context: Context, session: str, calls: Sequence[tuple[str, int]]) -> dict[tuple[str, int], Json]:
    """By chamber and number, without those that the vendor has no record of."""
    root = "rollCallVotes"
    wanted = {f"{body}{number}": (body, number) for body, number in calls}
    while wanted:
        data, errors = _ask(
            context,
            " ".join(
                f"{alias}: {_call(root, session=session, body=body, number=number)} {{ {_queries()[root]['fields']} }}"
                for alias, (body, number) in wanted.items()
            ),
        )
        if not errors:
            summaries = {call: (data or {}).get(alias, {}) for alias, call in wanted.items()}
            _check_fields(root, summaries.values())
            return summaries
        # One missing roll call voids the answers to all the others, which must be asked for again.
        absent = {error["path"][0] for error in errors if _NO_SUMMARY in str(error.get("message")).lower()}
        if absent.isdisjoint(wanted):
            raise _failed(errors)
        wanted = {alias: call for alias, call in wanted.items() if alias not in absent}
    return {}
