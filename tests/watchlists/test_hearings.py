"""A followed committee's meetings, with bills and without. Every schedule is constructed."""

import re
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from icalendar import Calendar

from hopper.core import clock
from tests.builders import billstatus, roster, write
from tests.committee_files import senate_feed, senate_row
from tests.reading import client_of

FINANCE = b'[{"type": "senate", "name": "Senate Committee on Finance", "thomas_id": "SSFI"}]'


@pytest.mark.slow
def test_a_committees_hearings_are_told_when_set_moved_or_called_off_and_lead_the_digest(hopper, chat):
    hopper.env["HOPPER_SITE_URL"] = "https://bills.example"
    files = {"roster.json": roster([1]), "committees-current.json": FINANCE, "1.xml": billstatus(1)}
    hopper.load(write(hopper.home / "in", files))
    rows = {}

    def announce(number, **fields):
        stamp = f"2026-08-0{1 + len(list(hopper.home.glob('*.xml')))}T12:00:00.000000Z-04:00"
        rows[number] = senate_row(number, last_update_iso_8601=stamp, **fields)
        hopper.load(write(hopper.home / f"{stamp[:10]}.xml", senate_feed(*rows.values())))
        hopper("watchlist", "send")
        return [message.splitlines()[1:] for message in chat.take()]

    announce(1)
    hopper("watchlist", "add", "Desk", "--committee", "Senate Finance")
    hopper("watchlist", "notify", "Desk", chat.address)
    rows[9] = senate_row(9, cmte_code="SSJU00", committee="Judiciary")
    assert announce(2, day="2026-08-07", matter="Markup", bills=[("HR", 1)]) == [
        [
            "US HR 1 (119th Congress): Example Act 1",
            "- Hearing set: Senate Finance, Aug 7, 2026, 10:00 AM EDT, SD-215",
            "https://bills.example/bills/us/119/hr1/",
        ]
    ]
    assert announce(1, time="14:30:00") == [
        [
            "US Senate Finance: Hearing: Hearings to examine tariffs.",
            "- Hearing moved: Senate Finance, Aug 6, 2026, 2:30 PM EDT, SD-215 "
            "(was: Aug 6, 2026, 10:00 AM EDT, SD-215)",
            "https://bills.example/hearings/1/",
        ]
    ]
    [[_, line, _]] = announce(3, day="2026-08-10")
    assert line == "- Hearing set: Senate Finance, Aug 10, 2026, 10:00 AM EDT, SD-215"
    [[_, line, _]] = announce(3, day="2026-08-10", matter="CANCELLED: tariffs")
    assert line.startswith("- Hearing cancelled: Senate Finance, Aug 10")

    with patch.object(clock, "now", lambda: datetime(2026, 8, 7, 12, tzinfo=UTC)):
        [digest] = hopper("digest", "--days", 3, "--json").json
    first = digest["items"][0]
    assert first["heading"] == "Today, 10:00 AM EDT: US Senate Finance, SD-215"
    assert first["lines"] == ["HR 1: Example Act 1"]

    _, calendar = re.findall(r"/watchlist/\S+", hopper("watchlist", "feeds", "Desk").out)
    with client_of(hopper) as client:
        events = Calendar.from_ical(client.get(calendar).text).walk("VEVENT")
    assert [(each.start.astimezone(UTC).strftime("%d %H:%M"), each["STATUS"]) for each in events] == [
        ("06 18:30", "CONFIRMED"),
        ("07 14:00", "CONFIRMED"),
        ("10 14:00", "CANCELLED"),
    ]
