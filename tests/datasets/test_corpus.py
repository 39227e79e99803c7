"""The FEC's and USAspending's real numbers."""

import csv
from collections import defaultdict
from decimal import Decimal

import pytest

from tests.datasets.gifts import reasons
from tests.fakes.usaspending import FakeUSAspending, row

pytestmark = pytest.mark.corpus

TOTALS = "SELECT count(*), sum(amount), count(DISTINCT legislator_id) FROM campaign_contributions"
QUARTERS = {
    2008: ("255337109512.05", "387052436680.72"),
    2010: ("336382083801.25", "580493580734.42"),
    2011: ("467520424979.79", "826470661878.51"),
    2013: ("413953852058.13", "859440528174.27"),
    2015: ("321776103387.32", "758087525524.56"),
    2016: ("399428323760.03", "847953549651.46"),
    2018: ("470470554907.47", "830562817243.55"),
}


@pytest.fixture(scope="module")
def seated(new_module_hopper, corpus):
    hopper = new_module_hopper()
    hopper.load(corpus / "fec/legislators-current.yaml.zip")
    return hopper


def test_the_2020_cycle(seated, corpus):
    hopper, bulk = seated, corpus / "fec/bulk"
    result = hopper.load(*(bulk / f"2020/{name}20.zip" for name in ("cn", "cm", "ccl", "pas2", "oppexp", "weball")))
    assert hopper.one(TOTALS) == (1695, 3_447_684, 279)
    of_member = f"{TOTALS} JOIN entities_legislators l ON l.id = legislator_id WHERE bioguide_id = %s"
    assert hopper.one(of_member, "M000355") == (31, 111_000, 1)
    assert hopper.one(of_member, "G000359") == (15, 27_000, 1)
    assert sum(reasons(result, "contribution").values()) == 3148 - 1695
    assert hopper.one("SELECT sum(payments), sum(amount) FROM committee_spending") == (4860, Decimal("33378663.61"))
    assert hopper.one("SELECT name FROM entities_organizations WHERE id = 'C00622357'").startswith('"D\'MAC KINGDOM"')

    assert hopper.load(bulk / "2020/oth20.zip").counts("contribution") == {"unchanged": 1695, "skipped": 1453 + 5964}

    later = hopper("import", bulk / "2020-later", "--json")
    for kind, changes in {"candidate": (3314, 1936, 120), "committee": (5207, 5324, 76)}.items():
        counts = later.counts(kind)
        assert (counts["inserted"], counts["updated"], later.counts(f"removed_{kind}")["updated"]) == changes
    hopper("promote")
    assert hopper.one(TOTALS) == (1695, 3_447_684, 279)
    assert hopper("import", bulk / "2020/cn20.zip", "--source", "fec", "--json").counts("candidate") == {
        "skipped": 3937
    }


def test_every_quarter_sums_to_the_cent(seated, corpus):
    """Each quarter is served as its fiscal year, in a rebuilt envelope."""
    hopper, totals = seated, defaultdict(list)
    for layer in ("district", "state"):
        with (corpus / f"usaspending/geography_{layer}_by_quarter.csv").open() as file:
            for line in csv.DictReader(file):
                people = int(float(line["population"] or 1))
                totals[int(line["fy"]), layer].append(row(line["name"], float(line["amount"]), people, line["code"]))
    with FakeUSAspending() as fake:
        fake.serve(hopper)
        fake.totals = totals
        hopper("ingest", "usaspending", "districts", *(f"--fiscal-year={year}" for year in QUARTERS))
    assert "No sitting member holds CA-14, FL-20, GA-13, TX-23." in hopper("promote", "usaspending").err
    for index, table in enumerate(("usaspending_district_summary", "usaspending_state_summary")):
        sums = dict(hopper.rows(f"SELECT fiscal_year, sum(amount)::text FROM {table} GROUP BY 1"))
        assert sums == {year: known[index] for year, known in QUARTERS.items()}
    linked = "SELECT count(*), count(DISTINCT legislator_id) FROM usaspending_district_summary GROUP BY fiscal_year"
    assert set(hopper.rows(linked)) == {(441, 437 - 66)}
    in_doubt = "SELECT DISTINCT state FROM usaspending_district_summary WHERE unlinked_reason ~ 'redrawn' ORDER BY 1"
    assert hopper.column(in_doubt) == ["AL", "GA", "LA", "NC", "NY"]
    unattributed = "SELECT unattributed_amount FROM usaspending_state_summary WHERE (state, fiscal_year) = (%s, 2018)"
    assert hopper.one(unattributed, "WY") == 0
    assert hopper.one(unattributed, "CA") == Decimal("84474087455.33") - Decimal("26260061890.98")
    assert "CA-14, FL-20, GA-13, TX-23" in hopper("check").err
