"""Which cycle a bulk file is of. Most do not say, and a wrong answer would replace another cycle's rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hopper.files.documents import Document
from hopper.sourcekit.row_sets import Row, RowSet, Unusable
from hopper.sources.fec.tables import FIRST_CYCLE, cycle_of

_NAMED_FOR_CYCLE = re.compile(r"(?:cn|cm|ccl|(?:it)?pas2|(?:it)?oth|oppexp)[_-]?(?:20)?(\d\d)(?!\d)", re.IGNORECASE)
_DATES_PER_CHUNK = 200
#: Real master files lost up to 3% of their rows within a cycle, and 28% or more to another cycle's file.
MOST_MASTER_ROWS_LOST = 0.15


class Claim(NamedTuple):
    cycle: int
    #: By the FEC itself, and not by whoever renamed the file or typed `--cycle`.
    is_certain: bool


def claim(document: Document, download_name: str) -> Claim:
    """Never from the dates, which may fall before the cycle."""
    asked = int(document.hints.get("cycle", 0))
    for name in reversed(re.split(r"[/!]", document.name)[-3:]):
        if not (named := _NAMED_FOR_CYCLE.match(name)) or (cycle := 2000 + int(named[1])) % 2:
            continue
        cycle -= 100 * (cycle >= FIRST_CYCLE + 100)
        if re.match(rf"{download_name}\d\d(?: \(\d+\))?(?:\.|$)", name, re.IGNORECASE):
            return Claim(cycle, is_certain=True)
        if asked not in (0, cycle):
            raise Unusable(f"the name {name} says {cycle}, and --cycle {asked}", "Rename it, or correct --cycle.")
        return Claim(cycle, is_certain=False)
    if not asked:
        raise Unusable(
            "nothing in it or its name says which cycle it is", "Import it again with --cycle, such as 2024."
        )
    return Claim(asked, is_certain=False)


def doubting_dates(row_set: RowSet, chunks: Iterable[list[Row]]) -> Iterator[list[Row]]:
    """Passes the transactions on, and doubts the row set if most of them are dated outside its cycle."""
    cycles = Counter[int]()
    for rows in chunks:
        cycles.update(cycle_of(int(row[1][:4])) for row in rows[:: len(rows) // _DATES_PER_CHUNK + 1] if row[1])
        yield rows
    if cycles[row_set.period] < cycles.total() / 2:
        del cycles[row_set.period]
        row_set.doubt = f"its dates are of the {cycles.most_common(1)[0][0]} cycle, not of {row_set.period}"
