"""The `votes` step and its files, against a stand-in for both chambers. Every vote is constructed."""

from dataclasses import replace

import pytest

from hopper.files.documents import Document
from hopper.sources.federal import SOURCE
from hopper.sources.federal.vote_fields import carried
from tests.builders import roster, write
from tests.fakes.chambers import MEMBERS, FakeChambers, Roll
from tests.fakes.server import ERROR_PAGE, Answer

RECENT = "2026-08-03"


def parsed(body):
    document = Document.of("vote", body)
    [format_] = [each for each in SOURCE.formats if each.recognises(document)]
    [raw] = format_.split(document)
    return raw.identifier, SOURCE.shapes[raw.shape].record(raw.payload)


@pytest.mark.parametrize("shape", [Roll.xml, Roll.data_json])
def test_a_vote_keeps_what_was_published(shape):
    bill, tied = parsed(shape(Roll("s", 7, "ynny", measure="H.Con.Res. 14", result="Bill Passed", tie_breaker="Yea")))
    assert (bill, tied.number, tied.yes, tied.no, len(tied.votes)) == ("HCONRES 14", 7, 2, 2, 4)
    assert (tied.passed, tied.tie_breaker, tied.tie_breaker_option) == (
        True,
        "Vice President of the United States",
        "yes",
    )

    _, lost = parsed(shape(Roll("h", 3, "yyn-", required="2/3", result="Failed")))
    assert (lost.yes, lost.no, lost.other, lost.required, lost.passed) == (2, 1, 1, "2/3", False)

    cast = {1: "Member3", 2: "Someone Else", 3: "Present"}
    under, election = parsed(shape(Roll("h", 2, cast, measure=None, result="Member3")))
    assert (under, election.passed, election.other, election.is_complete) == ("no bill lower 2025 2", None, 3, True)
    assert {(vote.option, vote.choice) for vote in election.votes} == {
        ("other", "Member3"), ("other", "Someone Else"), ("present", None),
    }  # fmt: skip

    cast = {11: "Guilty", 12: "Not Guilty", 13: "Guilty", 14: "Present, Giving Live Pair"}
    _, trial = parsed(shape(Roll("s", 9, cast, result="Not Guilty")))
    assert (trial.yes, trial.no, trial.passed, trial.is_complete) == (2, 1, False, True)
    assert sorted(vote.option for vote in trial.votes) == ["no", "present", "yes", "yes"]

    for measure in ("PN11-13", "PN1 PN2", "S. 5 S. 6", "Treaty Doc. 119-1"):
        assert parsed(shape(Roll("s", 8, measure=measure)))[0] == "no bill upper 2025 8"
    assert parsed(shape(Roll("h", 1, measure="QUORUM 2")))[0] == "no bill lower 2025 1"


def test_the_outcome_is_read_from_the_results_words():
    won = ("Agreed to", "Nomination Confirmed", "Decision of Chair Sustained", "Veto Overridden", "Guilty")
    lost = ("Motion to Table Failed", "Bill Defeated", "Objection Not Sustained", "Veto Sustained", "Not Guilty")
    assert [carried(words) for words in (*won, *lost, "Johnson (LA)", None)] == [True] * 5 + [False] * 5 + [None] * 2


@pytest.fixture
def chambers(hopper, tmp_path):
    old = [Roll(chamber, number) for chamber in "hs" for number in (1, 2, 3)]
    with FakeChambers(*old, *(Roll(chamber, n, day=RECENT) for chamber in "hs" for n in range(1, 8))) as fake:
        fake.serve(hopper)
        hopper.load(write(tmp_path / "roster.json", roster(MEMBERS)))
        yield fake


def poll(hopper, chambers, expect=0):
    chambers.requests.clear()
    result = hopper("ingest", "federal", "votes", "--json", expect=expect)
    hopper("promote", "--skip-refresh")
    return result


def tallies(hopper, chamber):
    query = "SELECT number, yes_count FROM roll_calls WHERE chamber = %s AND vote_date > '2026-01-01'"
    return dict(hopper.rows(query, chamber))


def test_news_and_corrections_are_found_and_a_quiet_poll_is_cheap(hopper, chambers):
    poll(hopper, chambers)
    assert (hopper.count("roll_calls"), hopper.count("votes WHERE legislator_id NOTNULL")) == (20, 80)
    ids, versions = hopper.column("SELECT id FROM roll_calls ORDER BY 1"), hopper.row_versions()
    poll(hopper, chambers)
    assert (len(chambers.requests), hopper.row_versions()) == (8, versions)

    # The latest is read again at once, one whose line on the menu changed too, and the others as they age.
    chambers.publish(*(Roll(chamber, number, "yyyy", RECENT) for chamber in "hs" for number in (1, 7)))
    poll(hopper, chambers)
    assert [(tallies(hopper, chamber)[1], tallies(hopper, chamber)[7]) for chamber in ("lower", "upper")] == [
        (3, 4),
        (4, 4),
    ]
    vacated = Roll("h", 2, {}, RECENT, subject="This vote was vacated by unanimous consent.")
    chambers.publish(vacated, replace(Roll("h", 3, day=RECENT), measure="H R 9"))
    hopper.env["HOPPER_TODAY"] = "2026-08-08"
    poll(hopper, chambers)
    assert tallies(hopper, "lower") == {1: 4, 2: 0, 3: 3, 4: 3, 5: 3, 6: 3, 7: 4}
    assert hopper.rows("SELECT passed, complete FROM roll_calls WHERE subject LIKE 'This vote%'") == [(None, False)]
    assert hopper.count("roll_calls WHERE filed_under = 'HR 9'") == 1
    assert hopper.column("SELECT id FROM roll_calls ORDER BY 1") == ids


def test_no_trap_loses_a_vote(hopper, chambers):
    late = Roll("s", 8, day=RECENT)
    chambers.publish(late)
    chambers.unpublished = {late.path, "/evs/2026/roll003.xml"}
    chambers.fail("2026/roll007", Answer('<xml>Error sanitizing file "roll007.xml".</xml>'), times=1)
    chambers.fail("2026/roll005", Answer(Roll("h", 4, day=RECENT).xml()))
    chambers.fail("2025/roll002", ERROR_PAGE)
    said = poll(hopper, chambers, expect=1).out
    assert "House roll call 3 of 2026 is missing" in said and "that of another vote" in said
    assert (sorted(tallies(hopper, "lower")), len(tallies(hopper, "upper"))) == ([1, 2, 4, 6, 7], 7)

    chambers.heal()
    chambers.unpublished = {late.path}
    assert poll(hopper, chambers).counts("roll_call", "ingest")["skipped"] == 1
    assert hopper.count("roll_calls") == 20
    hopper.env["HOPPER_TODAY"] = "2026-08-07"
    assert "Senate vote 8 of 2026 is missing" in poll(hopper, chambers, expect=1).out

    chambers.unpublished.clear()
    chambers.publish(Roll("h", 8, day=RECENT), Roll("h", 9, day=RECENT))
    for refused, other, held in (("/legislative/", "lower", 9), ("/evs/", "upper", 8)):
        chambers.fail(refused, Answer("<html>Access Denied</html>", 403))
        assert "refuses this network (HTTP 403)" in poll(hopper, chambers, expect=1).out
        assert len(tallies(hopper, other)) == held
        chambers.heal()
    poll(hopper, chambers)
    assert hopper.count("scrape_failures WHERE resolved_at IS NULL") == 0


def test_a_new_congress_may_have_no_vote_yet_but_not_for_long(hopper, chambers):
    hopper.env |= {"HOPPER_TODAY": "2027-01-04", "FEDERAL_VOTES": "senate"}
    poll(hopper, chambers)
    assert (hopper.count("roll_calls"), chambers.asked_for("/evs/")) == (10, [])
    hopper.env["HOPPER_TODAY"] = "2027-03-01"
    assert "The Senate has no vote of 2027" in poll(hopper, chambers, expect=1).out
    hopper.env["FEDERAL_VOTES"] = "both"
    assert "Set it to house, senate or off" in hopper("ingest", "federal", expect=2).err
