"""What the queries about meetings return. These are also the API's replies, so a field is a promise."""

from datetime import date, datetime
from typing import Any, Self
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, computed_field, model_validator

from hopper.legislatures import legislature
from hopper.records.addresses import bill_address
from hopper.records.committees import MeetingKind, MeetingStatus


def described(meaning: str, example: Any) -> Any:
    return Field(description=meaning, examples=[example])


class Meeting(BaseModel):
    id: int = described("It stays when the meeting moves.", 412)
    jurisdiction: str = described("A lower-case postal code, or `us`.", "co")
    committee_id: str | None = described("Null for the floor, and where the committee is not certain.", "us-HSRU")
    name: str = described("As its source words it.", "House Finance Hearing")
    kind: MeetingKind = described("`floor` is a chamber's own calendar.", "committee")
    chamber: str | None = described("upper, lower, joint, or legislature where there is one chamber.", "lower")
    meeting_date: date = described("Its day in the capitol.", "2026-02-05")
    starts_at: datetime | None = described(
        "With the capitol's offset. Null where no time is given.", "2026-02-05T13:30:00-07:00"
    )
    location: str | None = described("The room, where a source gives it.", "Room 0112")
    status: MeetingStatus = described(
        "No source says that a meeting took place, so a past one stays `scheduled`. "
        "`unlisted` means that its source announced it, and no longer shows it.",
        "scheduled",
    )
    subject: str | None = described("What it is about, where a source says.", "Markup")
    url: str | None = described("Its own page.", "https://www.congress.gov/event/118th-congress/house-event/115538")
    source: str = described("The source of its time and place.", "legiscan")

    @computed_field(description="The capitol's.", examples=["America/Denver"])  # type: ignore[prop-decorator]
    @property
    def time_zone(self) -> str:
        return legislature(self.jurisdiction).time_zone

    @model_validator(mode="after")
    def _on_the_capitols_clock(self) -> Self:
        self.starts_at = self.starts_at and self.starts_at.astimezone(ZoneInfo(self.time_zone))
        return self


class BillOnAgenda(BaseModel):
    id: int = described("As in `/api/bills/{id}`.", 1207)
    jurisdiction: str = described("The meeting's.", "co")
    session: str = described("The bill's session.", "2026A")
    identifier: str = described("Its number.", "HB 1005")
    title: str = described("Its title.", "Tax Incentive for Film Festivals")

    @computed_field(description="Its page on the site.")  # type: ignore[prop-decorator]
    @property
    def path(self) -> str:
        return bill_address(self.id, self.jurisdiction, self.session, self.identifier)


class WholeMeeting(Meeting):
    bills: list[BillOnAgenda] = Field(description="The bills that it lists, of those that Hopper has, by number.")


class HearingCoverage(BaseModel):
    jurisdiction: str = described("A lower-case postal code, or `us`.", "ny")
    is_covered: bool = described("Whether any source has announced a meeting of this legislature.", False)
    missing_key: str | None = described("The setting whose key would give what is missing.", "LEGISCAN_API_KEY")
    last_meeting_date: date | None = described("The day of the last meeting that is known.", "2026-05-12")
