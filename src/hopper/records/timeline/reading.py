"""What one line means in one legislature: by its own wordings, the general ones, and the vendor's label."""

import re
from functools import cache, lru_cache
from typing import NamedTuple, cast

from hopper.legislatures import legislature
from hopper.records import ActionType, Chamber
from hopper.records.timeline.acts import PLAIN, TYPE_OF, Act
from hopper.records.timeline.late_wording import ITEM_VETO
from hopper.records.timeline.rules import Rule, first_match, pattern_of, rule
from hopper.records.timeline.stages import STAGE
from hopper.records.timeline.wording import act_of
from hopper.records.timeline.words import LONGEST_READ, all_words, own_words


class Reading(NamedTuple):
    #: The type that the action shows: the vendor's label, unless the legislature's own wording says otherwise.
    type: ActionType
    act: Act
    #: The chamber that the line itself says acted.
    chamber: Chamber | None = None
    #: A second thing that the line tells: a referral with an introduction, or that what is reconsidered is a passage.
    also: Act | None = None
    #: True where an operator or the legislature's own wordings say so.
    is_settled: bool = False
    #: For a line of several steps: those before the last.
    earlier: tuple["Reading", ...] = ()


_CHAMBERS: dict[str, Chamber] = {"senate": "upper", "senado": "upper"}
_NAME = "(senate|house|assembly|senado|camara)"
# The "Senate" of "Senate amendment" or "to the Senate" did not act.
_ACTOR = rf"{_NAME}\b(?! (?:amendment|substitute|committee (?!reported)|floor|bill|file|joint|concurrent|resolution))"
_DEED = "(?:passed|adopted|agreed to|overridden|sustained|signed|received|por(?: el| la)?)"
_ACTING = re.compile(rf"^(?:in )?{_ACTOR}|\b{_DEED} (?:by |in )?(?:the )?{_ACTOR}")
_RECEIVING = re.compile(rf"\bto (?:the )?{_NAME}\b")
_OFFICER = re.compile(r"\b(?:(senate )?speaker(?: of the (senate))?|(president))\b")
_ALL_CHAMBERS = re.compile(r"\b(?:both (?:houses|chambers)|in house and senate|by (?:the )?legislature)\b")
_BY_A_CHAMBER = frozenset({
    Act.RECEIVED, Act.PASSED, Act.FAILED, Act.RECONSIDERED, Act.SENT_ON, Act.ATTESTED, Act.CONFERENCE_ADOPTED,
    Act.VETO_OVERRIDDEN, Act.ITEM_OVERRIDDEN, Act.VETO_SUSTAINED,
})  # fmt: skip
_ITEMS_TOO = (rule(Act.ITEM_VETOED, ITEM_VETO),)
_ALSO = {
    Act.INTRODUCED: (rule(Act.REFERRED, "referred|assigned to|to committee"),),
    Act.PASSED: (
        rule(Act.CONCURRED, "concurred (?:in ... )?and (?:re)?passed bill"),
        rule(
            Act.RETURNED_AMENDED,
            "(?:with|by) (?:an |proposal of |committee |floor )?(?:amendment|substitute)",
            "^passed (?:h|senate) as amend(?:ed|ment) ayes",
        ),
    ),
    Act.SENT_ON: (rule(Act.RETURNED_AMENDED, "as amended$"),),
    Act.RECONSIDERED: (rule(Act.PASSED, "passage|third (?:reading|time)|was ... (?:passed|adopted)"),),
    **dict.fromkeys((Act.SIGNED, Act.ENACTED, Act.CHAPTERED), _ITEMS_TOO),
}
_BARE_MOTION_TO_ADOPT = pattern_of(["motion to adopt adopted"])
# Maine's "Amendment (H-1) READ. READ and ADOPTED" is one step, whose second half alone would adopt the bill.
_SENTENCE_END = re.compile(r"(?<!\bNo)(?<!\bAmend)(?<!\) READ)\.\)?\s*(?=[A-Z(])|\?[\"”]\s+")
_TYPES_OF_A_LAW = (ActionType.SIGNED, ActionType.ENACTED)


@cache
def _own_rules(jurisdiction: str) -> tuple[Rule, ...]:
    """A heading is an act, or an act and the chamber that does it: `PASSED by lower`."""
    return tuple(
        Rule(Act(act), pattern_of(phrases), cast(Chamber, chamber) or None)
        for entry in legislature(jurisdiction).wordings
        for heading, phrases in entry.items()
        for act, _, chamber in [heading.partition(" by ")]
    )


def decided(type_: ActionType) -> Reading:
    return Reading(type_, Act(type_), is_settled=True)


# Two caches, since many lines recur exactly, and most others differ only in their numbers.
@lru_cache(maxsize=32_768)
def read(jurisdiction: str, description: str, labels: tuple[ActionType, ...], is_bill: bool) -> Reading:
    if legislature(jurisdiction).procedure.several_steps_a_line:
        sentences = _SENTENCE_END.split(description[: LONGEST_READ * 8])
        steps = [_read_words(jurisdiction, all_words(sentence), (), is_bill) for sentence in sentences]
        if telling := [step for step in steps if step.act is not Act.OTHER]:
            type_ = max(labels or (step.type for step in telling), key=STAGE.__getitem__)
            return telling[-1]._replace(type=type_, earlier=tuple(telling[:-1]))
    return _read_words(jurisdiction, all_words(description), labels, is_bill)


@lru_cache(maxsize=32_768)
def _read_words(jurisdiction: str, words: str, labels: tuple[ActionType, ...], is_bill: bool) -> Reading:
    label = max(labels, key=STAGE.__getitem__, default=None)
    own = first_match(_own_rules(jurisdiction), words)
    words = own_words(words)
    if own:
        act, type_ = own.act, TYPE_OF[own.act]
    else:
        limit = legislature(jurisdiction).procedure.general_rules_read
        worded = act_of(words) if not limit or re.match(limit, words) else None
        act, type_ = _credible(label, worded), label or TYPE_OF[worded or Act.OTHER]
    if Act.PASSED in (act, own or worded) and _BARE_MOTION_TO_ADOPT.search(f" {words}"):
        # A bill is passed, so what is adopted on its way, unnamed, is an amendment. A resolution is adopted itself.
        act = Act.AMENDED if is_bill else Act.PASSED
    chamber = (own and own.chamber) or (_acting_chamber(words, act) if act in _BY_A_CHAMBER else None)
    also = first_match(_ALSO.get(act, ()), words)
    return Reading(type_, act, chamber, also and also.act, is_settled=bool(own))


def _credible(label: ActionType | None, worded: Act | None) -> Act:
    """The states' labels come from loose text rules, so plain wording corrects them."""
    if not label:
        return worded or Act.OTHER
    # A label cannot tell a law from a chapter number, so it is taken for the weaker.
    labelled = Act.CHAPTERED if label is ActionType.ENACTED else Act(label)
    if not worded:
        return labelled
    if label is ActionType.ENACTED and worded is Act.SIGNED:
        return Act.ENACTED
    if label is ActionType.PASSED and TYPE_OF[worded] in _TYPES_OF_A_LAW:
        return labelled
    if label in (ActionType.FAILED, ActionType.WITHDRAWN) and worded is Act.PASSED:
        return labelled
    if STAGE[label] >= STAGE[ActionType.PASSED] or worded not in PLAIN:
        # "Passed over" is labelled as passage, and a coauthor's withdrawal as the bill's.
        return worded
    # Of a committee's, an amendment's or a motion's fate, the label knows better whose it is.
    is_of_a_part = label not in (ActionType.INTRODUCED, ActionType.REFERRED)
    says_more = STAGE[TYPE_OF[worded]] >= STAGE[ActionType.SENT_TO_EXECUTIVE if is_of_a_part else ActionType.PASSED]
    return worded if says_more else labelled


def _acting_chamber(words: str, act: Act) -> Chamber | None:
    if _ALL_CHAMBERS.search(words):
        return "legislature"
    if act is Act.ATTESTED and (officer := _OFFICER.search(words)):
        return "upper" if officer.lastindex else "lower"
    if act is Act.SENT_ON and (receiver := _RECEIVING.search(words)):
        return "lower" if receiver[1] == "senate" else "upper"
    named = _ACTING.search(words)
    return _CHAMBERS.get(named[1] or named[2], "lower") if named else None
