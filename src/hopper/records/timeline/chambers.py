"""A bill's way through the chambers, up to the executive's desk."""

from datetime import date

from hopper.legislatures import Legislature
from hopper.records import ActionType, Bill, Chamber, Status
from hopper.records.timeline.acts import TYPE_OF, WHOLE_VETOES, Act
from hopper.records.timeline.reading import Reading
from hopper.records.timeline.stages import STAGE
from hopper.records.timeline.steps import Step

_BOTH: frozenset[Chamber] = frozenset({"upper", "lower"})
_ONLY: frozenset[Chamber] = frozenset({"legislature"})
_OTHER: dict[Chamber | None, Chamber] = {"upper": "lower", "lower": "upper"}
_IN_COMMITTEE = {Act(status): status for status in (Status.INTRODUCED, Status.REFERRED, Status.REPORTED)}
_VOTES = (Act.PASSED, Act.CONFERENCE_ADOPTED)
_PROOFS = (Act.SENT_ON, Act.ATTESTED, Act.ENROLLED)
_WITH_THE_EXECUTIVE = frozenset({
    *WHOLE_VETOES, Act.SIGNED, Act.ITEM_VETOED, Act.VETO_OVERRIDDEN, Act.ITEM_OVERRIDDEN, Act.VETO_SUSTAINED,
    Act.ENACTED, Act.CHAPTERED, Act.NUMBERED, Act.EFFECTIVE, Act.EFFECTIVE_THAT_DAY, Act.TWIN_ENACTED,
})  # fmt: skip


class Course:
    """Takes a bill's steps, oldest first, and settles which milestone each of the chambers' steps is."""

    def __init__(self, facts: Legislature, bill: Bill) -> None:
        self._origin = bill.chamber
        self.chambers = _ONLY if facts.is_unicameral else _BOTH
        self._needs_one = bill.measure == "resolution"
        self._in_committee = Status.INTRODUCED
        self._passed: set[Chamber] = set()
        self.ending: Status | None = None
        #: True from when the second chamber's changes are known to wait for the first, until they are agreed to.
        self.texts_differ = False
        self.is_presented = False
        #: True once it has gone where a measure ends that needs no signature.
        self.is_filed = False
        #: Those that `hopper.records.timeline.executive` settles.
        self.executive_steps: list[tuple[Step, Reading]] = []
        #: The chamber that last received it, where the legislature's lines tell.
        self.holder: Chamber | None = None
        self._is_bill = bill.measure == "bill"
        self._amenders: set[Chamber] = set()
        self._in_conference = False
        self._agreeing: set[Chamber] = set()
        self._votes: dict[Chamber, Step] = {}
        self._last_vote: tuple[Chamber, bool] | None = None
        self._proofs: list[tuple[Step, Reading]] = []
        self._early_copies: list[Step] = []
        self._is_vetoed = False

    @property
    def has_passed_all(self) -> bool:
        return bool(self._passed) if self._needs_one else self._passed >= self.chambers

    @property
    def reached(self) -> Status:
        return Status.PASSED_BOTH if self.has_passed_all else Status.PASSED if self._passed else self._in_committee

    @property
    def has_only_a_stray_number(self) -> bool:
        """A clerk who mistypes a law's bill number gives its chapter to a bill that never left committee."""
        is_in_committee = not self._passed and self._in_committee is not Status.INTRODUCED
        return is_in_committee and [reading.act for _, reading in self.executive_steps] == [Act.CHAPTERED]

    def take(self, step: Step) -> None:
        reading = step.reading
        if reading.act in _IN_COMMITTEE and not reading.earlier:
            # Most lines are these, and they are spared the questions below.
            self._work_in_committee(step, reading.also or reading.act)
            step.counts_as = TYPE_OF[reading.act]
            return
        if not reading.earlier:
            step.counts_as = self._take(step, reading)
            return
        # The line is shown as the furthest of its steps, and in the chamber that took that one.
        filed_under = step.chamber
        for part in (*reading.earlier, reading):
            shown, step.chamber = step.chamber, filed_under
            if STAGE[counts_as := self._take(step, part)] > STAGE[step.counts_as]:
                step.counts_as = counts_as
            else:
                step.chamber = shown

    def finish(self) -> None:
        """A line that only attests a passage stands in for one that has no line of its own."""
        if not self._proofs:
            return
        needs_all = not self._needs_one or self.chambers is _ONLY
        passed = self.chambers if self.executive_steps and needs_all else self._passed
        for own_only in (True, False):
            for step, reading in self._proofs:
                lacking = passed - self._votes.keys()
                attester = self._acting(step, reading)
                if not lacking or step.counts_as is not ActionType.OTHER:
                    continue
                if attester in lacking or not (own_only or reading.act is Act.SENT_ON):
                    step.chamber = attester if attester in lacking else min(lacking)
                    step.counts_as, self._votes[step.chamber] = ActionType.PASSED, step

    def _take(self, step: Step, reading: Reading) -> ActionType:
        act = reading.act
        if act in _IN_COMMITTEE:
            self._work_in_committee(step, reading.also or act)
        elif act is Act.REFERRED_ON:
            self._refer_on(step, reading)
        elif act in _VOTES:
            return self._vote(step, reading)
        elif act is Act.VOTED:
            self._proofs.insert(0, (step, reading))
        elif act in _PROOFS:
            self._attest(step, reading)
            return ActionType.OTHER
        elif act in _WITH_THE_EXECUTIVE:
            if act in (Act.VETO_OVERRIDDEN, Act.ITEM_OVERRIDDEN, Act.VETO_SUSTAINED):
                step.chamber = reading.chamber or self.holder or step.chamber
            self._is_vetoed |= act in (*WHOLE_VETOES, Act.ITEM_VETOED)
            self.executive_steps.append((step, reading))
            return ActionType.OTHER
        elif act in (Act.FAILED, Act.WITHDRAWN):
            if self._is_vetoed or self.is_presented:
                # What fails now is an override or a motion, and not the bill.
                return ActionType.OTHER
            self.ending = Status(act)
            step.chamber = reading.chamber or (self.holder if act is Act.FAILED else None) or step.chamber
            self._last_vote = (self._acting(step, reading), False)
        elif act is Act.STARTS_OVER:
            self._in_committee, self._passed, self.texts_differ = Status.REFERRED, set(), False
            return ActionType.OTHER
        elif act is Act.SENT_TO_EXECUTIVE:
            return self._present(step, reading)
        else:
            self._between_the_chambers(step, reading)
        return TYPE_OF[act]

    def _work_in_committee(self, step: Step, act: Act) -> None:
        if self._early_copies and (self._early_copies[-1].day or date.max) < (step.day or date.min):
            # The legislature is still at work on it, so the executive was only sent a copy.
            self.executive_steps = [pair for pair in self.executive_steps if pair[0] not in self._early_copies]
            self._early_copies, self.is_presented = [], False
        if act is Act.INTRODUCED:
            return
        if self._needs_one and self._passed and step.chamber in _BOTH - {self._origin}:
            # Some legislatures number alike the resolutions that need one chamber and those that need both.
            self._needs_one = False
        if self._in_committee is not Status.REPORTED:
            self._in_committee = _IN_COMMITTEE[act]
        self.ending = self._last_vote = None

    def _refer_on(self, step: Step, reading: Reading) -> None:
        chamber = self._acting(step, reading)
        if self._last_vote == (chamber, True):
            self._passed.discard(chamber)
            self._votes.pop(chamber).counts_as = ActionType.OTHER
        self._work_in_committee(step, Act.REFERRED)

    def _acting(self, step: Step, reading: Reading) -> Chamber:
        """The line's own word comes before the vendor's. A second chamber is never guessed."""
        if self.chambers is _ONLY:
            return "legislature"
        for chamber in (reading.chamber, self.holder, step.action.chamber, *self._passed, self._origin):
            if chamber and chamber != "legislature":
                return chamber
        return "lower"

    def _vote(self, step: Step, reading: Reading) -> ActionType:
        chamber, filed_under = self._acting(step, reading), step.action.chamber
        if self._is_vetoed:
            # It is the vote on the veto, or on the changes that the executive asks for.
            step.chamber = chamber
            self.executive_steps.append((step, reading))
            return ActionType.OTHER
        is_again, earlier = self._passed >= self.chambers, self._votes.get(chamber) if chamber in self._passed else None
        # One vote may have several lines, and the other chamber's journal may tell of it too.
        is_repeat = earlier and (earlier.day == step.day or _OTHER.get(filed_under) == reading.chamber == chamber)
        first = self._origin or next(iter(self._passed), chamber)
        self._passed.add(chamber)
        if reading.chamber == "legislature":
            self._passed |= self.chambers
            self.texts_differ = False
        elif chamber != first and first in self._passed and not is_again:
            is_amended = self._is_bill and chamber in self._amenders
            self.texts_differ |= is_amended or reading.also is Act.RETURNED_AMENDED
        if is_again or reading.act is Act.CONFERENCE_ADOPTED:
            self._agreeing.add(chamber)
            is_accepted = chamber == first and not (self._in_conference or reading.also)
            if is_accepted or reading.also is Act.CONCURRED or self._agreeing >= self.chambers:
                self.texts_differ = False
        if reading.chamber or self.holder or filed_under:
            step.chamber = chamber
        if not is_repeat:
            self._votes[chamber] = step
        self.ending, self._last_vote = None, None if is_again and not is_repeat else (chamber, True)
        return ActionType.OTHER if is_repeat else ActionType.PASSED

    def _attest(self, step: Step, reading: Reading) -> None:
        if self._is_vetoed:
            return
        self._proofs.append((step, reading))
        if reading.act is Act.SENT_ON or self._needs_one:
            self._passed.add(self._acting(step, reading))
            self.texts_differ |= bool(reading.also) and self.has_passed_all
        else:
            self._passed |= self.chambers
            self.texts_differ = False
        self.ending = None

    def _present(self, step: Step, reading: Reading) -> ActionType:
        if not self.has_passed_all:
            self._early_copies.append(step)
        self.is_presented, self.ending = True, None
        self.executive_steps.append((step, reading))
        return ActionType.OTHER

    def _between_the_chambers(self, step: Step, reading: Reading) -> None:
        act = reading.act
        if act is Act.RECONSIDERED:
            self._reconsider(step, reading)
            return
        if act is Act.AMENDED and step.chamber:
            self._amenders.add(step.chamber)
        elif act is Act.RECEIVED:
            self.holder = reading.chamber
        elif act in (Act.DISAGREED, Act.RETURNED_AMENDED):
            self.texts_differ = True
            self._in_conference |= act is Act.DISAGREED
            self._agreeing.clear()
        elif act is Act.CONCURRED and self.has_passed_all:
            self.texts_differ, self.ending = False, None
        elif act is Act.RECALLED:
            self.is_presented = False
        elif act is Act.ADOPTED:
            self.is_filed = True
        elif act is Act.FILED and self.is_presented:
            self.executive_steps.append((step, reading))
        elif act is Act.FILED and not self.ending:
            self.is_filed |= self.has_passed_all if self._is_bill else bool(self._passed)
        self._last_vote = None

    def _reconsider(self, step: Step, reading: Reading) -> None:
        """Undoes the chamber's vote on the bill, if the line names that vote or it was the last thing done."""
        is_placed = reading.chamber or step.chamber or not self._votes
        chamber = self._acting(step, reading) if is_placed else next(reversed(self._votes))
        if self._last_vote == (chamber, False):
            self.ending = None
        elif self._last_vote == (chamber, True) or (reading.also and chamber in self._passed and not self._is_vetoed):
            self._passed.discard(chamber)
            self._in_committee, self.is_presented = Status.REPORTED, False
        self._last_vote = None
