"""What the executive did with a bill, and what came of a veto.

Clerks enter these acts late and out of order, and often once in each chamber's journal. So they are weighed
together, and not one after another.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from hopper.legislatures import Legislature
from hopper.records import ActionType, Bill, Chamber, Status, Veto
from hopper.records.timeline.acts import WHOLE_VETOES, Act
from hopper.records.timeline.reading import Reading
from hopper.records.timeline.stages import STAGE
from hopper.records.timeline.stated import day_of_act
from hopper.records.timeline.steps import Step

_OF_A_LAW = (Act.SIGNED, Act.ENACTED, Act.CHAPTERED)
_ON_A_VETO = (Act.VETO_OVERRIDDEN, Act.VETO_SUSTAINED)
_STATES_ITS_DAY = frozenset({*WHOLE_VETOES, *_OF_A_LAW, Act.SENT_TO_EXECUTIVE, Act.ITEM_VETOED})


@dataclass(slots=True)
class Decision:
    #: VETOED or ENACTED, or None while there is neither.
    status: Status | None = None
    enacted_date: date | None = None
    veto: Veto | None = None
    veto_overridden: bool = False


class Desk:
    """The steps from presentment on, in the order of the history."""

    def __init__(
        self,
        facts: Legislature,
        bill: Bill,
        makes_law: bool,
        chambers: frozenset[Chamber],
        steps: list[tuple[Step, Reading]],
    ) -> None:
        self._in_joint_session = facts.procedure.override == "joint session"
        self._bill = bill
        self._makes_law = makes_law
        self._chambers = chambers
        self._steps = steps
        self._acts = {act for _, reading in steps for act in (reading.act, reading.also)}
        for step, reading in steps:
            if reading.act in _STATES_ITS_DAY:
                step.day = day_of_act(step.action.description, step.action.date)

    def decide(self) -> Decision:
        """Settles, too, which milestone each step is. A veto that the vendor states stands in for a missing line."""
        vetoes = self._of(*WHOLE_VETOES)
        has_items = bool(self._acts & {Act.ITEM_VETOED, Act.ITEM_OVERRIDDEN})
        is_signed = Act.SIGNED in self._acts
        is_numbered = bool(self._acts & {Act.CHAPTERED, Act.ENACTED}) or self._tells_of((Act.SIGNED,), "chap")
        is_implied = self._bill.stated_status is Status.VETOED or self._tells_of(_ON_A_VETO, "veto", "objection")
        self._assign(self._of(Act.SENT_TO_EXECUTIVE), ActionType.SENT_TO_EXECUTIVE)
        if vetoes and self._is_lifted(vetoes[-1]):
            self._assign(vetoes, ActionType.VETOED)
            self._count_votes_after_veto()
            return self._law()
        if has_items and (not vetoes or is_signed or is_numbered):
            return self._law_less_items()
        if is_signed and is_numbered:
            # Of a bill that was both signed and numbered, only items can have been vetoed.
            return self._law_less_items() if vetoes else self._law()
        if vetoes or is_implied:
            return self._veto(vetoes)
        return self._law()

    def _of(self, *acts: Act) -> list[Step]:
        return [step for step, reading in self._steps if reading.act in acts]

    def _after(self, earlier: Step, *acts: Act) -> list[Step]:
        places = [place for place, (step, _) in enumerate(self._steps) if step is earlier]
        return [step for step, reading in self._steps[places[-1] + 1 :] if reading.act in acts]

    def _tells_of(self, acts: tuple[Act, ...], *words: str) -> bool:
        return any(word in step.action.description.lower() for step in self._of(*acts) for word in words)

    def _is_lifted(self, veto: Step) -> bool:
        """The chambers have met the objections, and the executive has the bill anew."""
        if Act.VETO_OVERRIDDEN in self._acts:
            return False
        if Act.CONDITIONALLY_VETOED in self._acts:
            return bool(self._after(veto, Act.SENT_TO_EXECUTIVE, *_OF_A_LAW))
        again = self._after(veto, Act.SENT_TO_EXECUTIVE, Act.SIGNED)
        is_repassed = bool(self._after(veto, Act.PASSED, Act.CONFERENCE_ADOPTED))
        return is_repassed and any((step.day or date.min) > (veto.day or date.max) for step in again)

    def _count_votes_after_veto(self) -> None:
        for chamber in self._chambers:
            votes = self._of(Act.PASSED, Act.CONFERENCE_ADOPTED)
            self._assign([step for step in votes if step.chamber == chamber], ActionType.PASSED)

    def _law(self, overridden_on: date | None = None) -> Decision:
        acted = self._of(Act.SIGNED) or self._of(Act.ENACTED)[-1:] or self._of(Act.ITEM_VETOED) or self._of(*_OF_A_LAW)
        presented = self._of(Act.SENT_TO_EXECUTIVE)
        if presented and not (acted or overridden_on):
            # With no signature and no veto, a filing or an effective date that is entered afterwards tells of a law.
            acted = self._after(presented[-1], Act.FILED)
            if not acted and self._after(presented[-1], Act.EFFECTIVE, Act.EFFECTIVE_THAT_DAY):
                return Decision(Status.ENACTED)
        if not (acted or overridden_on):
            return Decision()
        # Of several lines, one with a mistyped year would be the earliest.
        earliest = min((step.day for step in presented if step.day), default=date.min)
        days = sorted(step.day for step in acted if step.day)
        day = overridden_on or next((day for day in days if day >= earliest), days[0] if days else None)
        if not overridden_on:
            self._assign(self._of(Act.SIGNED), ActionType.SIGNED)
        enactments = self._of(Act.ENACTED)[-1:] or self._of(Act.CHAPTERED)[:1]
        if not (enactments or overridden_on or Act.SIGNED in self._acts):
            enactments = acted[:1]
        for step in enactments if self._makes_law else ():
            # A chapter number is given weeks after the act that it records.
            step.day = day
            self._assign([step], ActionType.ENACTED)
        return Decision(Status.ENACTED, day)

    def _law_less_items(self) -> Decision:
        decision = self._law()
        overrides = self._of(Act.ITEM_OVERRIDDEN, Act.VETO_OVERRIDDEN)
        return Decision(Status.ENACTED, decision.enacted_date, "item", self._suffice(overrides))

    def _veto(self, vetoes: list[Step]) -> Decision:
        self._assign(vetoes, ActionType.VETOED)
        kind: Veto = "pocket" if Act.POCKET_VETOED in self._acts else self._bill.stated_veto or "full"
        # A chamber can fail to override, and try again, or take its override back.
        last_votes = {step.chamber: (step, reading.act) for step, reading in self._steps if reading.act in _ON_A_VETO}
        overrides = [step for step, act in last_votes.values() if act is Act.VETO_OVERRIDDEN]
        is_sustained = len(overrides) < len(last_votes)
        is_overridden = self._suffice(overrides) and (self._in_joint_session or not is_sustained)
        if not (is_overridden or is_sustained):
            # The line of an override may be missing, or worded as a passage. A law afterwards then proves it.
            repassed = self._of(Act.PASSED)
            overrides = overrides or (repassed if self._suffice(repassed) else [])
            proofs = (Act.ENACTED, Act.CHAPTERED) if overrides else (Act.ENACTED,)
            is_overridden = any(self._after(step, *proofs) for step in (overrides or vetoes)[-1:])
            is_overridden |= self._bill.stated_status is Status.ENACTED and self._suffice(overrides)
            overrides = overrides if is_overridden else self._of(Act.VETO_OVERRIDDEN)
        for chamber in {step.chamber for step in overrides}:
            self._assign([step for step in overrides if step.chamber == chamber], ActionType.VETO_OVERRIDDEN)
        if not is_overridden:
            return Decision(Status.VETOED, veto=kind)
        days = [step.day for step in overrides if step.day]
        if self._in_joint_session:
            for step in overrides:
                step.chamber = "legislature"
        day = self._law(max(days, default=None)).enacted_date
        return Decision(Status.ENACTED, day, kind, veto_overridden=True)

    def _suffice(self, overrides: Iterable[Step]) -> bool:
        voted = {step.chamber for step in overrides}
        if self._in_joint_session or len(self._chambers) == 1:
            return bool(voted)
        return "legislature" in voted or voted >= self._chambers

    @staticmethod
    def _assign(steps: list[Step], type_: ActionType) -> None:
        """One act is one milestone, however many lines tell of it: the first that was entered on or after its day."""
        if not steps:
            return
        latest = steps[-1].day
        timely = (
            step for step in steps if step.day == latest and (step.action.date or date.max) >= (latest or date.min)
        )
        step = next(timely, steps[-1])
        step.counts_as = max(step.counts_as, type_, key=STAGE.__getitem__)
