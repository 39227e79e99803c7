"""The only way from a stored answer to `prism_score`. It can be taken again whenever a verdict changes."""

from collections.abc import Sequence
from typing import NamedTuple

from hopper import sql
from hopper.analysis.scoring.agreement import fault_of, lean_of, repeats_title
from hopper.analysis.scoring.rubric import Rubric
from hopper.db import views
from hopper.db.connection import Connection, column

#: By whether the model passed its test.
_BY_TEST = {
    None: "the model has not been tested with this rubric",
    False: "the model failed its test with this rubric",
    True: None,
}
_OUTDATED = "a lean that it rested on has been withdrawn; run `hopper score legislators`"
_SQL = sql.statements("leans")


class StoredAnswer(NamedTuple):
    bill_id: int
    basis: str
    model_score: int | None
    leans: list[str]
    withheld: str | None
    passed: bool | None
    title: str
    summary: str | None
    published_score: int | None
    published_band: str | None

    @property
    def fault(self) -> str | None:
        """The answer's own, whatever its model's test says."""
        if self.withheld in _BY_TEST.values():
            return fault_of(self.basis, self.model_score, self.leans)
        return self.withheld

    @property
    def lean(self) -> int | None:
        """What a model that passed would have published."""
        return None if self.fault else lean_of(self.model_score, self.leans)


def stored_answers(db: Connection, bill_ids: Sequence[int]) -> list[StoredAnswer]:
    return [StoredAnswer(*row) for row in db.execute(_SQL["answers"], [list(bill_ids)])]


def publish(db: Connection, rubric: Rubric, bill_ids: Sequence[int]) -> None:
    """Call it under the promote lock, as a verdict is saved under it too: no score then goes by an outdated one."""
    judged, withdrawn = [], []
    for answer in stored_answers(db, bill_ids):
        score = answer.lean if answer.passed else None
        # A band that stands was named by the score's own rubric, which need not be this one.
        band = None if score is None else answer.published_band or rubric.band_of(score)
        has_summary = not repeats_title(answer.summary or "", answer.title)
        judged.append((answer.bill_id, answer.fault or _BY_TEST[answer.passed], score, band, has_summary))
        if score is None and answer.published_score is not None:
            withdrawn.append(answer.bill_id)
    if withdrawn:
        db.execute(_SQL["withdraw_from_signers"], {"bills": withdrawn, "why": _OUTDATED})
    if judged:
        db.execute(_SQL["publish"], list(map(list, zip(*judged, strict=True))))
        views.mark_stale(db, bill_ids)


def legislatures_to_rescore(db: Connection) -> list[str]:
    """Those with a member whose mean lean went with a withdrawn one."""
    return column(db, _SQL["legislatures_to_rescore"], [_OUTDATED])
