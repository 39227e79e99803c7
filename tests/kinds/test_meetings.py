"""Meetings from bills' calendars: one row each, kept true as they move, and read through every interface."""

from datetime import UTC, date, datetime

import pytest
import vobject

from tests.committee_files import committee, entry, write_calendars, write_committees
from tests.fakes.legiscan import Session
from tests.fakes.openstates import write_files
from tests.reading import client_of, words

MEETINGS = """
    SELECT name, kind, committee_id, to_char(starts_at AT TIME ZONE 'UTC', 'MM-DD HH24:MI'), status,
           ARRAY(SELECT identifier FROM meeting_bills JOIN entities_bills b ON b.id = bill_id
                 WHERE meeting_id = m.id ORDER BY 1)
    FROM meetings m ORDER BY meeting_date, name"""
FLOOR = entry("2026-08-07", "00:00", "House Floor", "House Second Reading Calendar")
WINTER = entry("2026-12-01", "13:00", "", "Senate Senate Fish &amp; Game Committee Hearing")


@pytest.fixture(scope="module")
def listed(new_module_hopper, tmp_path_factory):
    hopper, folder = new_module_hopper(), tmp_path_factory.mktemp("meetings")
    hopper.load(
        write_committees(folder / "committees", committee(1, "Judiciary")),
        write_calendars(folder / "bills", HB1=[entry(), FLOOR], HB2=[entry(), entry(time="00:00"), WINTER], HB3=[]),
    )
    with client_of(hopper) as hopper.client:
        yield hopper


def test_one_meeting_is_one_row_on_the_capitols_clock(listed):
    assert listed.rows(MEETINGS) == [
        ("House Judiciary Hearing", "committee", "al-c1", "08-06 14:30", "scheduled", ["HB 1", "HB 2"]),
        ("House Second Reading Calendar", "floor", None, None, "scheduled", ["HB 1"]),
        ("Senate Fish & Game Committee Hearing", "committee", None, "12-01 19:00", "scheduled", ["HB 2"]),
    ]


@pytest.mark.parametrize(
    ("query", "days"),
    [
        ("", ["08-06", "08-07"]),
        ("committee=House Judiciary", ["08-06"]),
        ("kind=floor", ["08-07"]),
        ("bill=AL HB 2&since=2026-01-01", ["08-06", "12-01"]),
        ("bill=HB3", []),
        ("topic=HB1&until=2026-12-31", ["08-06", "08-07"]),
        ("state=oh", []),
    ],
)
def test_the_filters(listed, query, days):
    assert [each["meeting_date"][5:] for each in listed.client.get(f"/api/meetings?{query}").json()["items"]] == days


def test_pages_of_one_give_every_meeting_and_a_bad_filter_is_named(listed):
    seen, cursor = [], {}
    while cursor is not None:
        page = listed.client.get("/api/meetings", params={"since": "2026-01-01", "limit": 1} | cursor).json()
        seen += [each["starts_at"] for each in page["items"]]
        cursor = page["next_cursor"] and {"cursor": page["next_cursor"]}
    assert seen == ["2026-08-06T09:30:00-05:00", None, "2026-12-01T13:00:00-06:00"]
    for name, value in (("committee", "Nothing"), ("bill", "HB 99"), ("until", "2020-01-01"), ("cursor", "x")):
        reply = listed.client.get("/api/meetings", params={name: value})
        assert (reply.status_code // 100, name in reply.text) == (4, True)


def test_the_feed_opens_in_another_parser(listed):
    reply = listed.client.get("/api/meetings.ics?since=2026-01-01")
    events = vobject.readOne(reply.text).vevent_list
    assert reply.headers["content-type"].startswith("text/calendar")
    assert [event.dtstart.value for event in events] == [
        datetime(2026, 8, 6, 14, 30, tzinfo=UTC),
        date(2026, 8, 7),
        datetime(2026, 12, 1, 19, tzinfo=UTC),
    ]
    assert "HB 1: An act on HB1; and, more\nHB 2" in events[0].description.value
    assert len(vobject.readOne(listed("hearings", "--ics").out).vevent_list) == 2


def test_a_legislature_with_no_source_says_so_everywhere(listed):
    said = "No source gives the hearings of Ohio. LegiScan would: set LEGISCAN_API_KEY."
    assert said in listed("hearings", "--state", "OH").err
    assert said in words(listed.client, "/hearings/?state=oh")
    assert listed.client.get("/api/meetings?state=oh").json()["notes"] == [said]
    assert (
        "LEGISCAN_API_KEY" in vobject.readOne(listed.client.get("/api/meetings.ics?state=oh").text).x_wr_caldesc.value
    )
    assert listed.client.get("/api/meetings?state=al").json()["notes"] == []


def test_the_command_and_the_pages(listed):
    assert "09:30 CDT AL House Judiciary Hearing scheduled Room 1 HB 1, HB 2" in " ".join(
        listed("hearings").out.split()
    )
    meeting_id, bill_id = listed.rows("SELECT * FROM meeting_bills ORDER BY 1, 2")[0]
    for path in ("/hearings/", f"/hearings/{meeting_id}/", "/committees/al-c1/", f"/bills/{bill_id}/"):
        page = words(listed.client, path)
        assert all(part in page for part in ("House Judiciary Hearing", "9:30 AM CDT", "Scheduled"))
    assert "Judiciary Ada Quill · 2 members" in words(listed.client, "/states/al/committees/")
    whole = listed.client.get("/api/committees/al-c1").json()
    assert [[each["name"] for each in whole[part]] for part in ("chairs", "members", "meetings")] == [
        ["Ada Quill"],
        ["Ada Quill", "Ben Peña"],
        ["House Judiciary Hearing"],
    ]


def test_a_meeting_keeps_its_id_as_it_moves_and_each_change_is_an_event(hopper, tmp_path):
    def changes(**calendars):
        last = hopper.one("SELECT coalesce(max(id), 0) FROM bill_events")
        hopper("import", write_calendars(tmp_path / str(last), **calendars))
        hopper("promote", "--skip-refresh")
        query = "SELECT detail ->> 'change' FROM bill_events WHERE id > %s AND kind = 'meetings' ORDER BY bill_id, id"
        return hopper.column(query, last), hopper.rows(
            "SELECT id, status FROM meetings WHERE meeting_date > '2026-08-01'"
        )

    past, later, next_day = entry("2026-02-03"), entry(time="11:00"), entry("2026-08-07")
    news, on = changes(HB1=[past, entry()], HB2=[entry()])
    assert (news, len(on)) == (["scheduled", "scheduled"], 1)
    # The vendor leaves the old entry, and has yet to show the move on the second bill.
    assert changes(HB1=[past, entry(), later], HB2=[entry()]) == (["moved", "moved"], on)
    assert changes(HB1=[past, next_day], HB2=[next_day]) == (["moved", "moved"], on)
    off = next_day | {"description": "(CANCELLED) House Judiciary Hearing"}
    assert changes(HB1=[past, next_day, off], HB2=[next_day]) == (["cancelled"] * 2, [(on[0][0], "cancelled")])
    assert changes(HB1=[past], HB2=[past]) == (["removed", "scheduled", "removed"], [])


@pytest.mark.slow
def test_the_static_site_follows_a_meeting_that_moves(hopper, tmp_path):
    hopper.load(write_committees(tmp_path / "committees", committee(1, "Judiciary")))
    for room in ("Room 1", "Room 2"):
        hopper.load(write_calendars(tmp_path / room, HB1=[entry(location=room)]))
        hopper("build", "--out", tmp_path / "site")
    for path in ("hearings", "hearings/1", "committees/al-c1", "bills/al/2026rs/hb1"):
        assert "Room 2" in (tmp_path / "site" / path / "index.html").read_text()
    assert "Room 2" in (tmp_path / "site/hearings/meetings.ics").read_text()


def test_a_bill_whose_hearing_is_off_leaves_the_agenda(hopper, tmp_path):
    session, postponed = Session("ca", 2025), "In committee: Hearing postponed by committee."
    histories = (
        [],
        [("2025-04-08", postponed)],
        [("2025-04-02", postponed)],
        [("2025-04-01", postponed)],
        [("2025-03-27", "April 8 set for first hearing canceled at the request of author.")],
        [("2025-04-04", postponed), ("2025-04-09", "From committee: Do pass.")],
    )
    for number, lines in enumerate(histories, 1):
        history = [(day, line, "H") for day, line in [("2025-02-03", "Introduced"), *lines]]
        session.add(f"AB{number}", history=history, fields={"calendar": [entry("2025-04-08"), entry("2025-04-15")]})
    hopper.load(write_files(tmp_path, session.json_files()))
    assert [bills for *_, bills in hopper.rows(MEETINGS)] == [
        ["AB 1", "AB 2", "AB 4", "AB 6"],
        [f"AB {n}" for n in range(1, 7)],
    ]
