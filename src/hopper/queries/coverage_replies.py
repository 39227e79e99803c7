"""What coverage returns. These are also the API's replies, so a field is a promise."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

GapKind = Literal["not_held", "short", "stopped", "unconfirmed", "sponsors", "votes", "voters", "text"]
Level = Literal["current", "no_votes", "behind", "other_sessions", "none"]


class Gap(BaseModel):
    kind: GapKind = Field(description="What is missing.")
    problem: str = Field(description="The same, in words.")
    remedy: str = Field(description="What the operator can do about it.")


class SessionCoverage(BaseModel):
    name: str | None = Field(description="Null for a session that is due, but that no source has named yet.")
    title: str = Field(description="As the legislature calls it.")
    special: bool = Field(description="Whether it is a special session.")
    current: bool = Field(description="False for an earlier one, which is listed where no current one is held.")
    bills: int = Field(default=0, description="How many are held. Zero does not mean that none were filed.")
    latest_action_date: date | None = Field(default=None, description="The day of the newest action held.")
    confirmed_at: datetime | None = Field(default=None, description="When a source last showed the whole session.")
    sponsors_share: float | None = Field(
        default=None, description="Of the bills held, from 0 to 1. Null if there are none."
    )
    votes_share: float | None = Field(
        default=None, description="Most bills never come to a vote, so this is seldom high."
    )
    text_share: float | None = Field(
        default=None, description="The share of its bills whose text is held, from 0 to 1."
    )
    sources: list[str] = Field(default=[], description="The sources of its bills.")
    gaps: list[Gap] = Field(default=[], description="What is missing from it.")


class Coverage(BaseModel):
    jurisdiction: str = Field(description="A lower-case postal code, or `us`.")
    name: str = Field(description="The state's name, or United States.")
    level: Level = Field(
        description="Of its current regular session: `current`; held with `no_votes`; held but `behind`; not held, "
        "though `other_sessions` are; or `none`, with no bills at all."
    )
    bills: int = Field(description="Of its current regular session.")
    sessions: list[SessionCoverage] = Field(description="The current regular session first.")

    @property
    def remedies(self) -> list[str]:
        return list(dict.fromkeys(gap.remedy for session in self.sessions for gap in session.gaps))
