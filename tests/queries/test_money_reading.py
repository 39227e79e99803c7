"""Money and scores in the API, on the pages, in `moved` and in exports."""

import csv
import io
from decimal import Decimal

import pytest

from tests.builders import INTRODUCED, PASSED, billstatus, person, roster, write
from tests.fakes.openstates import Bill
from tests.money_rows import add_money
from tests.people_files import person as state_person
from tests.people_files import write_bills, write_people
from tests.reading import client_of, words

MOVED = ("moved", "--since", "2025-01-01", "--milestone", "introduced")
DATES = "Jun 3, 2024 and Jan 6 to Feb 24, 2025"
FIRST, SECOND, SENATOR = (f"sample-member{n}-x00000{n}" for n in (1, 2, 3))


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    """Member 1 has money, 2 has an FEC id and no money, and 3, a senator, has neither. 9 is nobody."""
    hopper, people = new_module_hopper(), [person(1), person(2), person(3, type="sen", district=None)]
    for number, entry in enumerate(people[:2]):
        entry["id"]["fec"] = [f"H0CA0000{number}"]
    body = billstatus(cosponsors=[2, 3, 9], actions=(INTRODUCED, PASSED))
    hopper.load(
        write(hopper.home / "in", {"people.json": roster(people), "1.xml": body}),
        write_people(hopper.home / "people", state_person(1, "Ada Quill")),
        write_bills(hopper.home / "bills", Bill("HB 1", sponsors=(("Quill", True),))),
    )
    hopper.unloaded = hopper(*MOVED, "--state", "us").out
    add_money(hopper)
    return hopper


@pytest.fixture(scope="module")
def client(loaded):
    with client_of(loaded) as client:
        yield client


def test_moved_gives_top_pacs_or_says_why_not_and_never_zero(loaded, client):
    assert "Campaign money has not been loaded." in loaded.unloaded
    rows = {row["jurisdiction"]: row["top_pacs"] for row in csv.DictReader(io.StringIO(loaded(*MOVED, "--csv").out))}
    assert rows == {
        "us": f"'=SAMPLE CORP PAC ($7,000); SAMPLE WORKERS PAC ($1,000), for {DATES}.",
        "al": "State campaign money is not covered.",
    }
    bills = client.get("/api/moved?since=2025-01-01&milestone=introduced").json()["items"]
    funding = {who["slug"]: who["funding"] for bill in bills for who in bill["sponsors"]}
    assert [pac["amount"] for pac in funding.pop(FIRST)["top_pacs"]] == [7000.10, 1000.20]
    assert sorted(each["coverage"] for each in funding.values()) == ["none_held", "not_covered", *["not_linked"] * 2]
    assert {each["top_pacs"] for each in funding.values()} == {None}
    page = words(client, "/moved/?since=2025-01-01&milestone=introduced")
    assert f"Top PACs, {DATES}: =SAMPLE CORP PAC ($7,000); SAMPLE WORKERS PAC ($1,000)" in page
    assert "State campaign money is not covered." in page


def test_a_members_money_and_scores(client):
    money = client.get(f"/api/legislators/{FIRST}/money").json()
    assert (money["campaign"]["amount"], money["campaign"]["contributions"]) == (16_750.30, 6)
    by_kind = [(row["kind"], row["amount"]) for row in money["campaign"]["by_kind"]]
    assert by_kind == [("party", 9000), ("corporate", 7000.10), ("labour", 1000.20), ("trade", -250)]
    assert money["campaign"]["periods"][1] == {"cycle": 2026, "first_date": "2025-01-06", "last_date": "2025-02-24"}
    assert money["campaign"]["periods"] == client.get("/api/organizations/C00000001").json()["periods"]
    assert money["campaign_spending"] == [
        {"cycle": 2026, "first_date": "2024-12-30", "last_date": "2025-02-03", "amount": 1234.56, "payments": 3}
    ]
    years = [(year["partial"], [row["amount"] for row in year["districts"]]) for year in money["federal_spending"]]
    assert years == [(False, [-50_000_000]), (True, [1_000_000_000.01])]
    assert client.get(f"/api/legislators/{SECOND}/money").json()["campaign"]["amount"] is None
    assert len(client.get(f"/api/legislators/{FIRST}/scores").json()) == 4
    assert client.get("/api/legislators?q=member1").json()["items"][0]["ideology_score"] == -0.75
    [gap] = client.get("/api/finance-ideology-gap").json()
    assert (gap["slug"], gap["gap"], gap["first_date"], gap["last_date"]) == (FIRST, 1.25, "2025-01-06", "2025-02-24")


def test_the_pages_say_what_the_figures_are_and_are_not(loaded, client):
    page = words(client, f"/legislators/{FIRST}/")
    for phrase in (
        "$16,750", "Trade −$250", "2025 −$50.00m 2026, so far $1.00bn", "Ideology −0.75",
        "62% of the $4.00bn obligated in California", "This is an association", "no score (led fewer than 3 bills)",
        f"other campaigns, {DATES}", "Dec 30, 2024 to Feb 3, 2025 $1,235", "3 PACs, Jan 6 to Feb 24, 2025",
        "Fiscal 2026 covers Oct 1, 2025 to what had been reported by Aug 1, 2026",
        "To a more conservative mix of members than the PACs of other Sample members do",
        "Source: the Federal Election Commission", "Source: USAspending.gov",
    ):  # fmt: skip
        assert phrase in page
    assert "Federal spending in California Obligations, by fiscal year 2026, so far $4.00bn" in words(
        client, f"/legislators/{SENATOR}/"
    )
    page = words(client, f"/legislators/{SECOND}/")
    assert f"No gift from a committee is held for {DATES}." in page
    assert "No figure is held for this district" in page
    assert "$0" not in page
    page = words(client, "/legislators/{}/".format(loaded.one("SELECT slug FROM people WHERE family_name = 'Quill'")))
    assert "State campaign money is not covered." in page
    assert "$" not in page


def test_lists_filter_and_page(client):
    first = client.get(f"/api/contributions?legislator={FIRST}&organization=c00000001&limit=2").json()
    rest = client.get(f"/api/contributions?organization=C00000001&cursor={first['next_cursor']}").json()
    assert [row["fec_sub_id"] for row in first["items"] + rest["items"]] == [f"400000000000000000{n}" for n in "321"]
    first = client.get("/api/organizations?q=pac&kind=labour,trade&limit=1").json()
    rest = client.get(f"/api/organizations?q=pac&cursor={first['next_cursor']}").json()
    assert [row["kind"] for row in first["items"] + rest["items"]] == ["labour", "trade"]
    assert client.get("/api/organizations/C00000001").json()["recipients"][0]["amount"] == 7000.10
    california, guam = client.get("/api/district-spending?state=CA,GU&fiscal_year=2026").json()
    assert [row["legislator_slug"] for row in california["districts"]] == [FIRST, None]
    assert (california["state_total"]["unattributed_share"], guam["state_total"]) == (0.625, None)


def test_a_question_that_would_get_a_false_nothing_is_refused(loaded, client):
    in_a_state = loaded.one("SELECT id FROM entities_legislators WHERE level = 'state'")
    for path, problem in {
        f"contributions?legislator={in_a_state}": "legislator: State campaign money is not covered",
        "contributions?cycle=2022": "cycle: It is not loaded. Those held are: 2024, 2026",
        "contributions?organization=C9": "organization:",
        "district-spending?fiscal_year=2020": "fiscal_year: It is not loaded",
        "district-spending?state=XX": "state:",
        "organizations?kind=oil": "kind:",
    }.items():
        assert client.get(f"/api/{path}").json()["detail"].startswith(problem)


def test_exports_keep_cents_and_take_the_members_state(loaded, tmp_path):
    import pyarrow.parquet

    loaded("export", "campaign_contributions", "--state", "CA", "--out", tmp_path / "gifts.parquet")
    assert sum(pyarrow.parquet.read_table(tmp_path / "gifts.parquet")["amount"].to_pylist()) == Decimal("16750.30")
    assert len(loaded("export", "campaign_contributions", "--state", "NY").out.splitlines()) == 1
    assert ",-50000000.00," in loaded("export", "usaspending_district_summary", "--state", "us").out
    loaded("export", "mv_campaign_money", "--out", tmp_path / "sums.parquet")
    assert pyarrow.parquet.read_table(tmp_path / "sums.parquet")["cycles"].to_pylist() == [[2024, 2026]]
    assert ",2024-06-03,2025-02-24," in loaded("export", "mv_campaign_money").out
