"""What a line can mean to a bill's way. These are finer than the action types, which are what the tables show."""

from enum import StrEnum, auto

from hopper.records import ActionType


class Act(StrEnum):
    @staticmethod
    def _generate_next_value_(name: str, *_: object) -> str:
        return name

    OTHER = auto()
    INTRODUCED = auto()
    #: The chamber that the line names now holds the bill, whichever the vendor files its next lines under.
    RECEIVED = auto()
    REFERRED = auto()
    #: A referral which shows that the vote just before it was not the chamber's last.
    REFERRED_ON = auto()
    REPORTED = auto()
    AMENDED = auto()
    PASSED = auto()
    #: The last vote, in a line that does not give its result. It is a passage if the bill went on.
    VOTED = auto()
    FAILED = auto()
    WITHDRAWN = auto()
    #: It died in the second chamber, and is alive again in its own, which must pass it anew.
    STARTS_OVER = auto()
    #: The chamber's last vote is undone.
    RECONSIDERED = auto()
    #: No vote, but done only to what this chamber has passed.
    SENT_ON = auto()
    #: No vote, but done only to what every chamber has passed in one text.
    ATTESTED = auto()
    #: The same, in a line that no vendor takes for a passage.
    ENROLLED = auto()
    #: The second chamber has changed the bill, and the first must agree.
    RETURNED_AMENDED = auto()
    #: A chamber refuses the other's changes, or a conference's report.
    DISAGREED = auto()
    #: A chamber accepts the other's changes, or gives up its own.
    CONCURRED = auto()
    CONFERENCE_ADOPTED = auto()
    #: Lodged with the secretary of state, which ends the way of what no executive was sent.
    FILED = auto()
    #: The end of a measure that is filed as a bill and needs no signature, such as a constitutional amendment.
    ADOPTED = auto()
    SENT_TO_EXECUTIVE = auto()
    #: Back from the executive, with no veto: recalled, or returned with proposed changes.
    RECALLED = auto()
    SIGNED = auto()
    VETOED = auto()
    POCKET_VETOED = auto()
    #: A veto that the chambers can also lift by accepting the executive's changes.
    CONDITIONALLY_VETOED = auto()
    ITEM_VETOED = auto()
    VETO_OVERRIDDEN = auto()
    ITEM_OVERRIDDEN = auto()
    VETO_SUSTAINED = auto()
    #: The line says that the bill became law.
    ENACTED = auto()
    #: Numbered or published as a law, which some legislatures do to vetoed bills too.
    CHAPTERED = auto()
    #: Gives the law's number before there is a law.
    NUMBERED = auto()
    #: Says when the law takes effect.
    EFFECTIVE = auto()
    #: The same, where the line's own date is that day.
    EFFECTIVE_THAT_DAY = auto()
    #: The twin that took this bill's place became law.
    TWIN_ENACTED = auto()


#: The type that an action shows where no vendor gives it one.
TYPE_OF: dict[Act, ActionType] = {
    **dict.fromkeys(Act, ActionType.OTHER),
    **{Act(type_): type_ for type_ in ActionType},
    Act.RECEIVED: ActionType.INTRODUCED,
    Act.REFERRED_ON: ActionType.REFERRED,
    Act.STARTS_OVER: ActionType.FAILED,
    Act.CONCURRED: ActionType.AMENDED,
    **dict.fromkeys((Act.SENT_ON, Act.ATTESTED, Act.CONFERENCE_ADOPTED), ActionType.PASSED),
    **dict.fromkeys((Act.POCKET_VETOED, Act.CONDITIONALLY_VETOED), ActionType.VETOED),
    Act.CHAPTERED: ActionType.ENACTED,
}
WHOLE_VETOES = (Act.VETOED, Act.POCKET_VETOED, Act.CONDITIONALLY_VETOED)
#: The acts that say no more than a type does.
PLAIN = frozenset(Act(type_) for type_ in ActionType)
