"""Invents people and bills. Names and titles are absurd on purpose, so that nobody takes them for real."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from hopper.records import ActionType, Chamber

_GIVEN = ("Sample", "Example", "Dummy", "Mock", "Trial", "Demo", "Test", "Pretend")
_FAMILY = ("Notreal", "Madeup", "Nobody", "Fakery", "Figment", "Phantom", "Placeholder", "Imaginary")
_THINGS = ("Teapot", "Unicorn", "Moon Cheese", "Dragon", "Time Travel", "Gnome", "Rainbow", "Jetpack", "Mermaid")
_AIMS = ("Safety", "Labelling", "Fairness", "Research", "Conservation", "Insurance", "Modernization")
_SUBJECTS = ("Animals", "Commerce", "Education", "Energy", "Health", "Taxation")
#: The real ones, since no others tell left from right.
PARTIES = ("Democratic", "Republican")
_HOUSES = {"lower": "House", "upper": "Senate"}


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
        Person(number, _GIVEN[index % 8], _FAMILY[index // 8 % 8], PARTIES[index % 3 % 2], chamber, district)
        for index, (chamber, district) in enumerate(seats)
        for number in [first_number + index]
    ]


def invent_bill(random: Random, number: int, chamber: Chamber, people: list[Person], start: date) -> Proposal:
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


def _sponsors(random: Random, colleagues: list[Person]) -> list[Person]:
    """Mostly those who lean as the lead does."""
    lead = random.choice(colleagues)
    others = [person for person in colleagues if person is not lead]
    others.sort(key=lambda person: abs(person.lean - lead.lean) + 2 * random.random())
    return [lead, *others[: int(random.expovariate(0.2))]]


def _history(random: Random, origin: Chamber, start: date) -> list[Step]:
    other: Chamber = "upper" if origin == "lower" else "lower"
    road = [
        (f"Introduced in {_HOUSES[origin]}", ActionType.INTRODUCED, origin),
        ("Referred to the Committee on Imaginary Affairs.", ActionType.REFERRED, origin),
        ("Reported favorably by the Committee on Imaginary Affairs.", ActionType.REPORTED, origin),
        (f"Passed {_HOUSES[origin]}.", ActionType.PASSED, origin),
        (f"Passed {_HOUSES[other]}.", ActionType.PASSED, other),
        ("Presented to the executive.", ActionType.SENT_TO_EXECUTIVE, origin),
        ("Became law.", ActionType.ENACTED, origin),
    ]
    day = start + timedelta(days=random.randint(0, 30))
    steps = []
    for text, type_, chamber in road[: 2 + int(random.expovariate(0.7))]:
        steps.append(Step(day, text, type_, chamber))
        day += timedelta(days=random.randint(0, 10))
    return steps
