"""The OpenFEC API's two ways of paging, each used so that it cannot lose a row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hopper.core.errors import BadInput
from hopper.files.decoding import read_exact_json
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Request

API = "api"
#: More is refused.
_PER_PAGE = 100
_IDS_PER_LIST = 50
_Params = Mapping[str, str | int | Sequence[str]]


def _get(context: Context, path: str, params: _Params, names_people: bool = False) -> Json:
    request = Request(API, path, {**params, "per_page": _PER_PAGE}, names_people=names_people)
    reply: Json = read_exact_json(context.fetch(request).document())
    if not isinstance(reply["results"], list):
        raise BadInput("the reply has no list of results")
    return reply


def by_ids(context: Context, path: str, name: str, ids: Sequence[str], params: _Params) -> Iterator[Json]:
    """Numbered pages follow a sort that has ties, so a list of ids that needs a second page is halved instead."""
    waiting = [ids[start : start + _IDS_PER_LIST] for start in range(0, len(ids), _IDS_PER_LIST)]
    while waiting:
        asked = waiting.pop(0)
        results = _get(context, path, {**params, name: asked})["results"]
        if len(results) < _PER_PAGE:
            yield from results
        elif len(asked) == 1:
            raise BadInput(f"{path} gave a full page for {asked[0]} alone, so it seems to ignore {name}")
        else:
            waiting[:0] = [asked[: len(asked) // 2], asked[len(asked) // 2 :]]


def schedule(context: Context, path: str, date_field: str, params: _Params) -> Iterator[Json]:
    """Oldest first, since the default order skips rows after an undated one. Only an empty page is the end."""
    cursor: dict[str, str] = {}
    seen: set[str] = set()
    rows, counts = 0, []
    while (page := _get(context, path, {**params, "sort": date_field, **cursor}, names_people=True))["results"]:
        yield from page["results"]
        rows += len(page["results"])
        counts.append(_exact_count(page))
        # Never merged with the last one, whose date would stay in force.
        cursor = _cursor(page["pagination"]["last_indexes"] or {}, f"last_{date_field}")
        if "last_index" not in cursor or repr(cursor) in seen:
            raise BadInput(f"the pages of {path} do not move on")
        seen.add(repr(cursor))
    # An empty page that came too early would otherwise replace the whole with a part.
    if rows < (counted := min(counts, default=_exact_count(page))):
        raise BadInput(f"{path} counts {counted:,} rows, but its pages ended after {rows:,}")


def _exact_count(page: Json) -> int:
    paging = page.get("pagination") or {}
    return int(paging["count"]) if paging.get("is_count_exact") else 0


def _cursor(indexes: Mapping[str, Any], date_name: str) -> dict[str, str]:
    return {
        name: "true" if index is True else str(index)[:10] if name == date_name else str(index)
        for name, index in sorted(indexes.items())
        if index is not None and index is not False
    }
