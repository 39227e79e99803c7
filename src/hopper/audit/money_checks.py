"""The checks on money. A dataset that has staged nothing has none."""

from collections.abc import Iterator
from typing import Any

from hopper.core.findings import Finding
from hopper.datasets.catalog import DATASETS
from hopper.db.connection import Connection, value
from hopper.promote.money import periods, staged_rows


def run_money_checks(db: Connection) -> Iterator[Finding]:
    if not (staged := periods(db)):
        return
    due = [period for period in staged if period["new_rows"] or period["new_members"]]
    waiting = (f"{p['source']} {p['period']} waits in staging. Run `hopper promote money`." for p in due)
    yield Finding.of("money is promoted", "warning", waiting)
    unaccounted = _unaccounted(db, [period for period in staged if period not in due])
    yield Finding.of("staged money is promoted or excluded", "error", unaccounted)
    for source in dict.fromkeys(period["source"] for period in staged):
        yield from DATASETS[source].checks(db, any(period["source"] == source for period in due))


def _unaccounted(db: Connection, promoted: list[dict[str, Any]]) -> Iterator[str]:
    for found in promoted:
        source, period, dataset = found["source"], found["period"], DATASETS[found["source"]]
        reasons = value(db, "SELECT left_out FROM money_promotions WHERE (source, period) = (%s, %s)", [source, period])
        for output in dataset.outputs:
            staged, excluded = staged_rows(db, dataset, output, period), sum(reasons[output.kind].values())
            query = f"SELECT coalesce(sum({output.weight}), 0) FROM {output.table} WHERE {dataset.period} = %s"
            if staged != (held := value(db, query, [period])) + excluded:
                yield (
                    f"{source} {period} has {staged:,} {output.kind}s staged, but {held:,} promoted and {excluded:,} "
                    "excluded. Run `hopper promote money --all-staging`."
                )
