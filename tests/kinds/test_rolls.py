"""Reading a roll against the members. Everyone is invented; the ways of printing are real legislatures'."""

import random
from datetime import date

import pytest

from hopper.kinds.people.linking import Directory, SessionLinker
from hopper.kinds.people.names import Legislator
from hopper.kinds.roll_calls.rolls import RollReader
from hopper.kinds.sessions import Session
from hopper.records import RollCall, Term, Vote
from tests.fakes import openstates
from tests.people_files import key, person, role, write_bills, write_people

DAY = date(2026, 2, 3)
OPTIONS = {"y": "yes", "n": "no", "a": "absent"}
HOUSE = ["Ada Quill", "Bob Quill", "Cy Thorn", "Dee Marsh Finch", "Eve Van Wyk", "Flo Marsh", "Gus Oak", "Hal Elm"]
SENATE = ["Ida Thorn", "Jo Birch", "Kit Ash", "Lou Fern"]


def member(name, chamber="lower", district=1, state="ri", start=None, end=None, party="Democratic", aliases=()):
    term = Term(
        jurisdiction=state, chamber=chamber, state=state, district=str(district), start=start, end=end, party=party
    )
    return Legislator(hash(name), name, name, None, name.partition(" ")[2], aliases, (f"id:{name}",), (term,))


def linker_of(people, decisions=None):
    state = people[0].terms[0].jurisdiction
    return SessionLinker(Directory(state, people, decisions or {}), Session(1, state, "2026", 2026, 2026, False, 1))


def members(state="ri"):
    seats = (("lower", HOUSE), ("upper", SENATE))
    return [member(name, chamber, n, state) for chamber, names in seats for n, name in enumerate(names, 1)]


def read(printed, chamber="lower", tally=None, people=None, decisions=None):
    """`printed` is like `Quill y 12th; Thorn n`. The tally is that of the names, unless it is given or is `False`."""
    votes = []
    for entry in printed.split("; "):
        entry, _, district = entry.partition(" #")
        name, _, option = entry.rpartition(" ")
        votes.append(Vote(name, OPTIONS[option], district=district))
    counted = [sum(vote.option == option for vote in votes) for option in OPTIONS.values()]
    yes, no, other = tally or counted
    rolls = []
    for seed in range(3):
        random.Random(seed).shuffle(votes)
        call = RollCall(
            date=DAY, motion="", chamber=chamber, yes=yes, no=no, other=other, votes=tuple(votes),
            tally_is_stated=tally is not False,
        )  # fmt: skip
        rolls.append(RollReader(linker_of(people or members(), decisions)).read(call))
    assert rolls[0] == rolls[1] == rolls[2]
    return rolls[0]


def cast(*arguments, **options):
    """Each linked vote by its member's name, and each open one by the printed name and a question mark."""
    rows = read(*arguments, **options).rows
    return "; ".join(sorted(f"{slug if id_ else name + '?'} {option[0]}" for _, slug, id_, name, option, *_ in rows))


@pytest.mark.parametrize(
    ("printed", "tally", "expected"),
    [
        # Namesakes.
        ("Quill y; Quill y; Oak n", None, "Ada Quill y; Bob Quill y; Gus Oak n"),
        ("Quill y; Quill y", False, "Ada Quill y; Bob Quill y"),
        ("Quill y; Quill n", None, "Quill? n; Quill? y"),
        ("Quill y; Oak y", None, "Gus Oak y; Quill? y"),
        ("Quill y; Quill y; Oak y", (2, 0, 0), "Gus Oak y; Quill? y"),
        ("Quill y; Quill, B. n", None, "Ada Quill y; Bob Quill n"),
        ("Quill y #2ND; Quill n #1ST", None, "Ada Quill n; Bob Quill y"),
        # A second person whom the roster lacks, such as a substitute.
        ("Oak y; Oak y", None, "Gus Oak y; Oak? y"),
        ("Oak y; Oak n", None, "Oak? n; Oak? y"),
        ("Oak y; Oak, G. n", None, "Gus Oak n; Oak? y"),
        ("Oak y #9TH; Oak n #7TH", None, "Gus Oak n; Oak? y"),
        # Repeats.
        ("Oak y; Oak y; Elm n", (1, 1, 0), "Gus Oak y; Hal Elm n"),
        ("Oak a; Oak a; Elm n", False, "Gus Oak a; Hal Elm n"),
        ("Oak y; Gus Oak y", (1, 0, 0), "Gus Oak y"),
        ("Nobody y; Nobody y", (1, 0, 0), "Nobody? y"),
        ("Oak y; Oak y; Elm y; Elm y; Thorn n; Thorn n", None, "Cy Thorn n; Gus Oak y; Hal Elm y"),
        ("Oak y; Oak n; Elm y; Elm y; Thorn y; Thorn y", (3, 0, 0), "Cy Thorn y; Hal Elm y; Oak? n; Oak? y"),
        # Split names.
        ("Van y; Wyk y; Oak y", (2, 0, 0), "Eve Van Wyk y; Gus Oak y"),
        ("Van y; Wyk y", False, "Eve Van Wyk y"),
        ("Van y; Wyk n", None, "Van? y; Wyk? n"),
        ("Marsh y; Finch y; Marsh n", (1, 1, 0), "Dee Marsh Finch y; Flo Marsh n"),
        ("Marsh y; Finch y", (1, 0, 0), "Dee Marsh Finch y"),
        ("Marsh y; Finch y", None, "Dee Marsh Finch y; Flo Marsh y"),
        ("Quill y; A. y; Quill y; B y; Jr. y", (2, 0, 0), "Ada Quill y; Bob Quill y"),
        # No voter at all.
        ("Oak y; VACANT a; House of Representatives n", False, "Gus Oak y"),
        ("Oak(C) y", None, "Gus Oak y"),
    ],
)
def test_the_rest_of_the_roll_settles_a_name_or_leaves_it_open(printed, tally, expected):
    assert cast(printed, tally=tally) == expected


REST = "Quill y; Quill n; Thorn y; Marsh Finch y; Van Wyk y; Marsh y; Oak y"


@pytest.mark.parametrize("title", ["Mr. Speaker", "MADAM SPEAKER", "Mr.Speaker(C)", "Speaker Pro Tem", "Spk."])
def test_whoever_presides_is_the_one_member_not_named(title):
    assert "Hal Elm a" in cast(f"{REST}; {title} a")


def test_a_title_stays_open_where_the_roll_leaves_two_or_none():
    assert "Mr. Speaker? a" in cast(REST.replace("; Oak y", "; Mr. Speaker a"))
    assert "Mr. Speaker? a" in cast(f"{REST}; Elm y; Mr. Speaker a")
    assert "Mr. Speaker? y" in cast(f"{REST}; Mr. Speaker y", tally=(6, 1, 0))
    assert "Mr. President? a" in cast(f"{REST}; Mr. President a")


def test_a_title_on_a_former_speakers_record_does_not_outrank_the_roll():
    people = [member("Gus Oak", aliases=("Mr. Speaker",)), member("Hal Elm", district=2)]
    assert cast("Oak y; Mr. Speaker n", people=people) == "Gus Oak y; Hal Elm n"


def test_a_lieutenant_governors_casting_vote_is_not_given_to_an_absent_senator():
    tied = "Thorn y; Birch n; Mr. President y"
    for state, expected in (("id", "Mr. President? y"), ("ri", "Kit Ash y")):
        assert expected in cast(tied, "upper", people=members(state)[:-1])


def test_a_term_that_runs_on_beside_its_successors_is_passed_over():
    names = [f"Sample Member{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(38)]
    people = [member(name, "upper", n) for n, name in enumerate(names, 1)] + [member("Old Timer", "upper", 5)]
    assert f"{names[0]} n" in cast(
        "; ".join([*(f"{name} y" for name in names[1:]), "Mr. President n"]), "upper", None, people
    )


def test_the_date_tells_namesakes_who_did_not_sit_together():
    people = [member("Ada Quill", end=date(2026, 3, 1)), member("Bob Quill", start=date(2026, 3, 1))]
    assert cast("Quill y", people=people) == "Ada Quill y"


@pytest.mark.parametrize(
    ("printed", "stated", "chamber", "thorn"),
    [
        ("Thorn y; Oak y; Elm y", "upper", "lower", "Cy Thorn"),
        ("Thorn y; Birch y; Ash y", "lower", "upper", "Ida Thorn"),
        ("Thorn y; Birch y; Ash y", None, "upper", "Ida Thorn"),
        ("Thorn y; Birch y; Oak y", "upper", "upper", "Ida Thorn"),
        # Members whom the roster lacks are no reason to move a vote.
        ("Thorn y; Oak y; Elm y; Yew y; Fir y; Pine y", "upper", "upper", "Ida Thorn"),
        # A joint committee.
        ("Thorn y; Oak y; Elm y; Birch y; Ash y", "lower", "lower", "Thorn?"),
    ],
)
def test_the_names_tell_the_chamber(printed, stated, chamber, thorn):
    assert read(printed, stated).call.chamber == chamber
    assert f"{thorn} y" in cast(printed, stated)


def test_an_operators_word_gives_nobody_two_votes():
    decided = {("2026", "Quill", ""): ("id:Bob Quill", False)}
    assert cast("Quill y", decisions=decided) == "Bob Quill y"
    assert cast("Quill y; Quill n", decisions=decided) == "Quill? n; Quill? y"
    assert cast("Quill y; Quill, B. n", decisions=decided) == "Ada Quill y; Bob Quill n"


def test_nobody_gets_two_votes_or_one_that_the_roll_does_not_show():
    chance = random.Random(0)
    names = [
        "Quill",
        "Quill, A.",
        "Oak",
        "Gus Oak",
        "Marsh",
        "Finch",
        "Van",
        "Wyk",
        "Thorn",
        "Elm",
        "Mr. Speaker",
        "B.",
    ]
    decided = {("2026", "Quill", ""): ("id:Bob Quill", False), ("2026", "Elm", ""): ("id:Gus Oak", True)}
    for _ in range(150):
        listed = [(chance.choice(names), chance.choice("yyna")) for _ in range(chance.randint(1, 14))]
        tally = chance.choice([None, False, (chance.randint(0, 6), chance.randint(0, 3), 1)])
        printed = "; ".join(map(" ".join, listed))
        rows = read(printed, tally=tally, decisions=chance.choice([decided, None])).rows
        linked = [id_ for _, _, id_, *_ in rows if id_]
        assert len(linked) == len(set(linked)), printed
        assert {row[4][0] for row in rows} <= {option for _, option in listed}, printed


def test_a_roll_is_complete_when_its_names_add_up_to_the_yeas_and_nays():
    assert read("Oak y; Oak y; Elm n", tally=(1, 1, 6)).call.is_complete
    assert not read("Oak y; Elm n", tally=(2, 1, 0)).call.is_complete
    counted = read("Oak y; Oak y; Elm a", tally=False).call
    assert (counted.yes, counted.no, counted.other) == (1, 0, 1)


VOTES = (
    "SELECT r.id, r.chamber, display_name, option FROM votes JOIN roll_calls r ON r.id = roll_call_id "
    "LEFT JOIN entities_legislators l ON l.id = legislator_id LEFT JOIN people ON slug = people_slug "
    "ORDER BY 1, position"
)


@pytest.mark.slow
def test_a_roll_is_read_again_as_members_arrive_and_keeps_its_id(new_hopper, tmp_path):
    options = {"Thorn": "yes", "Oak": "yes", "Van": "no", "Wyk": "no", "Elm": "yes", "Mr. Speaker": "yes"}
    vote = openstates.Vote("Passage", "2026-02-03", "upper", options)
    bills = write_bills(tmp_path / "bills", openstates.Bill("SB 1", sponsors=(), votes=(vote,)))
    people = [
        person(1, "Ida Thorn", role(1, "upper")),
        *(person(n, name) for n, name in enumerate(["Gus Oak", "Hal Elm", "Cy Thorn", "Eve Van Wyk", "Jo Ash"], 2)),
    ]
    files = [write_people(tmp_path / str(n), entry) for n, entry in enumerate(people)]
    at_once, in_turns = new_hopper(), new_hopper()
    at_once.load(*files, bills)
    in_turns.load(files[0], bills)
    [id_] = in_turns.column("SELECT id FROM roll_calls")
    for file in files[1:]:
        in_turns.load(file)
    assert in_turns.rows(VOTES) == [
        (id_, "lower", name, "no" if name == "Eve Van Wyk" else "yes")
        for name in ("Hal Elm", "Jo Ash", "Gus Oak", "Cy Thorn", "Eve Van Wyk")
    ]
    assert in_turns.content() == at_once.content()


def test_a_merge_in_a_frozen_session_unlinks_only_the_votes_that_clash(hopper, tmp_path):
    rolls = ({"Oak": "yes", "Elm": "no"}, {"Elm": "yes"})
    votes = tuple(openstates.Vote(f"Motion {n}", "2021-02-03", "lower", cast) for n, cast in enumerate(rolls))
    history = (("2021-02-02", "Introduced", "lower", ["introduction"]),)
    bill = openstates.Bill("HB 1", session="2021rs", actions=history, sponsors=(), votes=votes)
    hopper.load(
        write_people(tmp_path / "a", person(1, "Gus Oak"), person(2, "Hal Elm")), write_bills(tmp_path / "b", bill)
    )
    hopper("prune", "--archive", "al/2021rs", "--out", tmp_path / "out")
    before = hopper.rows(VOTES)
    hopper("review", "merge", key(1), key(2))
    linked = "SELECT count(legislator_id), count(*) FROM votes GROUP BY roll_call_id ORDER BY 2"
    assert hopper.rows(linked) == [(1, 1), (1, 2)]
    hopper("review", "merge", key(1), key(2), "--undo")
    assert hopper.rows(VOTES) == before
