"""The declaration from which a dataset's gate, promotion, checks and panel follow."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from hopper.core.findings import Finding
from hopper.db import views
from hopper.db.connection import Connection


@dataclass(frozen=True)
class Output:
    """One canonical table, of which a period's rows are made from that period's staged rows."""

    #: What one row is called in the counts.
    kind: str
    staging: str
    table: str
    key: tuple[str, ...]
    #: Creates the view `judged`: the staged rows of `{period}`, each with the `reason` to leave it out, or null.
    #: `{best}` is the ids of the row sets in the period's best format.
    judge: str
    #: Creates the table `wanted` from `judged`.
    wanted: str
    #: The column that says how many staged rows one row stands for.
    weight: str = "1"
    #: Which of the staged rows are its own.
    where: str = "true"


@dataclass(frozen=True, kw_only=True)
class Dataset:
    source: str
    #: The source's step that brings the rows themselves. The source is late when that step is.
    main_step: str
    #: The column that holds the period, and the period in which a calendar year is taken to lie.
    period: str
    period_of: Callable[[int], int] = int
    #: Gives whether any member can be linked, which is the gate, and a digest of those members.
    members: str
    #: Why the gate is closed.
    no_members: str
    #: Makes the temporary tables that the outputs of `{period}` share.
    prepare: str = ""
    outputs: tuple[Output, ...]
    #: A young period has so few rows that any amendment is a large share. Fewer than this may always go.
    fewest_held: int = 10
    #: The staging tables from which nothing is promoted.
    only_staged: tuple[str, ...] = ()
    #: What `members` and each `wanted` are given.
    parameters: Callable[[], dict[str, Any]] = dict
    #: A table that is made from all periods: what its rows are called, its name, and the statement for `wanted`.
    summary: tuple[str, str, str] | None = None
    mark_stale: Callable[[Connection], None] = views.mark_stale
    #: What to say after a promotion.
    warnings: Callable[[Connection], Iterable[str]] = lambda db: ()
    #: Is told whether any period waits to be promoted.
    checks: Callable[[Connection, bool], Iterable[Finding]] = lambda db, is_due: ()
    #: Gives the one row of figures on its panel.
    figures: str
    #: Whether its panel offers to score the legislators.
    feeds_scores: bool = False
