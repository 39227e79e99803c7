"""Invents people and bills. Names and titles are absurd on purpose, so that nobody takes them for real."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import product
from random import Random

from hopper.records import ActionType, Chamber, VoteOption

_GIVEN = ("Sample", "Example", "Dummy", "Mock", "Trial", "Demo", "Test", "Pretend", "Faux", "Stub", "Proxy", "Decoy")
_FAMILY = (
    "Notreal", "Madeup", "Nobody", "Fakery", "Figment", "Phantom", "Placeholder", "Imaginary", "Mirage", "Makebelieve",
    "Standin", "Cardboard",
)  # fmt: skip
_THINGS = ("Teapot", "Unicorn", "Moon Cheese", "Dragon", "Time Travel", "Gnome", "Rainbow", "Jetpack", "Mermaid")
_AIMS = ("Safety", "Labelling", "Fairness", "Research", "Conservation", "Insurance", "Modernization")
_SUBJECTS = ("Animals", "Commerce", "Education", "Energy", "Health", "Taxation")
#: The real ones, since no others tell left from right.
PARTIES = ("Democratic", "Republican")
HOUSES = {"lower": "House", "upper": "Senate"}
COMMITTEE = "Imaginary Affairs"


@dataclass(frozen=True)
class Person:
    number: int
    given_name: str
    family_name: str
    party: str
    chamber: Chamber
    district: int

    @property
    def name(self) -> str:
        return f"{self.given_name} {self.family_name}"

    @property
    def lean(self) -> float:
        """From -1 on the left to 1 on the right."""
        return (0.2 + self.number * 7 % 11 * 0.08) * (-1 if self.party == PARTIES[0] else 1)


@dataclass(frozen=True)
class Step:
    day: date
    text: str
    type: ActionType
    chamber: Chamber


@dataclass(frozen=True)
class Proposal:
    number: int
    chamber: Chamber
    title: str
    summary: str | None
    subject: str
    #: The lead sponsor comes first.
    sponsors: list[Person]
    steps: list[Step]


def invent_people(first_number: int, lower: int, upper: int) -> list[Person]:
    seats: list[tuple[Chamber, int]] = [("lower", district) for district in range(1, lower + 1)]
    seats += [("upper", district) for district in range(1, upper + 1)]
    return [
        Person(first_number + index, given, family, PARTIES[index % 3 % 2], chamber, district)
        for index, ((chamber, district), (family, given)) in enumerate(
            zip(seats, product(_FAMILY, _GIVEN), strict=False)
        )
    ]


def invent_bill(random: Random, number: int, chamber: Chamber, people: list[Person], start: date) -> Proposal:
    if (chamber, number) == ("lower", 1):
        return teapot_bill(people, start)
    thing, aim = random.choice(_THINGS), random.choice(_AIMS)
    colleagues = [person for person in people if person.chamber == chamber]
    summary = (
        f"This fictional bill directs a study of {thing.lower()} {aim.lower()} within {random.randint(2, 9)} years."
    )
    return Proposal(
        number,
        chamber,
        f"Fictional {thing} {aim} Act",
        summary if random.random() < 0.85 else None,
        random.choice(_SUBJECTS),
        _sponsors(random, colleagues),
        _history(random, chamber, start),
    )


def teapot_bill(people: list[Person], start: date, passed_on: date | None = None) -> Proposal:
    """Each lower house's first bill is the same whatever the seed, so that the tutorial can name it."""
    introduced, referred, reported, passed = _road("lower", start)[:4]
    steps = [introduced, referred, reported, *([replace(passed, day=passed_on)] if passed_on else [])]
    summary = "This fictional bill requires a lid on every teapot."
    return Proposal(1, "lower", "Fictional Teapot Lid Act", summary, "Health", people[:3], steps)


def invent_roll(bill: Proposal, chamber: Chamber, people: list[Person]) -> dict[Person, VoteOption]:
    """Those who lean furthest from the lead sponsor vote no, and never so many that the bill fails."""
    random = Random(f"{bill.chamber} {bill.number} {chamber}")
    members = [person for person in people if person.chamber == chamber]
    members.sort(key=lambda person: abs(person.lean - bill.sponsors[0].lean) + 0.5 * random.random())
    yeas = round(len(members) * random.uniform(0.55, 1))
    roll: dict[Person, VoteOption] = {person: "yes" if place < yeas else "no" for place, person in enumerate(members)}
    return roll | {random.choice(members[1:]): "excused"}


def _sponsors(random: Random, colleagues: list[Person]) -> list[Person]:
    """Mostly those who lean as the lead does."""
    lead = random.choice(colleagues)
    others = [person for person in colleagues if person is not lead]
    others.sort(key=lambda person: abs(person.lean - lead.lean) + 2 * random.random())
    return [lead, *others[: int(random.expovariate(0.2))]]


def _road(origin: Chamber, day: date) -> list[Step]:
    other: Chamber = "upper" if origin == "lower" else "lower"
    road = [
        (f"Introduced in {HOUSES[origin]}", ActionType.INTRODUCED, origin),
        (f"Referred to the Committee on {COMMITTEE}.", ActionType.REFERRED, origin),
        (f"Reported favorably by the Committee on {COMMITTEE}.", ActionType.REPORTED, origin),
        (f"Passed {HOUSES[origin]}.", ActionType.PASSED, origin),
        (f"Passed {HOUSES[other]}.", ActionType.PASSED, other),
        ("Presented to the executive.", ActionType.SENT_TO_EXECUTIVE, origin),
        ("Became law.", ActionType.ENACTED, origin),
    ]
    return [Step(day, *step) for step in road]


def _history(random: Random, origin: Chamber, start: date) -> list[Step]:
    day = start + timedelta(days=random.randint(0, 30))
    steps = []
    for step in _road(origin, start)[: 2 + int(random.expovariate(0.5))]:
        steps.append(replace(step, day=day))
        day += timedelta(days=random.randint(0, 10))
    return steps
