"""The FEC from the network, against a fake that has the real one's traps."""

from decimal import Decimal

import httpx

from hopper.core.settings import Settings
from hopper.db import row_sets
from hopper.sourcekit.registry import load_registry
from tests.builders import write, zipped
from tests.datasets.gifts import GIFTS, reasons, traces
from tests.fakes import fec
from tests.fakes.fec import PRIVATE, member, pas2, payment, receipt
from tests.fakes.server import Answer
from tests.sources.money import seat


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
