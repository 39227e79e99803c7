"""New York from the network, against a fake vendor with constructed members and bills."""

import itertools
from datetime import datetime, timedelta

import pytest

from hopper.core import clock
from hopper.sources.nyleg import client, steps
from tests.fakes.nyleg import KEY, OUTAGE, FakeOpenLegislation, bill, blank_bill, error, member, version
from tests.fakes.server import Answer

ALDER = member(1, "Ann Alder", districts={2023: 1, 2025: 1})
BIRCH = member(2, "Bo Birch", "ASSEMBLY")
CEDAR = member(3, "Cy Cedar")
NUMBERS = ["S 1", "S 2", "S 3", "S 4", "S 5"]


@pytest.fixture
def set_clock(monkeypatch):
    def set_(moment):
        ticks = itertools.count()
        monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(moment) + timedelta(microseconds=next(ticks)))

    set_("2026-06-02T16:00Z")
    return set_


@pytest.fixture
def vendor(hopper, monkeypatch, set_clock):
    monkeypatch.setattr(client, "PAGE_SIZE", 2)
    monkeypatch.setattr(steps, "_DETAILS_AT_A_TIME", 2)
    bills = [bill(f"S{n}", ALDER, actions=[(f"2025-02-0{n}", "REFERRED TO FINANCE")]) for n in range(1, 6)]
    with FakeOpenLegislation([ALDER, BIRCH], bills) as fake:
        fake.serve(hopper)
        yield fake


def poll(hopper, vendor, *arguments, expect=0):
    vendor.requests.clear()
    result = hopper("ingest", "nyleg", *arguments, "--json", expect=expect)
    hopper("promote", "--no-fetch-detail", "--skip-refresh")
    return result


def details_asked(vendor):
    return [asked.path.rpartition("/")[2] for asked in vendor.asked_for("/bills/2025/")]


def visible(hopper):
    return hopper.column("SELECT identifier FROM entities_bills WHERE NOT hidden ORDER BY 1")


def title_of(hopper, identifier):
    return hopper.one("SELECT title FROM entities_bills WHERE identifier = %s", identifier)


def cursors(hopper):
    return dict(hopper.rows("SELECT step || ' ' || scope, cursor FROM poller_watermarks"))


def test_a_first_run_loads_the_session_and_the_next_reads_only_the_feed(hopper, vendor, set_clock):
    poll(hopper, vendor)
    assert visible(hopper) == NUMBERS
    assert hopper.count("bill_texts") == hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 5
    assert hopper.rows("SELECT kind, total FROM vendor_counts ORDER BY 1") == [("bill", 5), ("member", 2)]
    assert [asked.get("offset") for asked in vendor.asked_for("/bills/2025?")] == ["1", "3", "5"]
    assert hopper.count("raw_ingest WHERE strpos(url, %s) > 0", KEY) == 0

    before = hopper.row_versions()
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor)
    assert [asked.path.removeprefix("/api/3/") for asked in vendor.requests] == [
        "members/2025",
        "bills/updates/2026-06-02T11:58:00/2026-06-02T12:58:00",
    ]
    assert cursors(hopper)["updates ny"] == "2026-06-02T11:58:00-04:00"
    assert hopper.row_versions() == before


def test_an_empty_feed_moves_no_cursor_and_a_row_with_no_id_holds_none(hopper, vendor, set_clock):
    poll(hopper, vendor)
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor)
    vendor.change(bill("S1", ALDER, title="Changed"), "2026-06-02T12:30:00")
    vendor.changes.append(("2026-06-02T12:31:00", 2025, "?"))
    set_clock("2026-06-02T18:00Z")
    poll(hopper, vendor, expect=1)
    assert (title_of(hopper, "S 1"), cursors(hopper)["updates ny"]) == ("Changed", "2026-06-02T13:58:00-04:00")


def test_a_session_is_usable_after_its_lists_and_promote_fetches_the_newest_details_first(hopper, vendor):
    vendor.serve(hopper, concurrency=1)
    poll(hopper, vendor, "lists")
    assert (visible(hopper), details_asked(vendor), hopper.count("bill_texts")) == (NUMBERS, [], 0)
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 5
    hopper("promote")
    assert details_asked(vendor) == ["S5", "S4", "S3", "S2", "S1"]
    assert (hopper.count("bill_texts"), hopper.count("details_due")) == (5, 0)


def test_the_feed_brings_changes_of_any_session_and_can_be_rewound(hopper, vendor, set_clock):
    poll(hopper, vendor)
    for number in ("S1", "S2", "S6"):
        vendor.change(bill(number, ALDER, title="Changed"), "2026-06-02T12:30:00.25")
    vendor.change(bill("S9", ALDER, session=2023, title="Changed"), "2026-06-02T11:58:00")
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor)
    changed = hopper.column("SELECT nyleg_bill_id FROM entities_bills WHERE title = 'Changed' ORDER BY 1")
    assert changed == ["S1-2025", "S2-2025", "S6-2025", "S9-2023"]

    for cursor, of_2023 in (("2026-06-02T12:15-04:00", 0), ("unreadable", 1)):
        hopper.db.execute("UPDATE poller_watermarks SET cursor = %s WHERE step = 'updates'", [cursor])
        poll(hopper, vendor)
        assert (sorted(details_asked(vendor)), len(vendor.asked_for("/bills/2023/"))) == (["S1", "S2", "S6"], of_2023)


def test_a_change_in_the_hour_that_november_repeats_is_not_lost(hopper, vendor, set_clock):
    set_clock("2026-11-01T05:45Z")
    poll(hopper, vendor)
    vendor.change(bill("S1", ALDER, title="Changed"), "2026-11-01T01:10:00")
    set_clock("2026-11-01T06:30Z")
    poll(hopper, vendor)
    assert title_of(hopper, "S 1") == "Changed"


def test_a_change_after_a_first_load_that_broke_off_is_not_lost(hopper, vendor, set_clock):
    vendor.fail("offset=3", OUTAGE)
    poll(hopper, vendor, "lists", expect=1)
    assert cursors(hopper) == {}
    poll(hopper, vendor, "details")
    vendor.heal()
    vendor.change(vendor.bills[2025, "S1"] | {"additionalSponsors": {"items": [BIRCH]}}, "2026-06-02T12:30:00")
    set_clock("2026-06-03T16:00Z")
    poll(hopper, vendor)
    assert (visible(hopper), hopper.count("bill_sponsorships")) == (NUMBERS, 6)


def test_a_feed_that_breaks_off_leaves_the_cursor(hopper, vendor, set_clock):
    poll(hopper, vendor)
    before = cursors(hopper)
    for number in ("S1", "S2", "S3"):
        vendor.change(bill(number, ALDER, title="Changed"), "2026-06-02T12:30:00")
    vendor.fail("processed&limit=2&offset=3", Answer(error(-1), 500))
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor, expect=1)
    assert cursors(hopper) == before
    vendor.heal()
    poll(hopper, vendor)
    assert title_of(hopper, "S 3") == "Changed"


def test_a_list_that_shifts_between_pages_is_read_again(hopper, vendor):
    vendor.before_page = lambda offset: offset == 3 and vendor.bills.pop((2025, "S1"), None)
    poll(hopper, vendor)
    assert visible(hopper) == NUMBERS[1:]


def test_a_list_that_never_adds_up_fails(hopper, vendor):
    vendor.ignores_offset = True
    [outcome] = poll(hopper, vendor, "lists", expect=1).json
    assert "counts 5 rows in bills/2025, but gave 2" in outcome["problems"][0]
    assert cursors(hopper) == {}


def test_a_malformed_entry_is_quarantined_and_the_list_still_adds_up(hopper, vendor):
    vendor.bills[2025, "S3"]["basePrintNo"] = None
    result = poll(hopper, vendor, "lists", expect=1)
    assert result.counts("bill") == {"inserted": 4, "quarantined": 1}
    assert "lists 2025" in cursors(hopper)


def test_only_the_vendors_own_word_removes_a_bill_and_it_can_come_back(hopper, vendor, set_clock):
    poll(hopper, vendor)
    withdrawn = vendor.bills[2025, "S1"]
    vendor.withdraw("S1", "2026-06-02T12:30:00")
    set_clock("2026-06-02T17:00Z")
    for fault in (OUTAGE, Answer(error(12), 404)):
        vendor.fail("/2025/S1", fault, times=1)
        poll(hopper, vendor, expect=1)
        assert visible(hopper) == NUMBERS
    poll(hopper, vendor)
    assert (visible(hopper), hopper.count("details_due")) == (NUMBERS[1:], 0)

    vendor.change(withdrawn, "2026-06-02T13:30:00")
    set_clock("2026-06-02T18:00Z")
    poll(hopper, vendor)
    assert visible(hopper) == NUMBERS


def test_details_stop_early_in_an_outage_and_go_on_from_there(hopper, vendor):
    poll(hopper, vendor, "lists")
    vendor.fail("/bills/2025/", OUTAGE)
    [outcome] = poll(hopper, vendor, "details", expect=1).json
    assert len(details_asked(vendor)) == 3
    assert ["outage" in problem for problem in outcome["problems"]] == [True]

    vendor.heal()
    for always_failing in ("/S5", "/S4"):
        vendor.fail(always_failing, Answer(error(-1), 500))
    poll(hopper, vendor, "details", expect=1)
    assert hopper.count("bill_texts") == 3

    vendor.heal()
    poll(hopper, vendor, "details")
    assert sorted(details_asked(vendor)) == ["S4", "S5"]
    assert hopper.count("scrape_failures WHERE resolved_at IS NULL") == 0


def test_a_blank_bill_is_staged_skipped_and_asked_for_again(hopper, vendor):
    vendor.bills[2025, "S6"] = blank_bill("S6")
    poll(hopper, vendor)
    assert (visible(hopper), hopper.count("nyleg_bill_staging WHERE identifier = 'S 6'")) == (NUMBERS, 2)
    vendor.bills[2025, "S6"] = bill("S6", ALDER)
    poll(hopper, vendor)
    assert (details_asked(vendor), visible(hopper)[-1], hopper.count("details_due")) == (["S6"], "S 6", 0)


def test_sponsors_who_are_on_no_staged_roster_are_found(hopper, vendor):
    poll(hopper, vendor, "members")
    vendor.members.append(CEDAR)
    unlisted = member(4, "Di Dogwood")
    vendor.bills[2025, "S1"] = bill("S1", ALDER, versions={"": version(cosponsors=[CEDAR, unlisted])})
    poll(hopper, vendor, "bills")
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NULL") == 0
    late = "SELECT source_member_id, format FROM nyleg_member_staging WHERE source_member_id > '2' ORDER BY 1"
    assert hopper.rows(late) == [("3", "member"), ("4", "embedded-member")]

    vendor.members.append(unlisted)
    poll(hopper, vendor, "members")
    assert hopper.column("SELECT family_name FROM people ORDER BY 1") == ["Alder", "Birch", "Cedar", "Dogwood"]


def test_a_substitution_that_is_undone_outweighs_the_older_list_entry(hopper, vendor, set_clock):
    vendor.bills[2025, "A1"] = bill("A1", BIRCH, status="SIGNED_BY_GOV")
    vendor.bills[2025, "S1"] = bill("S1", ALDER, substituted_by="A1")
    status = "SELECT status FROM entities_bills WHERE identifier = 'S 1'"
    poll(hopper, vendor)
    assert hopper.one(status) == "ENACTED"
    vendor.change(bill("S1", ALDER), "2026-06-02T12:30:00")
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor)
    assert hopper.one(status) == "REFERRED"


def test_a_new_session_is_no_failure_before_it_is_published_and_is_loaded_after(hopper, vendor, set_clock):
    set_clock("2027-01-01T04:00Z")
    poll(hopper, vendor)
    set_clock("2027-01-02T16:00Z")
    poll(hopper, vendor)
    assert "lists 2027" not in cursors(hopper)
    vendor.members[0] = member(1, "Ann Alder", districts={2025: 1, 2027: 1})
    vendor.bills[2027, "S1"] = bill("S1", vendor.members[0], session=2027)
    poll(hopper, vendor)
    sessions = hopper.column("SELECT session FROM entities_bills WHERE identifier = 'S 1' ORDER BY 1")
    assert sessions == ["2025-2026", "2027-2028"]


def test_a_first_run_in_january_reads_the_last_session_and_is_never_green_with_nothing(hopper, vendor, set_clock):
    set_clock("2027-01-02T16:00Z")
    outcomes = hopper("ingest", "nyleg", "--session-year", 2027, "--json", expect=1).out
    assert "lists no members of 2027" in outcomes
    assert "lists no bills of 2027" in hopper("ingest", "nyleg", "lists", "--session-year", 2027, expect=1).err
    poll(hopper, vendor)
    assert (visible(hopper), hopper.count("people")) == (NUMBERS, 2)


def test_sessions_are_chosen_by_either_of_their_years(hopper, vendor):
    vendor.bills[2023, "S9"] = bill("S9", ALDER, session=2023)
    poll(hopper, vendor, "--session-year", 2024)
    assert visible(hopper) == ["S 9"]
    hopper.env["HOPPER_SINCE_YEAR"] = "2022"
    poll(hopper, vendor)
    assert {asked.path[-4:] for asked in vendor.asked_for("/members/")} == {"2021", "2023", "2025"}
    assert visible(hopper) == [*NUMBERS, "S 9"]
    assert "begins with 2009" in hopper("ingest", "nyleg", "--session-year", 2007, expect=2).err


def test_bill_since_and_full_leave_the_feeds_cursor_alone(hopper, vendor, set_clock):
    poll(hopper, vendor)
    before = cursors(hopper)["updates ny"]
    set_clock("2026-06-02T17:00Z")
    poll(hopper, vendor, "--bill", "s. 2b", "--bill", "S3-2026")
    assert sorted(details_asked(vendor)) == ["S2", "S3"]
    assert "not a New York bill" in hopper("ingest", "nyleg", "--bill", "HR1", expect=2).err

    vendor.change(bill("S4", ALDER, title="Changed"), "2026-05-01T09:00:00")
    poll(hopper, vendor, "--since", "2026-05-01")
    assert details_asked(vendor) == ["S4"]

    del vendor.bills[2025, "S1"]
    poll(hopper, vendor, "--full")
    assert (len(details_asked(vendor)), visible(hopper)) == (5, NUMBERS[1:])
    assert cursors(hopper)["updates ny"] == before


def test_a_wrong_or_missing_key_is_named(hopper, vendor):
    hopper.env["NYLEG_API_KEY"] = "a-wrong-key-for-the-fake"
    result = hopper("ingest", "nyleg", expect=1)
    assert "Check NYLEG_API_KEY" in result.err
    assert "a-wrong-key" not in result.out + result.err
    del hopper.env["NYLEG_API_KEY"]
    assert "NYLEG_API_KEY is not set" in hopper("ingest", "nyleg", expect=1).err
