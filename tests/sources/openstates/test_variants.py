"""Open States' files as others save them, and resolutions as some scrapers classify them. All are constructed."""

import json
from datetime import UTC, datetime

import pytest

from hopper.files.documents import Document
from hopper.ingest.recognition import recognise
from hopper.records import BillKey
from hopper.sourcekit.formats import Raw
from hopper.sources.catalog import BUILT_IN
from hopper.sources.openstates import people_csv
from hopper.sources.openstates.bills import Naming, build_bill
from hopper.sources.openstates.export_readme import readme_beside

LONG = {"abstracts": [{"abstract": "word " * 5_000}]}
ALABAMA = {"jurisdiction": {"id": "ocd-jurisdiction/country:us/state:al/government"}}
API_BILL = {"id": "ocd-bill/1", "session": "2026rs"}


@pytest.mark.parametrize(
    ("content", "route"),
    [
        ({"results": [LONG | API_BILL]}, "api"),
        ({"results": [{"sponsorships": [{"person": {"id": "ocd-person/1"}}]} | API_BILL]}, "api"),
        ({"results": [ALABAMA | {"id": "ocd-person/1"}]}, "people-api"),
        ([LONG | {"id": "ocd-bill/1", "jurisdiction_name": "Alabama"}], "json"),
        (LONG | {"from_organization": '~{"classification": "lower"}'}, "scraper"),
    ],
)
def test_a_route_is_recognised_in_any_order_of_keys(content, route):
    _, found = recognise(Document.of("saved", json.dumps(content).encode()), BUILT_IN.values())
    assert found.name == route


def test_a_readme_with_only_its_fields_dates_the_export():
    text = b"State: Alabama\nSession: 2026rs\nGenerated At: 2026-03-01 10:00:00 UTC\nCSV Format Version: 2.1\n"
    export = Document.of("bills.csv", b"")
    export.neighbour = lambda _: Document.of("README", text)
    assert readme_beside(export).stamp_of(BillKey("al", "2026rs", "HB 1")) == datetime(2026, 3, 1, 10, tzinfo=UTC)


@pytest.mark.parametrize(("name", "hints"), [("people-wy.csv", {}), ("members.csv", {"states": "wy"})])
def test_the_state_of_a_bare_people_csv(name, hints):
    text = b"id,name,current_district,current_chamber\nocd-person/1,Ada Quill,5,lower\n"
    pieces = people_csv.ROSTER.split(Document.of(name, text, **hints))
    assert [piece.jurisdiction for piece in pieces if isinstance(piece, Raw)] == ["wy"]


@pytest.mark.parametrize(
    ("number", "title", "measure"),
    [
        ("SCR 7", "Urge Congress", "concurrent resolution"),
        ("HJR12", "Commending a team", "joint resolution"),
        ("HR8351", "JOINT RESOLUTION CREATING A COMMISSION", "joint resolution"),
        ("HR 2", "Amending the rule on each joint resolution", "resolution"),
    ],
)
def test_a_resolution_is_told_by_its_number_or_title(number, title, measure):
    fields = {"title": title, "classification": ["resolution"]}
    assert build_bill(fields, Naming("oh", "136", number), chamber=None, actions=(), sponsors=()).measure == measure
