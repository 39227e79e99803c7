"""What the map of the states and the chart of runs show."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from hopper import sql
from hopper.core.settings import Settings
from hopper.db.connection import Connection, rows
from hopper.pipeline.polling.freshness import late_jurisdictions
from hopper.web.console.coverage import Coverage, shares

RUNS_SHOWN = 40
_GRID = """
    ak .. .. .. .. .. .. .. .. .. me
    .. .. .. .. .. wi .. .. .. vt nh
    wa id mt nd mn il mi .. ny ma ..
    or nv wy sd ia in oh pa nj ct ri
    ca ut co ne mo ky wv va md de ..
    .. az nm ks ar tn nc sc dc .. us
    .. .. .. ok la ms al ga .. .. ..
    hi .. .. tx .. .. .. .. fl .. pr
"""
_CELLS = {
    code: (column, row)
    for row, line in enumerate(_GRID.strip().splitlines())
    for column, code in enumerate(line.split())
    if code != ".."
}


@dataclass
class Tile:
    code: str
    column: int
    row: int
    #: One of current, late, unpolled and empty.
    freshness: str
    last_poll_at: datetime | None
    bills: int
    shares: dict[str, float | None]


def tiles(db: Connection, settings: Settings, coverage: Coverage) -> list[Tile]:
    late = late_jurisdictions(db, settings)
    query = "SELECT jurisdiction, max(last_poll_at) FROM source_polls GROUP BY 1"
    polls: dict[str, datetime | None] = dict(db.execute(query).fetchall())
    found = []
    for code, (column, row) in sorted(_CELLS.items()):
        counts, polled = coverage.by_place[code], polls.get(code)
        freshness = "late" if code in late else "current" if polled else "unpolled" if counts["bills"] else "empty"
        found.append(Tile(code, column, row, freshness, polled, counts["bills"], shares(counts)))
    return found


def runs(db: Connection) -> dict[str, Any]:
    """Oldest first. A poll reads ten records and a first load a million, so heights are logarithmic, from 0 to 1."""
    found = rows(db, sql.statements("console")["recent_runs"], [RUNS_SHOWN])[::-1]
    decades = max([len(str(run["read"])) for run in found] + [2])
    return {
        "runs": [run | {"height": math.log10(max(run["read"], 1)) / decades} for run in found],
        "ticks": [(10**decade, decade / decades) for decade in range(1, decades + 1)],
        "slots": max(len(found), RUNS_SHOWN // 4),
    }
