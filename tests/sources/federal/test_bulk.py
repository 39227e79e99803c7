"""The keyless steps, and the GovInfo API, against fake vendors."""

import socket

import pytest

from tests.builders import bills, billstatus, zipped
from tests.fakes.govinfo import KEY, FakeGovInfo, FakeLegislators
from tests.fakes.server import ERROR_PAGE, Answer

BUILT = "2026-08-01T13:00:00Z"
LATER = "2026-08-04T12:00:00Z"


@pytest.fixture
def govinfo(hopper):
    with FakeGovInfo() as fake:
        hopper.point("federal", "bulk", fake.url)
        hopper.point("federal", "govinfo", f"{fake.url}/api")
        for number in (1, 2, 3):
            fake.publish(billstatus(number, stamp=BUILT))
        yield fake


@pytest.fixture
def legislators(hopper):
    with FakeLegislators() as fake:
        hopper.point("federal", "legislators", fake.url)
        yield fake


def read(hopper, fake, *flags, step="billstatus", expect=0):
    """Runs a step, and returns the names of the zips and bill files that it asked for and that exist."""
    fake.requests.clear()
    hopper("ingest", "federal", step, *flags, expect=expect)
    return sorted(asked.path.rpartition("BILLSTATUS-")[2] for asked in fake.asked_for("/hr/BILLSTATUS-"))


def titles(hopper):
    return dict(hopper.rows("SELECT identifier, detail_json ->> 'title' FROM bill_staging"))


def cursors(hopper, step="billstatus"):
    return dict(hopper.rows("SELECT scope, cursor FROM poller_watermarks WHERE step = %s", step))


def amend(fake, number, **shelves):
    fake.publish(billstatus(number, title="Amended", stamp=LATER), LATER, **shelves)


def test_with_no_key_everything_loads_and_a_second_run_writes_nothing(hopper, govinfo, legislators):
    steps = [outcome["step"] for outcome in hopper("ingest", "federal", "--json").json]
    assert steps == ["ingest rosters", "ingest billstatus"]
    hopper("promote")
    assert hopper.count("people") == 4
    assert hopper.count("entities_legislators WHERE active") == 3
    assert hopper.count("committee_memberships") == 1
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 3
    assert hopper.one("SELECT session, total FROM vendor_counts WHERE kind = 'bill'") == ("119", 3)
    before, replies = hopper.row_versions(), hopper.count("raw_ingest")
    hopper("ingest", "federal")
    hopper("promote")
    assert hopper.row_versions() == before
    assert hopper.count("raw_ingest") == replies
    assert [asked.headers["If-None-Match"] is not None for asked in legislators.asked_for("historical")] == [
        False,
        True,
    ]


def test_a_missing_roster_file_is_named_and_stops_no_other(hopper, legislators):
    del legislators.files["legislators-social-media.json"], legislators.files["legislators-historical.json"]
    legislators.files["legislators-historical.csv"] = (
        b"last_name,first_name,type,state,district,bioguide_id\nMember50,Sample,rep,CA,50,X000050\n"
    )
    [line] = hopper("ingest", "federal", "rosters", expect=1).err.splitlines()
    assert "legislators-social-media.json: HTTP 404" in line
    assert hopper.count("member_staging") == 4
    assert hopper.count("committee_staging") == 2


def test_zips_come_first_and_then_only_changed_files(hopper, govinfo):
    assert read(hopper, govinfo) == ["119-hr.zip"]
    assert read(hopper, govinfo) == []
    amend(govinfo, 2)
    assert read(hopper, govinfo) == ["119hr2.xml"]
    assert titles(hopper)["HR 2"] == "Amended"
    assert cursors(hopper) == {"119": LATER}


def test_a_zip_that_trails_its_files_is_topped_up(hopper, govinfo):
    amend(govinfo, 2, zip=False)
    govinfo.publish(billstatus(4), zip=False)
    assert read(hopper, govinfo) == ["119-hr.zip", "119hr2.xml", "119hr4.xml"]
    assert titles(hopper)["HR 2"] == "Amended"
    assert read(hopper, govinfo) == []


def test_a_mass_republication_takes_the_zip(hopper, govinfo):
    read(hopper, govinfo)
    for number in range(1, 40):
        govinfo.publish(billstatus(number, stamp=BUILT), LATER)
    govinfo.zip_headers = {"Last-Modified": "Tue, 04 Aug 2026 20:00:00 GMT"}
    assert read(hopper, govinfo) == ["119-hr.zip"]
    assert len(titles(hopper)) == 39


def test_an_empty_sitemap_deletes_nothing_and_hides_nothing(hopper, govinfo):
    read(hopper, govinfo)
    amend(govinfo, 2)
    govinfo.in_sitemap.clear()
    assert read(hopper, govinfo) == ["119-hr.zip"]
    assert titles(hopper) == {"HR 1": "Example Act 1", "HR 2": "Amended", "HR 3": "Example Act 3"}
    assert hopper.one("SELECT total FROM vendor_counts") == 3


def test_a_stale_sitemap_is_found_out_within_a_week(hopper, govinfo):
    read(hopper, govinfo)
    amend(govinfo, 2, sitemap=False)
    assert read(hopper, govinfo) == []
    hopper.env["HOPPER_TODAY"] = "2026-08-13"
    assert read(hopper, govinfo) == ["119-hr.zip"]
    assert titles(hopper)["HR 2"] == "Amended"


@pytest.mark.parametrize(
    ("fault", "cause"), [(ERROR_PAGE, "an HTML page"), (Answer(billstatus(2)[:300]), "broken or cut off")]
)
def test_a_bad_file_holds_the_cursor_and_is_the_only_one_fetched_again(hopper, govinfo, fault, cause):
    read(hopper, govinfo)
    before = cursors(hopper)
    amend(govinfo, 1)
    amend(govinfo, 2)
    govinfo.fail("119hr2.xml", fault)
    [line] = hopper("ingest", "federal", "billstatus", expect=1).err.splitlines()
    assert cause in line
    assert cursors(hopper) == before
    govinfo.heal()
    assert read(hopper, govinfo) == ["119hr2.xml"]
    assert cursors(hopper) == {"119": LATER}


@pytest.mark.parametrize("fault", [ERROR_PAGE, Answer(zipped(bills([1, 2, 3]))[:-200])])
def test_a_bad_zip_fails_the_run_and_is_read_next_time(hopper, govinfo, fault):
    govinfo.fail("119-hr.zip", fault)
    assert set(read(hopper, govinfo, expect=1)) == {"119-hr.zip"}
    assert cursors(hopper) == {}
    govinfo.heal()
    read(hopper, govinfo)
    assert len(titles(hopper)) == 3


@pytest.mark.parametrize("missing", [Answer("", 404), ERROR_PAGE])
def test_a_new_congress_may_be_unpublished_while_the_last_is_still_polled(hopper, govinfo, missing):
    govinfo.fail("/120", missing)
    hopper.env["HOPPER_TODAY"] = "2027-01-02"
    read(hopper, govinfo)
    assert list(cursors(hopper)) == ["119"]
    hopper.env["HOPPER_TODAY"] = "2027-01-04"
    amend(govinfo, 2)
    read(hopper, govinfo)
    assert cursors(hopper) == {"119": LATER, "120": "2027-01-03T00:00:00Z"}


def test_a_new_congress_with_no_zip_yet_gets_its_bills_and_nothing_missing_is_retried(hopper, govinfo):
    hopper.env["HOPPER_TODAY"] = "2027-01-10"
    govinfo.missing = ERROR_PAGE
    for number in (1, 2):
        govinfo.publish(billstatus(number, congress=120), "2027-01-09T12:00:00Z", zip=False)
        assert read(hopper, govinfo, "--congress", 120) == ["120-hr.zip", f"120hr{number}.xml"]
        assert len(govinfo.requests) == 8 + 8 + 1


def test_a_broken_weekly_zip_or_an_unreadable_time_keeps_no_change_out(hopper, govinfo):
    read(hopper, govinfo)
    amend(govinfo, 2)
    govinfo.publish(billstatus(4), "lately")
    govinfo.fail("119-hr.zip", ERROR_PAGE)
    hopper.env["HOPPER_TODAY"] = "2026-08-13"
    read(hopper, govinfo, expect=1)
    assert (titles(hopper)["HR 2"], len(titles(hopper))) == ("Amended", 4)


def test_an_old_congress_with_no_files_is_a_failure(hopper, govinfo):
    hopper.env["HOPPER_SINCE_YEAR"] = "2024"
    assert "no BILLSTATUS file of Congress 118" in hopper("ingest", "federal", "billstatus", expect=1).err
    assert list(cursors(hopper)) == ["119"]


def test_scopes_choose_the_congress(hopper, govinfo):
    govinfo.publish(billstatus(1, congress=117, stamp=BUILT))
    assert read(hopper, govinfo, "--session-year", 2022) == ["117-hr.zip"]
    assert read(hopper, govinfo, "--congress", 117, "--full") == ["117-hr.zip"]
    assert "CONGRESS_API_KEY" in hopper("ingest", "federal", "billstatus", "--congress", 100, expect=2).err


def test_since_and_bill_leave_the_cursor_alone(hopper, govinfo):
    amend(govinfo, 2)
    assert read(hopper, govinfo, "--since", "2026-08-03") == ["119hr2.xml"]
    assert read(hopper, govinfo, "--bill", "h.r. 3") == ["119hr3.xml"]
    assert sorted(titles(hopper)) == ["HR 2", "HR 3"]
    assert cursors(hopper) == {}
    assert read(hopper, govinfo, "--bill", "us/119/HR3", "--full") == ["119hr3.xml"]
    assert "does not cover NY" in hopper("ingest", "federal", "--bill", "ny S3", expect=2).err
    assert "HTTP 404" in hopper("ingest", "federal", "billstatus", "--bill", "HR9", expect=1).err
    assert "not a federal bill" in hopper("ingest", "federal", "billstatus", "--bill", "AB1", expect=2).err


def test_a_rewound_cursor_reads_again_what_was_published_since(hopper, govinfo):
    amend(govinfo, 2)
    read(hopper, govinfo)
    hopper.db.execute("UPDATE poller_watermarks SET cursor = '2026-08-03'")
    assert read(hopper, govinfo) == ["119hr2.xml"]
    assert read(hopper, govinfo) == []


def test_no_network_is_one_line(hopper):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for service in ("bulk", "legislators"):
            hopper.point("federal", service, f"http://127.0.0.1:{unused.getsockname()[1]}")
        [line] = hopper("ingest", "federal", expect=1).err.splitlines()
    assert "Cannot connect to 127.0.0.1" in line
    assert "Check the network" in line


def test_the_collection_finds_what_a_stale_sitemap_hides(hopper, govinfo):
    hopper.env["GOVINFO_API_KEY"] = KEY
    govinfo.page_size = 2
    read(hopper, govinfo)
    amend(govinfo, 2, sitemap=False)
    amend(govinfo, 3, sitemap=False)
    govinfo.publish(billstatus(1, congress=110), LATER)
    read(hopper, govinfo, step="govinfo")
    assert len(govinfo.asked_for("/collections/")) == 2
    assert titles(hopper) == {"HR 1": "Example Act 1", "HR 2": "Amended", "HR 3": "Amended"}
    assert cursors(hopper, "govinfo")["119"].startswith("2026-08-05T")
    assert not any(asked.headers["X-Api-Key"] for asked in govinfo.asked_for("/bulkdata/"))


@pytest.mark.parametrize(
    "second_page", [Answer("", 520), Answer({"count": 3, "nextPage": "?offsetMark=Ao+/2==", "packages": []})]
)
def test_a_collection_read_in_part_moves_no_cursor(hopper, govinfo, second_page):
    hopper.env["GOVINFO_API_KEY"] = KEY
    govinfo.page_size = 2
    govinfo.fail("offsetMark=Ao+/2==", second_page)
    read(hopper, govinfo, step="govinfo", expect=1)
    assert cursors(hopper, "govinfo") == {}


def test_an_empty_collection_moves_no_cursor_and_an_undated_package_is_fetched(hopper, govinfo):
    hopper.env["GOVINFO_API_KEY"] = KEY
    read(hopper, govinfo)
    amend(govinfo, 2, sitemap=False)
    govinfo.fail("/collections/", Answer({"count": 0, "packages": []}), times=1)
    assert read(hopper, govinfo, step="govinfo") == []
    assert read(hopper, govinfo, step="govinfo") == ["119hr2.xml"]
    packages = [{"packageId": "BILLSTATUS-119hr3", "lastModified": None}, {"packageId": None}]
    govinfo.fail("/collections/", Answer({"count": 2, "packages": packages}))
    assert read(hopper, govinfo, step="govinfo") == ["119hr3.xml"]
