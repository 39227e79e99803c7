"""One roll call from many records, with or without a bill, and the ids that it keeps. All are constructed."""

import json
from datetime import UTC, date, datetime, timedelta
from itertools import count, permutations

import pytest

from hopper.kinds.roll_calls.merge import Account, merge_roll_calls
from hopper.kinds.staged import Staged
from hopper.records import RollCall, Vote
from hopper.records.roll_calls import number_in
from tests.builders import billstatus, roster, write
from tests.fakes import openstates
from tests.fakes.chambers import MEMBERS, Roll, files
from tests.people_files import key, person, write_bills, write_people

RANKS = {"federal": 10, "openstates": 20, "legiscan": 30}
OPTIONS = {"y": "yes", "n": "no", "-": "absent"}
_ids = count(1)


def account(source, motion, cast, bill="HR 1", day=5, **fields):
    votes = tuple(Vote(f"Member{seat}", OPTIONS[letter]) for seat, letter in enumerate(cast))
    fields = {"yes": cast.count("y"), "no": cast.count("n")} | fields
    if source == "federal":
        fields["official_key"] = f"lower 2026 {fields['number']}"
    call = RollCall(date=date(2026, 1, day), motion=motion, chamber="lower", votes=votes, **fields)
    at = datetime(2026, 1, day, tzinfo=UTC)
    staged = Staged(next(_ids), source, "a", motion, bill, b"", at, at, True, False, RANKS[source], call)
    return Account(staged, call, [(0, "", seat, vote.name, vote.option) for seat, vote in enumerate(votes, 1)])


def hinted(motion, cast, number, **fields):
    return account("legiscan", motion, cast, number=number, number_is_hint=True, **fields)


CASES = {
    "another wording": ([account("openstates", "A", "yyn"), account("legiscan", "B", "", yes=2, no=1)], "AB"),
    "one tally twice": ([account("openstates", "A", "yyn"), account("openstates", "B", "yyn")], "A B"),
    "told apart by their names": (
        [*(account("openstates", *each) for each in (("A", "yyn"), ("B", "nyy"))), account("legiscan", "C", "nyy")],
        "A BC",
    ),
    "one tally, other names": ([account("openstates", "A", "yynn"), account("legiscan", "B", "nnyy")], "A B"),
    "a yea apart": ([account("openstates", "A", "yyyn-"), account("legiscan", "B", "yyyny")], "AB"),
    "near two": (
        [account("openstates", "A", "yyy-y"), account("openstates", "B", "yy-yy"), account("legiscan", "C", "yyyyy")],
        "A B C",
    ),
    "near one, and equal to another": (
        [account("openstates", "A", "yyy-"), account("openstates", "B", "yyyy"), account("legiscan", "C", "yyyy")],
        "A BC",
    ),
    "another number": ([account("federal", "A", "yyn", number=5), hinted("B", "yyn", 6)], "A B"),
    "a digit dropped": ([account("federal", "A", "yyn", number=190), hinted("B", "yyn", 10)], "AB"),
    "a corrected tally": ([account("federal", "A", "ynnn", number=5), hinted("B", "yn--", 5)], "AB"),
    "past midnight": ([account("federal", "A", "yyn", number=5), hinted("B", "yyn", 5, day=6)], "AB"),
    "several bills at once": (
        [
            account("federal", "A", "yyn", "no bill", number=5),
            hinted("B", "yyn", 5),
            hinted("C", "yyn", 5, bill="HR 2"),
        ],
        "ABC",
    ),
}


@pytest.mark.parametrize(("accounts", "expected"), CASES.values(), ids=CASES)
def test_which_records_are_one_vote(accounts, expected):
    for order in permutations(accounts):
        merged = merge_roll_calls(order)
        assert " ".join(sorted("".join(sorted(a.call.motion for a in one.accounts)) for one in merged)) == expected
        assert len({(one.best.staged.belongs_to, one.key) for one in merged}) == len(merged)


def test_a_number_that_may_be_cut_short_is_not_shown():
    [alone] = merge_roll_calls([hinted("B", "yyn", 7)])
    assert alone.call.number is None
    motions = ("House Vote #15 - 2026", "Third Reading RCS# 12", "Roll Call No. 7", "Roll Call 35-0", "Amendment #4")
    assert list(map(number_in, motions)) == [15, 12, 7, None, None]


CALLS = "SELECT id, number, bill_id NOTNULL FROM roll_calls ORDER BY chamber, number"


@pytest.mark.slow
def test_a_vote_needs_no_bill_and_is_linked_when_its_bill_or_its_members_come(new_hopper, tmp_path):
    votes = write(tmp_path / "votes", files(Roll("h", 1, measure="QUORUM"), Roll("h", 2), Roll("s", 1, measure="PN5")))
    some = write(tmp_path / "some.json", roster(MEMBERS[:2]))
    everyone, bill = write(tmp_path / "all.json", roster(MEMBERS)), write(tmp_path / "hr1.xml", billstatus(1))
    at_once, in_turns = new_hopper(), new_hopper()
    at_once.load(everyone, bill, votes)
    assert in_turns.load(some, votes).counts("roll_call") == {"inserted": 3}
    (quorum, *_), (passage, *_), (nomination, *_) = in_turns.rows(CALLS)
    assert len(in_turns("review", "--json").json["names"]) == 6
    in_turns.load(everyone)
    in_turns.load(bill)
    assert in_turns.rows(CALLS) == [(quorum, 1, False), (passage, 2, True), (nomination, 1, False)]
    assert in_turns.count("votes WHERE legislator_id IS NULL") == 0
    assert in_turns.content() == at_once.content()
    assert in_turns.column("SELECT detail FROM bill_events WHERE kind = 'roll_calls'") == [{"new": [passage]}]

    assert "vote_119_1_00001.xml" in in_turns("trace", "vote", nomination).out
    assert len(in_turns("export", "votes", "--state", "us").out.splitlines()) == 13
    assert len(in_turns("export", "roll_calls", "--state", "ny").out.splitlines()) == 1

    before = in_turns.content(), in_turns.rows(CALLS)
    in_turns.env["HOPPER_TODAY"] = "2027-06-01"
    in_turns("promote")
    in_turns("prune", "--archive", "us/119", "--out", tmp_path / "out")
    assert in_turns.count("roll_call_staging") == 0
    in_turns("import", *(tmp_path / "out").iterdir())
    in_turns("promote", "--all-staging")
    assert (in_turns.content()["votes"], in_turns.rows(CALLS)) == (before[0]["votes"], before[1])


def test_ids_outlast_an_exclusion_a_new_vote_with_the_same_tally_and_a_merge_of_people(hopper, tmp_path):
    def vote(motion):
        return openstates.Vote(motion, "2026-02-03", "lower", {"Oak": "yes", "Elm": "no"})

    def calls():
        return dict(hopper.rows("SELECT motion, id FROM roll_calls"))

    scraped = write_bills(
        tmp_path / "a", openstates.Bill("HB 1", sponsors=(), votes=(vote("Passage"), vote("Speaker")))
    )
    [election] = [path for path in scraped.rglob("vote_event*") if b"Speaker" in path.read_bytes()]
    fields = json.loads(election.read_bytes())
    election.write_text(json.dumps(fields | {"bill": None, "bill_identifier": None}))
    hopper.load(write_people(tmp_path / "people", person(1, "Gus Oak"), person(2, "Hal Elm")), scraped)
    ids = calls()
    assert hopper.column("SELECT motion FROM roll_calls WHERE bill_id IS NULL") == ["Speaker"]

    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "al"
    hopper("promote", expect=None)
    assert calls() == {}
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "wy"
    hopper.load(write_bills(tmp_path / "b", openstates.Bill("HB 1", sponsors=(), votes=(vote("Amendment"),))))
    assert calls().items() > ids.items()
    news = hopper.column("SELECT detail -> 'new' FROM bill_events WHERE detail ? 'new' ORDER BY id")
    assert news == [[ids["Passage"]], [calls()["Amendment"]]]

    hopper("review", "merge", key(1), key(2))
    assert hopper.count("votes WHERE legislator_id NOTNULL") == 3
    hopper("review", "merge", key(1), key(2), "--undo")
    assert hopper.count("votes WHERE legislator_id NOTNULL") == 6


def test_where_rolls_name_no_absentee_those_left_off_missed_them_unless_they_may_be_an_open_name(hopper, tmp_path):
    rolls = ("Ash Elm Fir Oak", "Ash Elm Fir", "Zed Elm Fir Oak", "Zed Elm Oak")
    votes = tuple(openstates.Vote(names, "2026-02-03", "lower", dict.fromkeys(names.split(), "yes")) for names in rolls)
    people = (person(number, f"Gus {name}") for number, name in enumerate(rolls[0].split(), 1))
    bill = openstates.Bill("HB 1", sponsors=(), votes=votes)
    hopper.load(write_people(tmp_path / "people", *people), write_bills(tmp_path / "bills", bill))
    counts = (
        "SELECT roll_calls, missed, incomplete_roll_calls FROM mv_legislator_votes "
        "JOIN entities_legislators l ON l.id = legislator_id ORDER BY people_slug"
    )
    assert hopper.rows(counts) == [(2, 0, 2), (4, 0, 0), (4, 1, 0), (4, 1, 0)]


def test_an_override_by_a_bare_majority_is_not_said_to_have_carried(hopper, tmp_path):
    options = {"Ada Quill": "yes", "Bob Vale": "yes", "Cy Thorn": "yes", "Di Marsh": "no", "Ed Fenn": "no"}
    votes = tuple(openstates.Vote(motion, "2026-02-03", "lower", options) for motion in ("Passage", "Veto Override"))
    bills = write_bills(tmp_path / "bills", openstates.Bill("HB 1", votes=votes))
    hopper.load(write_people(tmp_path / "people", person(1, "Ada Quill")), bills)
    assert dict(hopper.rows("SELECT motion, passed FROM roll_calls")) == {"Passage": True, "Veto Override": None}


def test_a_majority_is_not_said_to_have_carried_once_the_history_says_that_it_lost(hopper, tmp_path):
    options = {"Ada Quill": "yes", "Bob Vale": "yes", "Cy Thorn": "yes", "Di Marsh": "no", "Ed Fenn": "no"}
    bill = openstates.Bill("HB 1", votes=(openstates.Vote("Vote #5", "2026-02-03", "lower", options),))
    hopper.load(write_people(tmp_path / "people", person(1, "Ada Quill")), write_bills(tmp_path / "0", bill))
    assert hopper.column("SELECT passed FROM roll_calls") == [True]

    for hours, (line, passed) in enumerate([("Third Reading Lost", None), ("Third Reading Passed", True)], 1):
        bill.actions += (("2026-02-03", line, "lower", []),)
        scraped = openstates.scraper_files([bill], openstates.START + timedelta(hours=hours))
        hopper.load(openstates.write_files(tmp_path / str(hours), scraped))
        assert hopper.column("SELECT passed FROM roll_calls") == [passed]
