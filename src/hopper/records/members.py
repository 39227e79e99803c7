"""People and committees, as every source's parser gives them."""

from datetime import date
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from hopper.legislatures import Chamber
from hopper.records.record import Record

#: Short enough to be indexed.
Key = Annotated[str, Meta(min_length=1, max_length=400)]


class Term(Struct, frozen=True, kw_only=True):
    jurisdiction: str
    chamber: Chamber
    #: The lower-case postal code of the state represented.
    state: str
    district: str | None = None
    start: date | None = None
    end: date | None = None
    #: True where the dates are only the bounds of a year or a session.
    approximate: bool = False
    #: True where the source says that such a term did end, and does not just list the years of a session.
    end_is_stated: bool = False
    party: str | None = None
    #: Where the source dates the party: each one with its first day, the first from `date.min`. None is not known.
    parties: tuple[tuple[date, str | None], ...] = ()
    title: str | None = None

    @property
    def end_is_guessed(self) -> bool:
        return self.approximate and bool(self.end) and not self.end_is_stated

    def covers(self, day: date) -> bool:
        return (self.start or date.min) <= day < (self.end or date.max)

    def overlaps(self, start: date | None, end: date | None) -> bool:
        return (self.start or date.min) < (end or date.max) and (start or date.min) < (self.end or date.max)


class Member(Record, frozen=True, kw_only=True):
    KIND = "member"

    #: Ids that name this person and nobody else, as `scheme:value`; the record's own comes first.
    keys: Annotated[tuple[Key, ...], Meta(min_length=1)]
    #: Empty in a record that only adds to a person, such as a list of social accounts.
    name: str = ""
    given_name: str | None = None
    family_name: str | None = None
    other_names: tuple[str, ...] = ()
    party: str | None = None
    birth_date: date | None = None
    gender: str | None = None
    image: str | None = None
    bio: str | None = None
    #: `email`, `phone`, `address`, `website`, `contact_form`, and accounts by network. Offices only.
    contact: dict[str, str] = field(default_factory=dict)
    #: Other ids by scheme. They are kept, but never used to match people.
    external_ids: dict[str, tuple[Key, ...]] = field(default_factory=dict)
    terms: tuple[Term, ...] = ()
    #: Whether the vendor lists the person as sitting. None leaves it to the dates.
    sitting: bool | None = None
    #: True where `sitting` is known to be unreliable, so that any other source's word wins.
    sitting_is_hint: bool = False

    @property
    def only_served(self) -> bool:
        """True for a record from a list of all who served in a session, which knows neither who left nor who moved."""
        return self.sitting_is_hint and self.sitting is None

    #: Where a source holds several lists of the same people, each with ids of its own: which one this is from.
    list_name: str = ""


class Seat(Struct, frozen=True):
    key: Key
    role: str
    rank: Annotated[int, Meta(ge=0, le=10_000)] | None = None


class Committee(Record, frozen=True, kw_only=True):
    """A committee's description, its seats, or both."""

    KIND = "committee"

    code: Key
    name: str | None = None
    other_names: tuple[str, ...] = ()
    chamber: Chamber | Literal["joint"] | None = None
    parent_code: Key | None = None
    url: str | None = None
    seats: tuple[Seat, ...] | None = None
