"""The FEC and USAspending from the network, against fakes that have the real ones' traps."""

import json
from decimal import Decimal

import httpx
import pytest

from hopper.core.settings import Settings
from hopper.db import row_sets
from hopper.sourcekit.registry import load_registry
from tests.builders import person, roster, write, zipped
from tests.datasets.test_money import GIFTS, reasons, traces
from tests.fakes import fec
from tests.fakes.fec import PRIVATE, member, pas2, payment, receipt
from tests.fakes.server import Answer
from tests.fakes.usaspending import FakeUSAspending, award, row
from tests.reading import client_of


def seat(hopper, folder, people):
    hopper("import", write(folder / "roster.json", roster(people)))
    hopper("promote", "members", "--skip-refresh")


def test_bulk_files_are_fetched_once_and_a_new_cycle_may_have_none_yet(hopper, monkeypatch):
    def replace(*arguments, real=row_sets.replace):
        """What is on disk now is what a killed run would leave."""
        left.update(path.name for path in hopper.home.rglob("*") if path.is_file())
        return real(*arguments)

    left = set()
    monkeypatch.setattr(row_sets, "replace", replace)
    with fec.FakeBulk() as bulk:
        hopper.point("fec", "bulk", bulk.url)
        for cycle in (2022, 2024, 2026):
            bulk.publish(cycle, pas2=[pas2(cycle, 1, type_="24Z", entity="IND", name=PRIVATE)])
        assert hopper("ingest", "fec", "contributions", "--json").counts("contribution") == {"inserted": 3}

        hopper.env["HOPPER_TODAY"] = "2027-01-15"
        assert "fec has had no whole read since 2026-08-05" in hopper("check").err
        assert hopper("ingest", "fec", "contributions", "--json").counts("contribution") == {}
        assert "2028/pas228.zip: HTTP 404" in hopper("ingest", "fec", "contributions", "--cycle", 2028, expect=1).err
        bulk.files["/2028/pas228.zip"] = zipped({})
        hopper("ingest", "fec", "contributions")
        bulk.publish(2028, pas2=[pas2(1, 1)])
        hopper("failures", "retry", expect=None)
    assert hopper.count("raw_fec_contributions_2028") == 1
    assert left == {"sources.yaml"}
    assert hopper("failures", "--json").json == []
    assert traces(hopper)[1] == [(hopper.home / "sources.yaml").read_bytes()]
    for wrong in (("fec", "--cycle", 2025), ("fec", "--congress", 119), ("federal", "--cycle", 2026)):
        assert "--c" in hopper("ingest", *wrong, expect=2).err


def test_a_minutes_limit_is_waited_out_and_an_early_empty_page_replaces_nothing(hopper, tmp_path):
    assert load_registry(Settings())["fec"].services["api"].rate_limit_rps < 1
    seat(hopper, tmp_path, [member(1)])
    with fec.FakeOpenFEC([1]) as api:
        api.serve(hopper)
        api.receipts = [receipt(1, 5)]
        none_left = {"X-RateLimit-Limit": 60, "X-RateLimit-Remaining": 0}
        api.fail("/candidates/", Answer({"results": api.candidates}, headers=none_left), times=1)
        api.fail("/committees/", Answer({"error": {"code": "OVER_RATE_LIMIT"}}, 429, none_left), times=1)
        assert hopper("ingest", "fec", "api", "--cycle", 2026, "--json").json[0]["status"] == "ok"
        api.fail("F3-11C", Answer({"results": [], "pagination": {"count": 1, "is_count_exact": True}}))
        result = hopper("ingest", "fec", "api-contributions", "--cycle", 2026, "--full", expect=1)
    assert "its pages ended after 0" in result.err
    assert hopper.count("raw_fec_contributions") == 1


def awkward_receipts():
    """More undated rows than fit a page, and more on one day, with ids that do not follow the dates."""
    days = [None] * 130 + ["2025-03-01"] * 120 + [f"2025-04-{day:02}" for day in range(1, 21)]
    return [receipt(serial * 7919 % 1000, 10.01, day) for serial, day in enumerate(days)]


def test_the_fake_loses_rows_to_a_careless_reader():
    with fec.FakeOpenFEC() as api, httpx.Client(base_url=api.url, headers={"X-Api-Key": fec.KEY}) as client:
        api.receipts = awkward_receipts()

        def get(**params):
            return client.get("/schedules/schedule_a/", params={"per_page": 100} | params)

        first = get().json()
        assert get(page=2).json() == first
        assert get(per_page=101).status_code == get(last_index=1).status_code == 422
        after_undated = get(**first["pagination"]["last_indexes"]).json()["results"]
        assert len(after_undated) < 100 < len(api.receipts) - 100


def test_the_api_loses_no_row_and_counts_none_twice(hopper, tmp_path):
    numbers = range(1, 4)
    with fec.FakeOpenFEC(numbers) as api:
        api.serve(hopper)
        assert "hopper run federal" in hopper("ingest", "fec", "api", "--cycle", 2026, expect=3).err
        seat(hopper, tmp_path, [member(number) for number in numbers])
        # More committees than fit one page, all of one name.
        own = api.committees[1] | {"designation": "A"}
        api.committees += [
            own | {"committee_id": f"C007{n:05}", "candidate_ids": [fec.candidate_id(2 + n % 2)]} for n in range(110)
        ]
        hopper("ingest", "fec", "api-candidates", "--cycle", 2026)
        assert hopper.count("raw_fec_linkages") == 113
        del api.committees[4:]

        private = {"entity_type": "IND", "contributor_name": PRIVATE, "recipient_name": PRIVATE}
        api.receipts = [
            *awkward_receipts(),
            receipt(2001, 5, to=2, line="11B", memo_text=PRIVATE),
            receipt(2002, 1, memo_code="X"),
            receipt(2003, 1, contributor_id=None, **private),
            receipt(2004, 1, line="11AI", **private),
        ]
        refund = payment(1, 2.7, line="20C", recipient_committee_id=fec.PAC, entity_type="PAC")
        api.payments = [refund, payment(2, 0.1), payment(3, 0.2, day=None), payment(4, 9, **private)]
        hopper("ingest", "fec", "api-candidates", "--cycle", 2026)
        api.quota = 13
        assert hopper("ingest", "fec", "api", "--cycle", 2026, "--json").json[0]["status"] == "paused"
        api.quota, api.requests = 1000, []
        hopper("ingest", "fec", "api", "--cycle", 2026)
        assert not api.asked_for("schedule_a")
        hopper("promote", "fec")
        assert hopper.rows(GIFTS) == [(1, 271, Decimal("2700.00")), (2, 1, 5)]
        assert hopper.one("SELECT amount FROM committee_spending") == Decimal("0.30")
        assert hopper.one("SELECT kind FROM entities_organizations WHERE id = %s", fec.PAC) == "labour"

        # An amendment gives every row a new id. A read that breaks off changes nothing.
        hopper.env["HOPPER_TODAY"] = "2026-08-06"
        api.receipts = [found | {"sub_id": str(int(found["sub_id"]) + 10_000)} for found in api.receipts[1:]]
        api.fail("sort_null_only", Answer({"message": "Could not process the request"}, 404), times=1)
        hopper("ingest", "fec", "api-contributions", "--cycle", 2026, expect=1)
        assert hopper("promote", "fec", "--json").counts("contribution") == {}
        hopper("ingest", "fec", "api-contributions", "--cycle", 2026)
        hopper("promote", "fec")
        assert hopper.rows(GIFTS)[0] == (1, 270, Decimal("2689.99"))

    result = hopper.load(write(tmp_path / "pas226.zip", fec.bulk_zip("pas2", [pas2(n, 1) for n in range(270)])))
    assert reasons(result, "contribution") == {"another file or route covers its cycle": 272}
    assert hopper.rows(GIFTS) == [(1, 270, 270)]
    text, blobs = traces(hopper)
    assert not any(secret in f"{text}{blobs}" for secret in ("ZZYZX", fec.KEY))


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
