"""USAspending from the network, against a fake that has the real one's traps."""

import json

import pytest

from tests.builders import person, write
from tests.datasets.gifts import traces
from tests.fakes.fec import PRIVATE
from tests.fakes.usaspending import FakeUSAspending, award, row
from tests.reading import client_of
from tests.sources.money import seat


@pytest.fixture
def treasury(hopper):
    with FakeUSAspending() as fake:
        fake.serve(hopper)
        yield fake


def test_spending_finds_each_seat(hopper, treasury, tmp_path):
    districts = {"CA-01": 12345678901234.56, "CA-02": -0.07, "WY-00": 30.1, "DC-98": 40, "": 5}
    treasury.totals = {
        (2025, "district"): [row(*pair) for pair in districts.items()],
        (2025, "state"): [row("CA", 12345678901334.49), row("WY", 30.1), row("", 1)],
    }
    treasury.contracts = [award(number) for number in range(1, 260)]
    treasury.contracts.append(award(260, **{"Recipient Name": PRIVATE, "Recipient UEI": None}))
    assert hopper("ingest", "usaspending", "--json").counts("award") == {"inserted": 520}
    assert "House" in hopper("promote", "usaspending", expect=3).err

    people = [person(1), person(2, state="WY", district=0), person(3, state="DC", district=0)]
    seat(hopper, tmp_path, people)
    assert "No sitting member holds CA-02." in hopper("promote", "money").err
    linked = "SELECT s.state, s.district, amount::text, bioguide_id FROM usaspending_district_summary s " \
        "LEFT JOIN entities_legislators l ON l.id = legislator_id ORDER BY 1, 2"  # fmt: skip
    assert hopper.rows(linked) == [
        ("CA", "1", "12345678901234.56", "X000001"),
        ("CA", "2", "-0.07", None),
        ("DC", "0", "40.00", "X000003"),
        ("WY", "0", "30.10", "X000002"),
    ]
    assert dict(hopper.rows("SELECT state, unattributed_amount FROM usaspending_state_summary")) == {"CA": 100, "WY": 0}
    assert "ZZYZX" not in str(traces(hopper))

    before, treasury.requests = hopper.row_versions(), []
    hopper("ingest", "usaspending")
    assert not treasury.asked_for("search")
    treasury.last_updated, treasury.messages = "08/05/2026", ["Reworded."]
    hopper("ingest", "usaspending", "districts")
    hopper("promote", "money")
    assert hopper.row_versions() == before

    treasury.messages.append("The following filters from the request were not used: {'time_period'}.")
    treasury.totals[2025, "district"] = []
    assert "ignored part of the question" in hopper("ingest", "usaspending", "districts", "--full", expect=1).err

    seat(hopper, tmp_path, [*people, person(4, district=2), person(5)])
    assert hopper.rows(linked)[1] == ("CA", "2", "-0.07", "X000004")
    assert "1 House members have no spending row for 2025" in hopper("check", expect=1).err

    states = ("AK", "AL", "AR", "AZ", "CA", "CO", "CT", "DE", "FL", "GA", "HI")
    reply = {"scope": "place_of_performance", "geo_layer": "state", "results": [row(state, 7) for state in states]}
    saved = write(tmp_path / "reply.json", json.dumps(reply).encode())
    assert "--fiscal-year" in hopper("import", saved, expect=1).err
    assert hopper("import", saved, "--fiscal-year", 2020, "--json").counts("total") == {"inserted": 11}
    hopper("promote", "money", "--skip-refresh")
    saved.write_text(json.dumps(reply | {"results": reply["results"][:1]}))
    hopper("import", saved, "--fiscal-year", 2020, "--full")
    assert "would lose 10 of its 11 states" in hopper("promote", "money", expect=3).err


def test_a_district_is_linked_only_where_the_map_is_known_to_be_its_members(hopper, treasury, tmp_path):
    def unlinked():
        hopper("promote")
        findings = {finding["check"]: finding for finding in hopper("check", "--json").json}
        assert {findings[check]["level"] for check in findings if "district" in check} == {"ok"}
        query = "SELECT state, unlinked_reason FROM usaspending_district_summary WHERE legislator_id IS NULL"
        return dict(hopper.rows(query))

    seats = {"NY": 1, "TX": 1, "IA": 1, "WY": 0}
    people = [person(n, end="2031-01-03", state=state, district=seats[state]) for n, state in enumerate(seats, 1)]
    seat(hopper, tmp_path, people)
    treasury.totals[2025, "district"] = [row(f"{state}-{district:02}", 1) for state, district in seats.items()]
    treasury.totals[2025, "state"] = [row(state, 2) for state in seats]
    hopper("ingest", "usaspending", "districts")
    why = "The state's districts were redrawn for the 2024 election, and USAspending does not say which map it used."
    assert unlinked() == {"NY": why}
    slug = hopper.one("SELECT people_slug FROM entities_legislators WHERE state = 'NY'")
    with client_of(hopper) as client:
        assert client.get(f"/api/legislators/{slug}/money").json()["district_note"] == why
        assert "redrawn for the 2024 election" in client.get(f"/legislators/{slug}/").text
        assert '"unlinked_reason":"The state' in client.get("/api/district-spending?state=NY").text
    hopper.env["HOPPER_TODAY"] = "2027-01-03"
    assert unlinked().keys() == {"NY", "TX"}
    hopper.env["HOPPER_TODAY"] = "2029-01-03"
    assert unlinked().keys() == {"NY", "TX", "IA"}
