"""What coverage returns. These are also the API's replies, so a field is a promise."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field

GapKind = Literal["not_held", "short", "stopped", "unconfirmed", "sponsors", "votes", "voters", "text"]
Level = Literal["current", "no_votes", "behind", "other_sessions", "none"]


class Gap(BaseModel):
    kind: GapKind
    problem: str
    remedy: str = Field(description="What the operator can do about it.")


class SessionCoverage(BaseModel):
    name: str | None = Field(description="Null for a session that is due, but that no source has named yet.")
    title: str
    special: bool
    current: bool = Field(description="False for an earlier one, which is listed where no current one is held.")
    bills: int = Field(default=0, description="How many are held. Zero does not mean that none were filed.")
    latest_action_date: date | None = None
    confirmed_at: datetime | None = Field(default=None, description="When a source last showed the whole session.")
    sponsors_share: float | None = Field(
        default=None, description="Of the bills held, from 0 to 1. Null if there are none."
    )
    votes_share: float | None = Field(
        default=None, description="Most bills never come to a vote, so this is seldom high."
    )
    text_share: float | None = None
    sources: list[str] = []
    gaps: list[Gap] = []


class Coverage(BaseModel):
    jurisdiction: str
    name: str
    level: Level = Field(
        description="Of its current regular session: `current`; held with `no_votes`; held but `behind`; not held, "
        "though `other_sessions` are; or `none`, with no bills at all."
    )
    bills: int = Field(description="Of its current regular session.")
    sessions: list[SessionCoverage] = Field(description="The current regular session first.")

    @property
    def remedies(self) -> list[str]:
        return list(dict.fromkeys(gap.remedy for session in self.sessions for gap in session.gaps))
