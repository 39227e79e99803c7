"""What the queries on votes return. These are also the API's replies, so a field is a promise."""

from typing import Literal

from pydantic import BaseModel, Field, computed_field

from hopper.queries.replies import BillName, Freshness, Page, RollCallFacts, Vote

_AGAINST_PARTY = "Null for anything but a yea or nay, and where the member's party had no `side`."


class VotedBill(BillName):
    title: str = Field(description="Its main title.")


class PartyTally(BaseModel):
    party: str | None = Field(description="On the day. Null for those whose party is not known.")
    yes: int = Field(description="Its yeas.")
    no: int = Field(description="Its nays.")
    other: int = Field(description="Its members on the roll who cast neither.")
    side: Literal["yes", "no"] | None = Field(
        description="How most of its yeas and nays went. Null for a tie, for independents and on an incomplete roll."
    )


class ListedRollCall(RollCallFacts):
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    session: str = Field(description="The session's name, such as `119`.")
    bill: VotedBill | None = Field(description="Null for a vote on no bill, and while its bill is not held.")
    identifier: str | None = Field(description="Its bill's number, whether or not that bill is held.")
    floor: bool | None = Field(description="False where no more than half of the chamber is on it, as in a committee.")
    margin: int | None = Field(description="The difference between the yeas and the nays, whatever was `required`.")
    party_line: bool | None = Field(
        description="Most of one of the two largest parties opposed most of the other. Null where that cannot be told."
    )
    parties: list[PartyTally] = Field(description="Of the names on the roll, the largest party first.")

    @property
    def sides(self) -> dict[str | None, str | None]:
        return {tally.party: tally.side for tally in self.parties}

    @property
    def crossed(self) -> int:
        """How many voted against most of their party."""
        return sum(min(tally.yes, tally.no) for tally in self.parties if tally.side)


class Position(Vote):
    choice: str | None = Field(description="The roll's own word, where it is no yea or nay: `Guilty`, or a name.")
    against_party: bool | None = Field(description=_AGAINST_PARTY)


class WholeRollCall(ListedRollCall):
    votes: list[Position] = Field(description="How each member voted. Empty where the source gives only the tally.")
    freshness: Freshness = Field(description="How current this answer is.")


class MemberVote(ListedRollCall):
    option: str = Field(
        description="How the member voted: yes, no, present, abstain, not voting, absent, excused or other."
    )
    choice: str | None = Field(description="The roll's own word, where it is no yea or nay: `Guilty`, or a name.")
    party: str | None = Field(description="The member's, on the day.")
    against_party: bool | None = Field(description=_AGAINST_PARTY)


class Attendance(BaseModel):
    """One member's counts, for one session and chamber."""

    slug: str = Field(description="As in `/api/legislators/{slug}`.")
    name: str = Field(description="The member's name.")
    party: str | None = Field(description="On their last vote of the session.")
    state: str = Field(description="The postal code of the state that they represent.")
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    session: str = Field(description="The session's name, such as `119`.")
    chamber: str = Field(description="`upper`, `lower`, or `legislature` where there is one chamber.")
    roll_calls: int = Field(description="Those counted: the complete floor votes held, of the days that they served.")
    voted: int = Field(description="Those on which they cast a vote.")
    present: int = Field(description="Answered present, or abstained.")
    missed: int = Field(description="Those on which they neither voted nor answered present.")
    missed_unexplained: int = Field(
        description="Of `missed`, those where the source leaves the member out or says only `other`."
    )
    party_votes: int = Field(description="The party-line votes on which they cast a yea or nay.")
    with_party: int = Field(description="Of `party_votes`, those on which they sided with most of their party.")
    incomplete_roll_calls: int = Field(
        description="Not counted: the names do not add up to the tally, or one that is not linked may be theirs."
    )

    @computed_field(description="`missed` over `roll_calls`.")  # type: ignore[prop-decorator]
    @property
    def missed_share(self) -> float | None:
        return self.missed / self.roll_calls if self.roll_calls else None

    @computed_field(description="`with_party` over `party_votes`.")  # type: ignore[prop-decorator]
    @property
    def party_unity(self) -> float | None:
        return self.with_party / self.party_votes if self.party_votes else None


class RollCalls(Page[ListedRollCall]):
    notes: list[str] = Field(description="Names each legislature that was asked for, but of which no vote is held.")


class MemberVotes(Page[MemberVote]):
    attendance: list[Attendance] = Field(description="For each session held, newest first, whatever the filters.")
