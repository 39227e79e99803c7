"""LegiScan's steps, against a constructed vendor."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.committee_files import entry
from tests.fakes.legiscan import KEY, SUNDAY, FakeLegiScan, error
from tests.fakes.openstates_server import FakeOpenStates
from tests.fakes.server import ERROR_PAGE, Answer
from tests.quota_month import Simulation
from tests.reading import client_of, words

TEXT = "Be it enacted that this is version {} of the text."
TITLES = "SELECT detail_json ->> 'title' FROM bill_staging WHERE retired_at IS NULL ORDER BY identifier"


@pytest.fixture
def vendor(hopper):
    with FakeLegiScan() as server:
        session = server.serve(hopper).add("al")
        for number in range(1, 7):
            session.add(f"HB{number}", title="Old", texts=(TEXT.format(1), TEXT.format(2)))
        session.build()
        yield server


def ingest(hopper, *arguments, expect=0):
    return hopper("ingest", "legiscan", *arguments, "--json", expect=expect)


def spend(hopper, queries):
    hopper.db.execute("UPDATE quota_usage SET used = %s", [queries])


def test_a_bill_is_hidden_only_when_a_second_list_lacks_it_too(hopper, vendor):
    [session] = vendor.sessions

    def shown_after(bills):
        session.bills = bills
        result = ingest(hopper, "lists")
        hopper("promote", "--no-fetch-detail")
        return hopper.count("mv_bills_list"), " ".join(result.json[0]["warnings"])

    ingest(hopper)
    whole = session.bills
    shown, warning = shown_after(whole[1:])
    assert (shown, "lacks 1 bill (HB 1)" in warning, "HB 1" in hopper("check").err) == (6, True, True)
    assert shown_after(whole) == (6, "")
    assert shown_after(whole[1:])[0] == 6
    shown, warning = shown_after(whole[1:])
    assert (shown, "now taken as deleted" in warning) == (5, True)


def test_a_dataset_is_downloaded_once_and_never_undoes_a_later_reply(hopper, vendor):
    [session] = vendor.sessions
    vendor.add("ky", 2019, flags={"prior": 1, "sine_die": 1}).build()
    ingest(hopper)
    assert vendor.ops() == ["getDatasetList", "getDatasetRaw", "getSessionList", "getMasterList"]
    session.bills[1].title = "Sunday's"
    sundays = session.build().dataset
    session.dataset, session.bills[0].title = None, "Wednesday's"
    del session.bills[5]
    ingest(hopper, "--state", "AL", "--full")
    assert vendor.ops().count("getBill") == 2

    session.dataset = sundays
    assert ingest(hopper, "datasets").counts("bill")["skipped"] == 1
    ingest(hopper, "lists")
    assert hopper.column(TITLES) == ["Wednesday's", "Sunday's", "Old", "Old", "Old"]
    ingest(hopper, "datasets", "--full")
    assert list(vendor.downloads.values()) == [1, 1]
    assert not hopper.count("raw_ingest WHERE url LIKE %s OR url LIKE %s", f"%{KEY}%", "%access-%")

    vendor.ops()
    assert ingest(hopper, "bills", "--state", "AL", "--bill", "HB 3").counts("bill") == {"unchanged": 1}
    assert vendor.ops() == ["getSessionList", "getMasterList", "getBill"]
    del session.bills[1:]
    assert "lacks 4 staged bills" in ingest(hopper, "lists", expect=1).out


def test_a_short_share_goes_by_priority_and_the_reserve_to_datasets(hopper, vendor):
    [session] = vendor.sessions
    ingest(hopper, "bills")
    for bill, day in zip(session.bills, ("07-01", "08-04", "07-30", "08-03"), strict=False):
        bill.title, bill.history = "New", ((f"2026-{day}", "Moved", "H"),)
    session.bills[2].status = 2
    ingest(hopper, "lists")
    # By 5 August, 5/31 of 9,000 queries have been released.
    spend(hopper, 1450)
    ingest(hopper, "details")
    assert hopper.column(TITLES) == ["Old", "New", "New", "Old", "Old", "Old"]

    spend(hopper, 9500)
    hopper.env["HOPPER_TODAY"] = "2026-08-31"
    session.build(SUNDAY + timedelta(days=28))
    vendor.ops()
    assert "kept for the weekly datasets" in ingest(hopper).out
    hopper("promote", "--skip-refresh")
    assert vendor.ops() == ["getDatasetList", "getDatasetRaw"]
    assert (hopper.column(TITLES).count("New"), hopper.count("details_due")) == (4, 0)


def test_each_bills_latest_text_comes_first_and_none_twice(hopper, vendor):
    ingest(hopper, "datasets")
    # Bills have had all that is released, 1,452, and lists most of the half day by which texts may run ahead.
    spend(hopper, 1591)
    assert "6 texts to go" in ingest(hopper, "texts").out
    assert hopper.column("SELECT raw_json ->> 'type' FROM text_staging") == ["Amended"] * 6
    spend(hopper, 0)
    ingest(hopper, "texts", "--full")
    assert vendor.ops().count("getBillText") == hopper.count("text_staging") == 12


def test_a_congress_is_asked_for_by_its_number_though_the_vendor_names_it_by_a_year(hopper, vendor):
    congress = vendor.add("us", year=2025)
    congress.add("HB1", texts=(TEXT.format(1),))
    congress.build()
    ingest(hopper, "datasets")
    ingest(hopper, "texts", "--congress", 118)
    assert hopper.count("text_staging") == 0
    ingest(hopper, "texts", "--congress", 119)
    assert hopper.count("text_staging") == 1


def test_errors_that_come_as_200(hopper, vendor):
    vendor.fail("getDatasetRaw", error("Invalid access key"), times=1)
    assert "LegiScan refused getDatasetRaw (Invalid access key)" in ingest(hopper, "datasets", expect=1).out
    vendor.fail("getDatasetRaw", ERROR_PAGE, times=1)
    assert "the reply is no ZIP" in ingest(hopper, "datasets", expect=1).out
    assert ingest(hopper, "datasets").counts("bill") == {"inserted": 6}

    vendor.fail("getDatasetList", error("API key has exceeded the rate limit"), times=1)
    assert "refused getDatasetList for now" in ingest(hopper, "datasets", expect=1).out

    hopper.env["LEGISCAN_API_KEY"] = "another-key"
    assert "Check LEGISCAN_API_KEY" in ingest(hopper, "texts", expect=1).out
    hopper.env["LEGISCAN_API_KEY"] = KEY

    vendor.ops()
    vendor.quota = vendor.queries.total() + 2
    assert "exceeded maximum query count" in ingest(hopper, "texts").out
    ingest(hopper)
    assert (len(vendor.ops()), hopper.count("text_staging")) == (3, 2)
    hopper.env["HOPPER_TODAY"] = "2026-09-01"
    ingest(hopper, "datasets")
    assert vendor.ops() == ["getDatasetList"]


def test_a_first_run_in_january_reads_last_years_session_and_is_never_green_with_nothing(hopper, vendor):
    hopper.env["HOPPER_TODAY"] = "2027-01-04"
    vendor.sessions[0].flags = {"prior": 1, "sine_die": 1}
    vendor.sessions[0].build()
    vendor.fail("getDatasetList", Answer({"status": "OK", "datasetlist": []}), times=1)
    assert "lists no dataset" in ingest(hopper, "datasets", expect=1).out
    assert ingest(hopper, "datasets").counts("bill") == {"inserted": 6}


@pytest.mark.slow
def test_the_end_of_a_busy_month_stays_inside_both_quotas(hopper, monkeypatch):
    """`benchmarks/quota_month.py` runs a whole month. This takes up its last day, with both quotas nearly spent."""
    with FakeLegiScan() as legiscan, FakeOpenStates() as openstates:
        simulation = Simulation(hopper, monkeypatch, legiscan, openstates, datetime(2026, 5, 31, tzinfo=UTC))
        legiscan.queries["May 2026"] = 8860
        hopper.db.execute(
            "INSERT INTO quota_usage VALUES "
            "('legiscan.api', 'month', '2026-05-01 00:00Z', 8860), ('openstates.api', 'day', '2026-05-31 00:00Z', 220)"
        )
        simulation.run(days=1, hours_between_ticks=12)
    assert 9000 <= legiscan.queries["May 2026"] <= 9500 and "getBill" in legiscan.ops()
    assert list(legiscan.downloads.values()) == [1] * 52
    assert list(simulation.openstates_by_day.values()) == [250 - 220]
    assert not [run for run in simulation.statuses if run[2] == "failed"]


def test_bills_with_a_meeting_ahead_are_read_again_within_the_quota(hopper, vendor):
    [session] = vendor.sessions
    for bill, day in zip(session.bills, ("2026-08-06", "2026-08-01", "2026-10-01"), strict=False):
        bill.fields = {"calendar": [entry(day)]}
    session.build()
    ingest(hopper, "datasets")
    session.bills[0].fields = {"calendar": [entry(location="Room 2")]}
    spend(hopper, 9_000)
    vendor.ops()
    ingest(hopper, "hearings")
    assert vendor.ops() == []
    spend(hopper, 0)
    ingest(hopper, "hearings")
    ingest(hopper, "hearings")
    assert vendor.ops() == ["getBill"]
    hopper("promote", "--no-fetch-detail")
    assert hopper.one("SELECT location FROM meetings WHERE meeting_date = '2026-08-06'") == "Room 2"


def test_versions_are_named_without_ids_and_any_two_are_compared(hopper, vendor):
    [session] = vendor.sessions
    session.bills[:] = session.bills[:1]
    session.bills[0].texts = TEXT.format(1), TEXT.format(2), TEXT.format(2).upper()
    session.build()
    ingest(hopper, "datasets")
    ingest(hopper, "texts")
    hopper("promote", "--no-fetch-detail")
    assert hopper.column("SELECT version FROM bill_texts ORDER BY position") == ["Introduced", "Amended", "Amended (2)"]
    assert "Amended -> Amended (2): the same words" in hopper("diff", "al HB1").out
    bill = f"/bills/{hopper.one('SELECT id FROM entities_bills')}"
    with client_of(hopper) as client:
        for path in (f"{bill}/", f"{bill}/texts/3/"):
            assert "“Amended (2)” has the same words as “Amended”" in words(client, path)
        assert "From “Introduced” to “Amended (2)”" in words(client, f"{bill}/texts/3/?against=1")
        [change] = client.get(f"/api{bill}/texts/1?against=3").json()["diff"]["changes"]
        assert (change["removed"], change["added"]) == ("2", "1")
        assert client.get(f"/api{bill}/texts/1?against=4").status_code == 400
    # As an earlier release may have left it.
    hopper.db.execute("UPDATE bill_versions SET words_added = 9; UPDATE promote_state SET rules = 'old'")
    hopper("promote", "--no-fetch-detail")
    assert hopper.column("SELECT words_added FROM bill_versions") == [1]
