"""A bill's history: its actions typed and in true order, and what became of the bill."""

import re
from dataclasses import dataclass
from datetime import date

from hopper.core.errors import BadInput
from hopper.legislatures import Legislature, legislature
from hopper.records import ActionType, Bill, Status, Veto
from hopper.records.identifiers import base_identifier
from hopper.records.timeline import stated
from hopper.records.timeline.acts import Act
from hopper.records.timeline.chambers import Course
from hopper.records.timeline.executive import Decision, Desk
from hopper.records.timeline.glossary import Glossary
from hopper.records.timeline.order import oldest_first
from hopper.records.timeline.reading import decided, read
from hopper.records.timeline.status import makes_law, status_of, with_inferred
from hopper.records.timeline.steps import Step

_RULES_ALONE = Glossary()
_NO_DECISION = Decision()
_NUMBERS_A_LAW = (Act.SIGNED, Act.ENACTED, Act.CHAPTERED, Act.NUMBERED, Act.ITEM_VETOED, Act.VETO_OVERRIDDEN)
_PRESENTED = (Status.SENT_TO_EXECUTIVE, Status.ADOPTED, Status.VETOED, Status.ENACTED)
_EFFECTIVE = (Act.EFFECTIVE, Act.EFFECTIVE_THAT_DAY)
#: What only the chamber that holds a bill does, whichever the vendor files it under.
_WHERE_IT_IS = frozenset({Act.OTHER, Act.INTRODUCED, Act.REFERRED, Act.REPORTED, Act.AMENDED})
_SUBSTITUTION_UNDONE = re.compile(r"substitution (?:reconsidered|rescinded)", re.IGNORECASE)


@dataclass(slots=True)
class Timeline:
    #: Every action as published, oldest first.
    steps: list[Step]
    status: Status
    #: True where both chambers passed it, and the last word is that they did so in different texts.
    texts_differ: bool
    substituted_by: str | None
    veto: Veto | None
    veto_overridden: bool
    law_number: str | None = None
    enacted_date: date | None = None
    effective_date: date | None = None

    @property
    def last_action_date(self) -> date | None:
        """The day on which a law takes effect is no action, though some legislatures list it as one."""
        steps = self.steps
        if self.status in _PRESENTED:
            acted = [step for step in steps if step.reading.act not in _EFFECTIVE] or steps
            return max((day for step in acted for day in (step.action.date, step.day) if day), default=None)
        return next((step.action.date for step in reversed(steps) if step.action.date), None)


def timeline_of(jurisdiction: str, bill: Bill, glossary: Glossary = _RULES_ALONE) -> Timeline:
    facts, is_bill = legislature(jurisdiction), bill.measure == "bill"
    # Looked up once: an enum's members are slow to reach, and these loops run for every action of a load.
    no_act, no_milestone, has_decisions = Act.OTHER, ActionType.OTHER, bool(glossary.decided)
    steps = []
    for action in bill.actions:
        type_ = glossary.decided_type(action) if has_decisions else None
        reading = decided(type_) if type_ else read(jurisdiction, action.description, action.types, is_bill)
        steps.append(Step(action, reading, reading.type, no_milestone, action.chamber, action.date))
    steps = oldest_first(steps)
    course = Course(facts, bill)
    for step in steps:
        where = step.reading.chamber or (step.chamber and course.holder)
        if where and step.reading.act in _WHERE_IT_IS:
            step.chamber = where
        if step.reading.act is not no_act:
            course.take(step)
    is_for_law, decision = makes_law(facts, bill), _NO_DECISION
    if course.has_only_a_stray_number:
        course.executive_steps.clear()
    if course.executive_steps or bill.stated_status is Status.VETOED:
        decision = Desk(facts, bill, is_for_law, course.chambers, course.executive_steps).decide()
    course.finish()
    status = status_of(bill, course, decision.status, is_for_law, bool(steps) and steps[-1].reading.act is not no_act)
    timeline = Timeline(
        steps,
        status,
        status is Status.PASSED_BOTH and course.texts_differ,
        bill.substituted_by or _twin(jurisdiction, facts, bill, steps),
        decision.veto,
        decision.veto_overridden,
    )
    if course.executive_steps and any(reading.act is Act.TWIN_ENACTED for _, reading in course.executive_steps):
        # The law, and so its number and dates, are the twin's.
        timeline.status, timeline.texts_differ = Status.ENACTED, False
    elif status is Status.ENACTED:
        _describe_law(timeline, facts, bill, course, decision.enacted_date)
    if glossary.mapped:
        _infer(timeline, glossary)
    return timeline


def _describe_law(timeline: Timeline, facts: Legislature, bill: Bill, course: Course, enacted: date | None) -> None:
    told = [(step.action, reading.act) for step, reading in course.executive_steps]
    lines = [action.description for action, act in told if act in _NUMBERS_A_LAW]
    patterns = facts.procedure.law_numbers
    timeline.law_number = stated.law_number(patterns, [*lines, bill.law_citation or ""])
    if not timeline.law_number and (in_versions := facts.procedure.law_numbers_in_versions):
        named = [words for paper in bill.documents for words in (paper.title, paper.url or "")]
        timeline.law_number = stated.law_number(in_versions, named)
    timeline.enacted_date = enacted
    dated = (
        (action.description, action.date if act is Act.EFFECTIVE_THAT_DAY else None)
        for action, act in told
        if act in _NUMBERS_A_LAW or act in _EFFECTIVE
    )
    timeline.effective_date = stated.effective_date(dated, enacted) or bill.effective_date


def _twin(jurisdiction: str, facts: Legislature, bill: Bill, steps: list[Step]) -> str | None:
    """The bill that took this one's place, unless that was undone or this one moved on by itself."""
    if not (pattern := facts.procedure.substitution):
        return None
    for step in reversed(steps):
        line = step.action.description
        if step.counts_as is not ActionType.OTHER or _SUBSTITUTION_UNDONE.search(line):
            if step.counts_as not in (ActionType.AMENDED, ActionType.WITHDRAWN):
                return None
        elif step.reading.act is Act.TWIN_ENACTED or "ubst" in line or "UBST" in line:
            if not (found := re.search(pattern, line, re.IGNORECASE)):
                continue
            if not found.lastindex:
                companions = {other.identifier for other in bill.relations if other.relation == "companion"}
                return companions.pop() if len(companions) == 1 else None
            try:
                return base_identifier(jurisdiction, found[found.lastindex])
            except BadInput:
                return None
    return None


def _infer(timeline: Timeline, glossary: Glossary) -> None:
    """A model's types come in last, so that they sway neither the order nor any outcome."""
    inferred = []
    for step in timeline.steps:
        is_open = step.reading.act is Act.OTHER and not step.reading.is_settled
        if is_open and (guess := glossary.inferred_type(step.action)):
            step.type = step.counts_as = guess
            inferred.append(guess)
    timeline.status = with_inferred(timeline.status, inferred)
