"""Matching printed names. Everyone here is invented; the ways of printing are real legislatures'."""

from datetime import date

import pytest

from hopper.kinds.people.names import Legislator, Mention, NameIndex, Years, choose
from hopper.records import Term
from tests.fakes.openstates import Bill
from tests.people_files import person, role, write_bills, write_people

YEARS = Years(2025, 2026)


def member(name, family=None, *aliases, chamber="lower", district="1", start=None, end=None):
    term = Term(
        jurisdiction="al", chamber=chamber, state="al", district=district,
        start=start and date.fromisoformat(start), end=end and date.fromisoformat(end),
    )  # fmt: skip
    return Legislator(0, name, name, None, family or name.split()[-1], aliases, (), (term,))


HOUSE = NameIndex(
    [
        member("Ada Quill", None, "QUILL of Sampleton", district="12"),
        member("Bob Quill", None, "R.T. Quill", district="40"),
        member("Dot Quill", chamber="upper"),
        member("Murray Thorn", None, "G.M. Thorn"),
        member("Mark Thorn", None, "M.M. Thorn"),
        member("Gus Thorn", None, "G.R. Thorn"),
        member("Inés Peña"),
        member("Vince De La Vega", "De La Vega"),
        member("Cleo Marsh"),
        member("Dana Marsh-Finch"),
        member("Eve Lark Wren", "Lark Wren"),
        member("Terri O'Reed"),
        member("Paula Fern", None, "Paula Birch"),
        member("Hal Moss Jr.", "Moss"),
        member("Hal Moss III", "Moss"),
        member("Del House"),
        member("Una Featherstonehaugh"),
        member("Old Timer", end="2011-01-01"),
        member("Just Gone", end="2024-11-19"),
        member("Ivy Ash", end="2025-01-07"),
        member("Jo Ash", start="2025-01-08"),
        member("Kit Elm", end="2025-06-01"),
        member("Lou Elm", start="2025-09-01"),
        member("Max Oak", end="2025-10-01"),
        member("Ned Oak"),
    ]
)


OTHERS = NameIndex(map(member, ["Robert A. Cole", "Ann House", "Bill Council", "Søren Łuk"]))


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("Roberta Cole", None),
        ("Cole, et al.", "Robert A. Cole"),
        ("House, A.", "Ann House"),
        ("Rep. Council", "Bill Council"),
        ("City Council", None),
        ("House Appropriations", None),
        ("SOREN LUK", "Søren Łuk"),
    ],
)
def test_names_that_look_like_something_else(printed, name):
    found = choose(OTHERS.match(Mention(printed, None, None), YEARS), YEARS, None, None)
    assert (found and found.name) == name


def test_a_father_is_not_taken_for_his_son():
    son = NameIndex([member("Hal Moss Jr.", "Moss")])
    assert not son.match(Mention("Hal Moss Sr.", None, None), YEARS).candidates
    assert son.match(Mention("Hal Moss II", None, None), YEARS).certain


def linked(printed, hint=None, chamber=None, day=None):
    match = HOUSE.match(Mention(printed, None, hint), YEARS)
    found = choose(match, YEARS, chamber, day and date.fromisoformat(day))
    return found and found.name


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "Ada Quill": "Quill (A)|A. Quill|A.Quill|QUILL A|Quill, Ada|Quill,A.|Quill (Ada)|Rep. Ada B. Quill (D)"
        "|QUILL, 12TH|Quill (12th)|Quill of the 12th|Quill 12|Rep. Quill, 12th Dist.|Quill (D-12)|QUILL of Sampleton",
        "Bob Quill": 'Robert Quill|Quill, Robert T., Jr.|Quill RT|R. Quill|Robert "Bob" Quill|Quill (040)',
        "Dot Quill": "Sen. Quill|Senator Quill|Dorothy Quill|Quill (Mr. President), D.",
        "Murray Thorn": "G.M. Thorn|G. M. Thorn|G. Murray Thorn, Jr.|Thorn, Murray",
        "Mark Thorn": "M. M. Thorn|Mark Thorn, M.D.",
        "Inés Peña": "Pena|PEÑA|PeÃ±a|Mr. Speaker Pena|Peña (Mr. Speaker)|Councilmember Ines Pena|Pena (By Request)"
        "|Inés Peña Ortiz|PENA of Polk",
        "Vince De La Vega": "DeLaVega|de la Vega, Vincent|Vincent J. DeLaVega|Vega",
        "Cleo Marsh": "Marsh",
        "Dana Marsh-Finch": "Marsh Finch|Finch|Dana Marsh",
        "Eve Lark Wren": "Lark-Wren|Wren|Lark Wren, Eve|E. Lark Wren",
        "Terri O'Reed": "OReed|O\x92Reed|Terri O",
        "Paula Fern": "Birch|Birch, Paula",
        "Hal Moss III": "Moss, III|Moss III, Hal",
        "Del House": "House|Del House|Del. House",
        "Una Featherstonehaugh": "FEATHERSTONEHA",
        "Jo Ash": "Ash",
        "Just Gone": "Just Gone",
    }.items(),
)
def test_each_way_of_printing_a_name(name, spellings):
    assert {printed: linked(printed) for printed in spellings.split("|")} == dict.fromkeys(spellings.split("|"), name)


@pytest.mark.parametrize(
    "printed",
    [
        "Quill", "M. Thorn", "G.X. Thorn", "Quill (Z)", "Alma Quill", "Peña (99th)", "Paul Fern", "Hal Moss",
        "Timer", "Old Timer", "Gone", "La", "O", "Speaker", "Mr. President", "", "(", ", ,",
    ],
)  # fmt: skip
def test_a_doubtful_name_stays_unlinked(printed):
    assert linked(printed) is None
    assert HOUSE.match(Mention(printed, None, None), YEARS).is_person


@pytest.mark.parametrize(
    "printed",
    [
        "Marsh County Delegation", "Marsh County Senators", "Committee on Marsh", "WAYS AND MEANS", "Rules (Marsh)",
        "Executive Board: Marsh, Chairperson", "House of Representatives", "Department of Examples", "Administration",
    ],
)  # fmt: skip
def test_a_body_is_no_person(printed):
    match = HOUSE.match(Mention(printed, None, None), YEARS)
    assert (match.candidates, match.is_person) == ((), False)


def test_the_chamber_decides():
    assert linked("Quill", hint="upper") == linked("Quill", chamber="upper") == "Dot Quill"
    assert linked("Quill", chamber="lower") is None


def test_only_a_given_name_outweighs_the_scrapers_chamber():
    assert linked("Cleo Marsh", hint="upper") == "Cleo Marsh"
    assert linked("Peña", hint="upper") is None


@pytest.mark.parametrize(
    ("printed", "day", "expected"),
    [
        ("Elm", "2025-03-01", "Kit Elm"),
        ("Elm", "2026-01-20", "Lou Elm"),
        ("Elm", "2025-07-01", None),
        ("Elm", None, None),
        # Filed early by the member-elect, while the outgoing one still sat.
        ("Ash", "2024-12-01", "Jo Ash"),
        ("Gone", "2024-03-01", "Just Gone"),
        ("Gone", "2025-03-01", None),
        ("Oak", "2025-03-01", "Ned Oak"),
    ],
)
def test_the_date_decides(printed, day, expected):
    assert linked(printed, day=day) == expected


def sponsors(hopper):
    return hopper.rows(
        "SELECT identifier, name, display_name, is_person FROM bill_sponsorships "
        "JOIN entities_bills b ON b.id = bill_id "
        "LEFT JOIN entities_legislators l ON l.id = legislator_id LEFT JOIN people ON slug = people_slug "
        "WHERE name <> 'Marsh' ORDER BY 1, 2"
    )


def test_bills_link_the_same_whenever_the_members_arrive(new_hopper, tmp_path):
    first = write_people(tmp_path / "first", person(1, "Ada Quill"), person(2, "Cleo Marsh"))
    later = write_people(
        tmp_path / "later", person(3, "Dot Quill", role(3, "upper")), person(4, "Gus Thorn", role(4, "upper"))
    )
    crossed = (("2026-01-13", "Introduced", "lower", []), ("2026-02-13", "Received", "upper", []))
    bills = write_bills(
        tmp_path / "bills",
        Bill("SB 1", sponsors=(("Quill", True),)),
        Bill("HB 2", sponsors=(("Marsh", True), ("Quill", False))),
        Bill("HB 3", sponsors=(("Marsh", True), ("Quill", False), ("Thorn", False))),
        Bill("HB 4", sponsors=(("Marsh", True), ("Quill", False)), actions=crossed),
        Bill("HB 5", sponsors=(("Sample County Delegation", True),)),
    )
    at_once, in_turns = new_hopper(), new_hopper()
    at_once.load(first, later, bills)
    in_turns.load(first, bills)
    in_turns.load(later)
    assert sponsors(at_once) == [
        ("HB 2", "Quill", "Ada Quill", True),
        # Senators are listed on this House bill, and may be on the next, so either Quill may be meant.
        ("HB 3", "Quill", None, True),
        ("HB 3", "Thorn", "Gus Thorn", True),
        ("HB 4", "Quill", None, True),
        ("HB 5", "Sample County Delegation", None, False),
        ("SB 1", "Quill", "Dot Quill", True),
    ]
    assert in_turns.content() == at_once.content()
