"""Each score of a legislator, drawn against those of their peers, with what it counts and leaves out."""

from collections import Counter
from statistics import median
from typing import Any, NamedTuple

from hopper import sql
from hopper.db.connection import Connection, column, rows
from hopper.queries.money_periods import Period, name_dates
from hopper.queries.money_replies import Score
from hopper.queries.replies import Person
from hopper.queries.scores import scores_of

BINS = 30
#: In the order shown. A score beyond its range is drawn at the end.
_RANGES = {
    "ideology_score": (-2.5, 2.5),
    "vote_ideology_score": (-2.5, 2.5),
    "bipartisanship_score": (0, 1),
    "effectiveness_score": (0, 5),
    "donor_alignment_score": (-3, 3),
    "prism_score": (-100, 100),
}


#: For each score of bills: the counts that sum to the bills that it stands on.
_COUNTED = {
    "ideology_score": ("bills_shared",),
    "bipartisanship_score": ("bills_signed",),
    "effectiveness_score": ("bills_led",),
    "prism_score": ("scored_bills_led", "scored_bills_joined"),
}


class Spread(NamedTuple):
    """The scores of everyone compared, the member among them."""

    members: int
    median: float
    #: The height of each bin, from 0 to 1.
    heights: list[float]


class Tally(NamedTuple):
    """How the bills that a score counts come from those listed on the member's page."""

    listed: int
    counted: int
    #: By reason. The reason `rest` is the score's own, which only the scorer can apply.
    left_out: dict[str, int]


class Chart(NamedTuple):
    score: Score
    spread: Spread | None = None
    own_bin: int | None = None
    tally: Tally | None = None

    @property
    def gift_dates(self) -> str:
        return name_dates([Period(**period) for period in self.score.basis.get("periods", ())])


class ScoreCharts:
    """Reads each group of peers once."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self._spreads: dict[tuple[str | None, ...], Spread] = {}

    def of(self, person: Person) -> list[Chart]:
        """For the legislature in which the person last has scores."""
        if not (scores := scores_of(self._db, person.slug)):
            return []
        by_name = {score.name: score for score in scores if score.jurisdiction == scores[0].jurisdiction}
        signed = rows(self._db, sql.statements("site")["signed"], [[seat.id for seat in person.legislators]])
        return [self._chart(by_name[name], signed) for name in _RANGES if name in by_name]

    def _chart(self, score: Score, signed: list[dict[str, Any]]) -> Chart:
        if score.score is None:
            return Chart(score)
        group = {"jurisdiction": score.jurisdiction, "name": score.name}
        asked = group | {field: score.basis.get(field) for field in ("chamber", "party")}
        if (key := tuple(asked.values())) not in self._spreads:
            peers = column(self._db, sql.statements("money_reading")["peer_scores"], asked) or [score.score]
            bins = Counter(_bin(score.name, peer) for peer in peers)
            heights = [bins[index] / max(bins.values()) for index in range(BINS)]
            self._spreads[key] = Spread(len(peers), median(peers), heights)
        tally = _tally(score, signed) if score.name in _COUNTED else None
        return Chart(score, self._spreads[key], _bin(score.name, score.score), tally)


def _tally(score: Score, signed: list[dict[str, Any]]) -> Tally:
    reasons = Counter[str]()
    for group in signed:
        if group["is_led"] or score.name != "effectiveness_score":
            reasons[_why_left_out(score, group)] += group["bills"]
    listed, counted = reasons.total(), sum(score.counts.get(name, 0) for name in _COUNTED[score.name])
    if (rest := reasons.pop("rest", 0) - counted) < 0:
        return Tally(listed, counted, {})
    return Tally(listed, counted, dict(reasons.most_common()) | ({"rest": rest} if rest else {}))


def _why_left_out(score: Score, group: dict[str, Any]) -> str:
    if group["jurisdiction"] != score.jurisdiction:
        return "legislature"
    if group["is_withdrawn"]:
        return "withdrawn"
    if score.name == "prism_score":
        return "rest"
    if group["session"] not in score.basis["sessions"]:
        return "session"
    if score.name != "ideology_score" and not group["makes_law"]:
        return "resolution"
    if score.name == "effectiveness_score" and group["chamber"] not in (score.basis["chamber"], None):
        return "chamber"
    return "rest"


def _bin(name: str, score: float) -> int:
    low, high = _RANGES[name]
    return min(max(int(BINS * (score - low) / (high - low)), 0), BINS - 1)
