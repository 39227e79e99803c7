"""Tests each legislature's bills against its procedure, and against second opinions.

What is found is usually a fault of the source, which no run can mend. So only `hopper check` makes these checks.
"""

from collections.abc import Iterator
from typing import NamedTuple

from hopper import sql
from hopper.core.findings import Finding
from hopper.core.phrases import counted
from hopper.db.connection import Connection, value

_SQL = sql.statements("outcome_checks")


class _Check(NamedTuple):
    name: str
    found: str
    #: Follows "12 bills".
    fault: str


_CHECKS = (
    _Check("laws and vetoes passed each chamber", _SQL["without_passage"], "with no line for a chamber's passage"),
    _Check("laws were passed before they were enacted", _SQL["out_of_order"], "dated as law before a passage"),
    _Check("each law number is given once", _SQL["numbered_alike"], "with the number of another law"),
    _Check("the executive acted in time", _SQL["left_with_the_executive"], "with no outcome long after being sent"),
    _Check("substitutes are held", _SQL["twin_not_held"], "whose substitute, and so whose outcome, is not held"),
    _Check("laws and vetoes have a line", _SQL["on_the_vendors_word"], "whose outcome only the vendor's status tells"),
    _Check(
        "outcomes agree with the vendor's status",
        _SQL["disputed"].format(part="status"),
        "whose history contradicts the vendor's status",
    ),
    _Check(
        "outcomes agree between sources",
        _SQL["disputed"].format(part="history"),
        "to which another source's history gives another outcome",
    ),
    _Check(
        "passages agree with roll calls",
        _SQL["passed_only_by_roll_call"],
        "with a roll call for a passage that the history lacks",
    ),
)


def run_outcome_checks(db: Connection) -> Iterator[Finding]:
    decided = value(db, _SQL["laws"])
    for check in _CHECKS:
        found = db.execute(_SQL["summary"].format(found=check.found)).fetchall()
        problems = [
            f"{code.upper()} has {counted(count, 'bill')} {check.fault}: {', '.join(some)}"
            + (f" and {count - len(some):,} more" if count > len(some) else "")
            + ". See `hopper trace`."
            for code, count, some in found
        ]
        total = sum(count for _, count, _ in found)
        figure = counted(total, "bill") if total else ""
        if check is _CHECKS[0] and decided:
            figure = f"{decided - total:,} of {decided:,}"
        yield Finding.of(check.name, "warning", problems, figure)
