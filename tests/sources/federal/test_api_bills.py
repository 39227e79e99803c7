"""Bills from Congress.gov, against a fake that has the real one's traps."""

import zipfile
from datetime import datetime

import pytest

from hopper.core import clock
from tests.builders import INTRODUCED, PASSED, billstatus, roster, write
from tests.fakes.congress import KEY
from tests.fakes.govinfo import FakeGovInfo
from tests.fakes.server import Answer

RECENT = "2026-08-04T12:00:00Z"
NEXT_DAY = "2026-08-06T12:00:00Z"
SINCE = ("--since", "2026-08-01")


@pytest.fixture
def backfilled(hopper, congress, tmp_path):
    """Three members, and three bills that both vendors have. The API has been polled once; it is two days later."""
    hopper("import", write(tmp_path / "roster.json", roster([1, 2, 3])))
    with FakeGovInfo() as govinfo:
        hopper.point("federal", "bulk", govinfo.url)
        for number in (1, 2, 3):
            govinfo.publish(billstatus(number))
            congress.publish(billstatus(number))
        hopper("ingest", "federal", "bills")
    hopper.env["HOPPER_TODAY"] = "2026-08-07"


def updates(hopper, *flags, expect=0):
    return hopper("ingest", "federal", "congress-updates", *flags, expect=expect)


def cursor(hopper):
    return next(iter(hopper.column("SELECT cursor FROM poller_watermarks WHERE step = 'congress-updates'")), None)


def due(hopper):
    return sorted(hopper.column("SELECT identifier FROM details_due"))


def publish_many(congress, stamps):
    for number, stamp in enumerate(stamps, 1):
        congress.publish(billstatus(number, stamp=stamp))


def test_windows_start_where_billstatus_ends_and_an_empty_one_is_asked_for_again(hopper, congress, backfilled):
    [asked] = congress.requests
    assert asked.get("fromDateTime") == "2026-07-31T12:00:00Z"
    assert asked.get("sort") == "updateDate asc"
    congress.publish(billstatus(1, stamp=RECENT))
    updates(hopper)
    assert due(hopper) == ["HR 1"]
    assert congress.requests[-1].get("toDateTime") == cursor(hopper)


def test_without_a_backfill_no_quota_is_spent_unless_asked(hopper, congress):
    congress.publish(billstatus(1))
    assert "hopper ingest federal billstatus" in updates(hopper, expect=1).err
    assert not congress.requests
    updates(hopper, "--full")
    assert due(hopper) == ["HR 1"]
    assert hopper.one("SELECT total FROM vendor_counts") == 1


def test_promote_fetches_due_details_unless_told_not_to(hopper, congress, backfilled):
    congress.publish(billstatus(2, stamp=NEXT_DAY, cosponsors=[2], actions=[INTRODUCED, PASSED]))
    updates(hopper)
    hopper("promote", "--no-fetch-detail")
    facts = "SELECT status, source_summary FROM entities_bills WHERE identifier = 'HR 2'"
    assert hopper.one(facts) == ("REFERRED", "This bill sets an example.")
    assert due(hopper) == ["HR 2"]
    shown = hopper("promote")
    assert hopper.one(facts) == ("PASSED", "This bill sets an example.")
    assert hopper.count("bill_sponsorships WHERE role = 'cosponsor'") == 1
    assert due(hopper) == []
    tables = hopper.column("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
    stored = [row for table in tables for row in hopper.column(f"SELECT t::text FROM {table} t")]
    assert not [text for text in [shown.out, shown.err, *stored] if KEY in text or KEY.encode().hex() in text]


def test_a_text_only_edit_is_caught_and_a_new_stamp_alone_changes_nothing(hopper, congress, backfilled):
    def poll(stamp, today, **fields):
        congress.publish(billstatus(1, **fields), text_changed_at=stamp)
        hopper.env["HOPPER_TODAY"] = today
        updates(hopper)
        return hopper("ingest", "federal", "details", "--json").counts("bill")

    text = "<textVersions><item><type>Introduced in House</type></item></textVersions>"
    assert poll(NEXT_DAY, "2026-08-07") == {"inserted": 1}
    assert poll("2026-08-08T12:00:00Z", "2026-08-09") == {"unchanged": 1}
    assert poll("2026-08-10T12:00:00Z", "2026-08-11", extra=text) == {"updated": 1}


def test_a_walk_that_skips_rows_is_read_again_in_halves(hopper, congress):
    publish_many(congress, [f"2026-08-0{2 + number % 3}T12:00:00Z" for number in range(260)])
    congress.unstable = lambda asked: True
    updates(hopper, *SINCE)
    assert len(due(hopper)) == 260
    assert cursor(hopper) is None


def test_a_crowded_second_is_split_by_type_and_else_holds_the_cursor(hopper, congress, monkeypatch):
    # With the hour of overlap, these leave a window of eight seconds to halve.
    before, now = "2026-08-04T12:59:56Z", "2026-08-04T12:00:04Z"
    monkeypatch.setattr(clock, "now", lambda: datetime.fromisoformat(now))
    publish_many(congress, [RECENT] * 251)
    congress.unstable = lambda asked: True
    hopper.db.execute(
        "INSERT INTO poller_watermarks (source, step, scope, cursor, last_run_at) "
        "VALUES ('federal', 'congress-updates', '119', %s, now())",
        [before],
    )
    assert "counts 251 bills" in updates(hopper, expect=1).err
    assert cursor(hopper) == before
    congress.publish(billstatus(1, stamp=RECENT).replace(b">HR<", b">S<"))
    del congress.bills[119, "hr", 251]
    updates(hopper)
    assert len(due(hopper)) == 251
    assert cursor(hopper) == now


def test_brief_faults_are_retried_and_a_lasting_one_holds_the_cursor(hopper, congress, backfilled):
    before = cursor(hopper)
    publish_many(congress, [NEXT_DAY] * 251)
    congress.fail("offset=0", Answer("origin error", 520), times=1)
    congress.fail("offset=0", Answer('{"bills": [{"congr'), times=1)
    congress.fail("offset=250", Answer({"error": "boom (KeyError)", "request": {}}, 500))
    assert "HTTP 500" in updates(hopper, expect=1).err
    assert (cursor(hopper), len(due(hopper))) == (before, 250)
    congress.heal()
    congress.requests.clear()
    updates(hopper)
    assert congress.requests[0].get("offset") == "0"
    assert len(due(hopper)) == 251
    assert cursor(hopper) > before


def test_long_lists_are_paged_past_a_count_that_leaves_out_the_withdrawn(hopper, congress, backfilled):
    cosponsors = [(2, "2025-03-01"), *range(3, 253)]
    congress.publish(billstatus(1, stamp=NEXT_DAY, cosponsors=cosponsors, actions=[INTRODUCED, *[PASSED] * 260]))
    congress.unstable = lambda asked: "cosponsors" in asked.path
    updates(hopper)
    assert "counts 251 cosponsors, but lists 250" in hopper("promote", expect=1).err
    congress.unstable = lambda asked: False
    hopper("promote")
    of_bill = "JOIN entities_bills b ON b.id = bill_id WHERE identifier = 'HR 1'"
    assert hopper.count(f"bill_sponsorships {of_bill} AND role = 'cosponsor'") == 251
    assert hopper.count(f"bill_actions {of_bill}") == 261


def test_a_spent_quota_pauses_and_each_later_run_goes_on(hopper, congress):
    publish_many(congress, [RECENT] * 3)
    congress.publish(billstatus(3, stamp=RECENT, actions=[INTRODUCED, PASSED]))
    updates(hopper, *SINCE)
    for left in (["HR 1", "HR 2"], ["HR 2"]):
        congress.quota = 5
        [outcome] = hopper("ingest", "federal", "details", "--json").json
        assert outcome["status"] == "paused"
        assert due(hopper) == left
    congress.quota = None
    hopper("ingest", "federal", "details")
    assert hopper.count("bill_staging WHERE format = 'api-bill'") == 3


def test_only_the_vendors_own_404_retires_a_bill(hopper, congress, backfilled):
    congress.publish(billstatus(1, stamp=NEXT_DAY))
    updates(hopper)
    congress.fail("/hr/1", Answer({"error": {"code": "NOT_FOUND"}}, 404), times=1)
    hopper("promote", expect=1)
    assert hopper.count("entities_bills WHERE hidden") == 0
    del congress.bills[119, "hr", 1]
    hopper("promote", "--force")
    assert hopper.column("SELECT identifier FROM entities_bills WHERE hidden") == ["HR 1"]
    assert due(hopper) == []


def test_one_bill_by_name_needs_no_billstatus_file(hopper, congress):
    congress.publish(billstatus(7))
    with FakeGovInfo() as govinfo:
        hopper.point("federal", "bulk", govinfo.url)
        hopper("ingest", "federal", "bills", "--bill", "HR7")
        assert "has no bill us/119/HR 8" in hopper("ingest", "federal", "bills", "--bill", "HR8", expect=1).err
    assert hopper.column("SELECT identifier FROM bill_staging") == ["HR 7"]
    assert cursor(hopper) is None


def test_a_missing_or_refused_key_is_one_line(hopper, congress):
    publish_many(congress, [RECENT] * 40)
    updates(hopper, *SINCE)
    congress.requests.clear()
    for key, cause in (("", "CONGRESS_API_KEY is not set"), ("a-wrong-key", "Check CONGRESS_API_KEY")):
        hopper.env["CONGRESS_API_KEY"] = key
        [line] = hopper("ingest", "federal", "details", expect=1).err.splitlines()
        assert cause in line
    assert len(congress.requests) == 1
    assert len(due(hopper)) == 40


@pytest.mark.corpus
def test_the_api_and_billstatus_give_the_same_real_bills(hopper, congress, new_hopper, corpus, tmp_path):
    with zipfile.ZipFile(corpus / "govinfo/BILLSTATUS-117-hjres.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name.endswith(("0.xml", "7.xml"))}
    for xml in files.values():
        congress.publish(xml)
    members = write(tmp_path / "roster.json", roster([1]))
    updates(hopper, "--congress", 117, "--full")
    hopper.load(members)
    from_files = new_hopper()
    from_files.load(members, write(tmp_path / "bills", files))
    assert hopper.count("entities_bills") == len(files) == 20
    for loaded in (hopper, from_files):
        loaded.db.execute("UPDATE entities_bills SET part_sources = '{}'")
        # Hopper asks the API for no list of a bill's titles, committees or amendments.
        loaded.db.execute("TRUNCATE bill_titles, bill_committees; DELETE FROM bill_documents WHERE kind <> 'version'")
    assert hopper.count("bill_documents") >= len(files)
    assert hopper.content() == from_files.content()
