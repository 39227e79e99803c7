"""Coverage, through the command, the API and the pages, with constructed bills."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from hopper.pipeline.polling import plan
from tests.builders import write
from tests.fakes.git_mirror import scrape
from tests.fakes.openstates import Bill, session_of_bills, write_people
from tests.reading import client_of

SCRAPED = datetime(2026, 8, 1, tzinfo=UTC)
FILED = (("2026-01-28", "Introduced", "lower", ["introduction"]),)
AHEAD = (("2026-12-01", "Hearing scheduled", "lower", []),)


@pytest.fixture(scope="module")
def held(new_module_hopper):
    hopper, [law, *others] = new_module_hopper(), session_of_bills()
    bills = [
        law,
        replace(law, identifier="HB 3", votes=()),
        *others,
        replace(law, state="md", session="2026", votes=()),
        Bill("HB 1", "ga", "2026_ss"),
        Bill("HB 1", "ky", "2025RS", actions=(("2025-02-04", "Introduced", "lower", ["introduction"]),)),
        Bill("A 1", "nj", "222", actions=FILED),
        Bill("A 2", "nj", "222", actions=AHEAD),
    ]
    for state in {bill.state for bill in bills}:
        write_people(folder := hopper.home / "people" / state, state)
        for file in folder.iterdir():
            file.write_text(file.read_text().replace("00000000-0000-4", f"{state.encode().hex()}0000-0000-4"))
    hopper.load(hopper.home / "people", write(hopper.home / "in", scrape(bills, SCRAPED)))
    return hopper


def gaps(legislature):
    return [(session["name"], [gap["kind"] for gap in session["gaps"]]) for session in legislature["sessions"]]


def test_each_gap_is_named_with_its_remedy(held):
    found = {each["jurisdiction"]: each for each in held("coverage", "--json").json}
    assert len(found) == 53
    assert {code: (found[code]["level"], gaps(found[code])) for code in ("al", "md", "ga", "ky", "nj", "us")} == {
        "al": ("current", [("2026rs", ["text"])]),
        "md": ("no_votes", [("2026", ["votes", "text"])]),
        "ga": ("other_sessions", [("2025_26", ["not_held"]), ("2026_ss", ["text"])]),
        "ky": ("other_sessions", [("2026RS", ["not_held"]), ("2025RS", ["stopped", "text"])]),
        "nj": ("behind", [("222", ["stopped", "text"])]),
        "us": ("none", [("119", ["not_held"])]),
    }
    figures = ("bills", "latest_action_date", "confirmed_at", "sponsors_share", "votes_share", "text_share")
    assert [found["al"]["sessions"][0][name] for name in figures] == [
        4,
        "2026-04-02",
        SCRAPED.isoformat(),
        0.75,
        0.25,
        0,
    ]
    assert found["ga"]["sessions"][0]["votes_share"] is None

    printed = held("coverage", "--state", "NJ,GA").out
    assert "Its data stops on January 28, 2026" in printed
    assert "Run `hopper run --state ga`. If the gap remains, set OPENSTATES_API_KEY or LEGISCAN_API_KEY" in printed


def test_time_alone_opens_gaps(held, monkeypatch):
    monkeypatch.setenv("HOPPER_TODAY", "2027-03-01")
    alabama, jersey = held("coverage", "--state", "al,nj", "--json").json
    assert (alabama["sessions"][0]["title"], gaps(alabama)) == (
        "2027 Regular Session",
        [(None, ["not_held"]), ("2026rs", ["text"])],
    )
    assert "unconfirmed" in gaps(jersey)[0][1]


def test_the_route_and_the_pages_tell_none_from_not_held(held):
    with client_of(held) as client:
        assert [each["level"] for each in client.get("/api/coverage?state=nj,ga").json()] == [
            "other_sessions",
            "behind",
        ]
        assert [client.get(f"/api/coverage?{asked}").status_code for asked in ("state=zz", "stat=ga")] == [400, 422]
        assert "This regular session is not held here." in client.get("/coverage/").text
        assert 'class="other_sessions" href="/states/ga/"' in client.get("/").text
        assert "Its data stops on January 28, 2026" in client.get("/states/nj/").text


def test_a_legislature_whose_data_stands_still_is_reported_once_it_is_polled(held):
    line = "New Jersey is in session, but its latest action is of 2026-01-28"
    held.env["OPENSTATES_MIRROR"] = str(held.home / "{state}")
    held("status")
    assert line not in held("check", expect=None).err
    held("tier", "NJ", "auto")
    plan.record_poll(held.db, "openstates", ["nj", "al"])
    reported = held("check", expect=None).err
    assert (line in reported, "Alabama is in session" in reported) == (True, False)


def test_the_counts_follow_a_change_and_a_hidden_session(hopper, tmp_path):
    def shown():
        return [session["bills"] for session in hopper("coverage", "--state", "al", "--json").json[0]["sessions"]]

    write_people(tmp_path / "people")
    hopper.load(tmp_path / "people", write(tmp_path / "first", scrape([Bill("HB 1")])))
    hopper.load(write(tmp_path / "second", scrape([Bill("HB 2")])))
    assert shown() == [2]
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "al"
    hopper("promote", "--force", expect=None)
    assert shown() == [0]
    assert "exclusion list of openstates" in hopper("coverage", "--state", "al").out
