"""The schema of a legislature's file. A field that a file leaves out has the value that most legislatures have."""

from datetime import date
from typing import Literal
from zoneinfo import ZoneInfo

from msgspec import Struct, field

Chamber = Literal["upper", "lower", "legislature"]
Measure = Literal["bill", "joint resolution", "concurrent resolution", "resolution"]
_CHAPTERS = {r"\bch(?:apter|ap)?\.? ?(?:no\.? |number )?0*(\d+)": "Chapter {}"}


class _Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class ChamberFacts(_Section, frozen=True, kw_only=True):
    #: As a sentence has it: "passed the Assembly".
    name: str
    #: Its row in `offices`, whose id is made from this and so must not change.
    office: str
    member: str
    #: By postal code, where members from some places have another title.
    member_from: dict[str, str] = {}
    #: The titles of those who preside, the highest first.
    presiding: tuple[str, ...]
    #: Districts by how many members each has. `3..11` stands for every number from the one to the other, and
    #: `any` for every district.
    seats: dict[int, tuple[str, ...]]


class Numbering(_Section, frozen=True, kw_only=True):
    """The legislature of this `number` began in this `year`, and each lasts so many `years`."""

    number: int
    year: int
    years: int = 2

    def number_in(self, year: int) -> int:
        return self.number + (year - self.year) // self.years

    def first_year_of(self, number: int) -> int:
        return self.year + (number - self.number) * self.years


class KnownSession(_Section, frozen=True, kw_only=True):
    year: int
    #: Its last year, if that is another.
    until: int | None = None
    #: For a special session: its place among those that start in its year.
    special: int | None = None
    #: For a regular session: the same, in the few years that have two.
    place: int = 1
    #: The number in a special session's title, where that is not its place in the year.
    nth: int | None = None
    convenes: date | None = None
    adjourns: date | None = None
    #: Where the patterns in `Sessions` do not give it.
    title: str | None = None


class Sessions(_Section, frozen=True, kw_only=True):
    """The patterns of titles may hold `{year}` or `{years}`; the legislature's `{number}` or `{cardinal}`, and which
    `{half}` of it; and a special session's `{nth}` or `{letter}`.
    """

    regular: str = "{years} Regular Session"
    #: Where even years have a session of another kind.
    regular_in_even_years: str | None = None
    special: str = "{year} {nth} Special Session"
    numbering: Numbering | None = None
    #: Where special sessions are lettered: the letter of the first.
    first_special_letter: str | None = None
    #: A pattern for the names of special sessions that do not say what they are. Its group is the session's number.
    special_names: str | None = None
    #: Where the constitution fixes it: the day of January on which a legislature begins, and the last one ends.
    january_start: int | None = None
    #: By the name that Open States gives each, oldest first.
    known: dict[str, KnownSession] = {}


class Bills(_Section, frozen=True, kw_only=True):
    #: Prefixes that vendors print, and the one that Hopper uses for each.
    prefixes: dict[str, str] = {}
    #: Patterns for what vendors spell differently in the number itself, and what each becomes.
    respellings: dict[str, str] = {}
    #: The kind of measure, by prefix, where the letters do not have their usual sense.
    kinds: dict[str, Measure] = {}
    #: The same by a pattern for the title or the summary, where every kind is numbered as a bill.
    kinds_by_title: dict[str, Measure] = {}
    #: The chamber of origin, by prefix, where the first letter does not tell.
    origins: dict[str, Chamber] = {}
    #: True where a letter after the number names an amended print, and no other bill.
    prints_are_lettered: bool = False
    #: True where each committee that rewrites a bill is listed before its sponsors, of whom the first still leads.
    committees_are_listed_first: bool = False


class Procedure(_Section, frozen=True, kw_only=True):
    #: The measures that go to the executive to become law. Any other is at most adopted, whoever signs it.
    laws: tuple[Measure, ...] = ("bill",)
    #: The measures by which members' work is scored. In most states a joint resolution is a tribute or confirms a
    #: judge, even where it is numbered as a law.
    policy_measures: tuple[Measure, ...] = ("bill",)
    override: Literal["each chamber", "joint session"] = "each chamber"
    #: Patterns for a law's number in a line, each with how it is cited. The first that a history holds is taken.
    law_numbers: dict[str, str] = field(default_factory=_CHAPTERS.copy)
    #: The same for a version's name or link, where the history gives no number.
    law_numbers_in_versions: dict[str, str] = {}
    #: Where a constitutional amendment is filed as a bill and goes to no executive: a pattern for its title.
    amendment_titles: str | None = None
    #: A pattern for the line by which a twin takes the bill's place. Its group, if any, is the twin's number;
    #: without one, the twin is the bill's companion.
    substitution: str | None = None
    #: True where one line holds all of a day's steps, each a sentence.
    several_steps_a_line: bool = False
    #: Where the clerks write set sentences: a pattern for the only lines that the general rules may read.
    general_rules_read: str | None = None


class Texts(_Section, frozen=True, kw_only=True):
    """How a bill's text shows old and new law, beyond strike-through and underline."""

    struck_in_brackets: bool = False
    added_in_italics: bool = False
    added_in_bold: bool = False


class Committees(_Section, frozen=True, kw_only=True):
    """How a bill's history names committees, beyond the general rules."""

    #: True where every committee belongs to both chambers.
    are_joint: bool = False
    #: True where one does unless its name gives a chamber.
    are_joint_unless_named: bool = False
    #: True where a line may name two committees with nothing, or a plain "and", between them.
    run_together: bool = False
    #: True where a hearing that is put off comes a week later at the soonest.
    meet_weekly: bool = False
    #: Patterns for its own ways of referring a bill. The group of each is the committee's name.
    referrals: tuple[str, ...] = ()
    #: Names as its clerks print them, and the committee that each means in either chamber.
    names: dict[str, str] = {}


class Legislature(_Section, frozen=True, kw_only=True):
    #: The capitol's.
    time_zone: str
    executive: str = "Governor"
    elects_in_odd_years: bool = False
    chambers: dict[Chamber, ChamberFacts]
    bills: Bills = Bills()
    procedure: Procedure = Procedure()
    #: Its own wordings, in the order to try them: an act of `hopper.records.timeline.acts`, and its phrases.
    wordings: tuple[dict[str, tuple[str, ...]], ...] = ()
    committees: Committees = Committees()
    texts: Texts = Texts()
    sessions: Sessions = Sessions()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def term_start(self, year: int) -> int:
        """The first year of the two-year term that the year falls in."""
        return year - (year + (not self.elects_in_odd_years)) % 2

    @property
    def is_unicameral(self) -> bool:
        return "legislature" in self.chambers
