"""The Senate's feed and Congress.gov's meetings, and what BILLSTATUS says of committees and papers. All constructed."""

from tests.builders import billstatus, roster, write
from tests.committee_files import event, senate_feed, senate_row
from tests.fakes.congress import KEY
from tests.fakes.server import Answer, FakeServer
from tests.reading import client_of, id_of, words

MEETINGS = """
    SELECT source_id, committee_id, to_char(starts_at AT TIME ZONE 'UTC', 'MM-DD HH24:MI'), status,
           (SELECT count(*) FROM meeting_bills WHERE meeting_id = m.id) FROM meetings m ORDER BY 1"""
MEMBERS = {
    "roster.json": roster([1]),
    "committees.json": b'[{"type": "senate", "name": "Senate Committee on Finance", "thomas_id": "SSFI"}]',
}


class Schedules(FakeServer):
    rows, events = (), ()

    def answer(self, asked):
        if asked.path.endswith("hearings.xml"):
            return Answer(senate_feed(*self.rows))
        if asked.path == "/committee-meeting/119":
            entries = [{name: each[name] for name in ("eventId", "chamber", "updateDate")} for each in self.events]
            return {"committeeMeetings": entries, "pagination": {"count": len(entries)}}
        return next({"committeeMeeting": each} for each in self.events if asked.path.endswith(each["eventId"]))


def test_both_schedules_give_one_row_a_meeting_and_none_stays_on_when_it_is_off(hopper, tmp_path):
    def read(step):
        hopper("ingest", "federal", step)
        hopper("promote", "--skip-refresh", "--no-fetch-detail")
        return hopper.rows(MEETINGS)

    hopper.load(write(tmp_path, MEMBERS | {"1.xml": billstatus(1)}))
    assert "coming hearings of Congress" in hopper("hearings").err
    with Schedules() as vendor:
        for service in ("senate", "congress"):
            hopper.point("federal", service, vendor.url)
        first = senate_row(1, bills=[("HR", 1), ("PN", 7), ("SN", 9)])
        vendor.rows = first, senate_row(2, "2026-08-07"), senate_row(3, "2026-08-04")
        one, two, three = read("senate-meetings")
        assert one == ("us meeting 1", "us-SSFI", "08-06 14:00", "scheduled", 1)
        assert "set CONGRESS_API_KEY" in hopper("hearings").err
        # One leaves the feed before its time, and one after.
        vendor.rows = (first,)
        assert read("senate-meetings") == [one, (*two[:3], "unlisted", 0), three]

        hopper.env["CONGRESS_API_KEY"] = KEY
        vendor.events = event(1, status="Canceled"), event(4, "2026-08-11T01:30:00Z", code="hsxx00", bills=[1])
        found = read("congress-meetings")
        assert (found[0], found[3]) == (
            (*one[:3], "cancelled", 1),
            ("us meeting 4", None, "08-11 01:30", "scheduled", 1),
        )
        assert "2026-08-10 21:30 EDT" in " ".join(hopper("hearings").out.split())
        vendor.requests.clear()
        assert (read("congress-meetings"), len(vendor.requests)) == (found, 1)

        vendor.fail("hearings.xml", Answer("Access denied", 403))
        assert "FEDERAL_MEETINGS=congress" in hopper("ingest", "federal", "senate-meetings", expect=1).err


EXTRA = """
<committees><item><systemCode>ssfi00</systemCode><name>Finance Committee</name><chamber>Senate</chamber><activities>
  <item><name>Markup by</name><date>2025-03-05T01:10:00Z</date></item>
  <item><name>Referred to</name><date>2025-02-03T17:00:00Z</date></item></activities></item></committees>
<titles><item><titleType>Display Title</titleType><title>Example Act 1</title></item>
  <item><titleType>Short Titles as Enacted for portions of this bill</titleType><title>WIDGETS Act</title></item>
</titles>
<amendments><amendment><number>7</number><number>7</number><type>SAMDT</type>
  <purpose>To improve.</purpose></amendment></amendments>
<cboCostEstimates><item><pubDate>2025-04-01T12:00:00Z</pubDate><title>H.R. 1</title>
  <url>https://cbo.example/1</url></item></cboCostEstimates>
<committeeReports><committeeReport><citation>H. Rept. 119-5</citation></committeeReport></committeeReports>
<relatedBills><item><congress>119</congress><type>HR</type><number>2</number></item></relatedBills>"""


def test_a_bill_has_its_titles_papers_committees_and_related_bills(hopper, tmp_path):
    hopper.load(write(tmp_path / "first", MEMBERS | {"1.xml": billstatus(1, extra=EXTRA)}))
    assert hopper.one("SELECT related_bill_id FROM bill_relations") is None
    hopper.load(write(tmp_path / "2.xml", billstatus(2)))
    assert hopper.one("SELECT related_bill_id FROM bill_relations") == id_of(hopper, 2)
    with client_of(hopper) as client:
        bill, page = client.get(f"/api/bills/{id_of(hopper, 1)}").json(), words(client, f"/bills/{id_of(hopper, 1)}/")
        assert client.get("/api/committees/us-SSFI").json()["pending"]["total"] == 1
        assert len(client.get("/api/bills?pending_in=us-SSFI").json()["items"]) == 1
    assert bill["titles"] == [{"title": "WIDGETS Act", "kind": "part"}]
    assert [(paper["kind"], paper["title"], paper["url"].partition("//")[2]) for paper in bill["documents"]] == [
        ("amendment", "S.Amdt. 7: To improve.", "www.congress.gov/amendment/119th-congress/senate-amendment/7"),
        ("fiscal_note", "CBO cost estimate: H.R. 1", "cbo.example/1"),
        ("report", "H. Rept. 119-5", "www.congress.gov/congressional-report/119th-congress/house-report/5"),
    ]
    assert [(each["meeting_date"], each["starts_at"]) for each in bill["meetings"]] == [("2025-03-04", None)]
    assert "in part: WIDGETS Act" in page
    assert "Now in committee: Senate Finance Committee" in page
