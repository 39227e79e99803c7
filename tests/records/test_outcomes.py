"""Laws and vetoes in the tables, API, site and commands, and the checks on them. All bills are constructed."""

import csv

import pytest
from lxml import html

from tests import builders
from tests.fakes import openstates
from tests.fakes.legiscan import Session, archive
from tests.people_files import write_bills
from tests.reading import client_of, numbers

PASSED = (("2026-02-02", "3rd reading, passed 80-9", "H"), ("2026-02-09", "3rd reading, passed 30-6", "S"))
SENT = (*PASSED, ("2026-02-10", "delivered to Governor", "H"))
VETOED = (*SENT, ("2026-02-20", "Vetoed", "H"))


def signed(chapter, day="2026-02-12"):
    return day, f"signed by Governor (Acts Ch. {chapter})", "H"


@pytest.fixture(scope="module")
def kentucky(new_module_hopper, tmp_path_factory):
    hopper, tmp_path = new_module_hopper(), tmp_path_factory.mktemp("files")
    session = Session("ky", 2026)
    late = ("2026-07-01", "signed by Governor 2/11/2026 (Acts Ch. 1)", "H"), ("2026-07-01", "Effective 7/15/2026", "H")
    overrides = ("2026-03-02", "veto overridden", "H"), ("2026-03-03", "veto overridden", "S")
    session.add("HB1", status=4, history=(*SENT, *late))
    session.add("HB2", status=4, history=(*VETOED, *overrides))
    session.add("HB3", status=4, history=VETOED)
    session.add("HB4", status=2, history=(*PASSED, ("2026-02-10", "House refused to concur", "H")))
    session.add("HB5", status=4, history=(PASSED[0], signed(1)))
    session.add("HB6", status=4, history=PASSED)
    session.add("HB7", status=3, history=SENT)
    session.add("HB8", status=4, history=(signed(8, "2026-01-20"), *PASSED))
    session.add("HB9", status=4, history=(*SENT, signed(9, "2026-06-01")))
    session.add("HB10", votes=({1: 1, 2: 1, 3: 2},))
    theirs = [
        openstates.Bill(number, "ky", "2026RS", actions=((day, line, "lower", []),))
        # The second is only older.
        for number, day, line in (("HB 9", "2026-02-20", "Vetoed"), ("HB 1", "2026-01-13", "Introduced"))
    ]
    hopper.load(
        builders.write(tmp_path / "ky.zip", archive(session.json_files())), write_bills(tmp_path / "scraped", *theirs)
    )
    return hopper


@pytest.fixture(scope="module")
def client(kentucky):
    with client_of(kentucky) as client:
        yield client


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("veto=full,pocket", [2, 3]),
        ("veto=item", []),
        ("veto_overridden=true", [2]),
        ("veto_overridden=false", [3]),
        ("law_number=chapter 9", [9]),
        ("enacted_since=2026-02-11&enacted_until=2026-03-03", [1, 2, 5]),
        ("effective_since=2026-07-15", [1]),
        ("effective_until=2026-07-14", []),
    ],
)
def test_the_api_the_site_and_export_filter_alike(kentucky, client, query, expected):
    assert sorted(numbers(client.get(f"/api/bills?{query}").json()["items"])) == expected
    shown = html.fromstring(client.get(f"/search/?{query}").text).xpath("//ul[@class='bills']//a/b/text()")
    assert sorted(shown) == [f"HB {number}" for number in expected]
    flags = query.replace("veto_overridden=true", "veto-overridden").replace("veto_overridden=false", "veto-stands")
    written = kentucky("export", "entities_bills", *(f"--{flag}" for flag in flags.replace("_", "-").split("&"))).out
    assert sorted(numbers(csv.DictReader(written.splitlines()))) == expected


def test_a_milestone_is_news_on_the_day_of_the_act(client):
    def moved(since, until):
        return numbers(client.get(f"/api/moved?since={since}&until={until}").json()["items"])

    assert (moved("2026-02-11", "2026-02-11"), moved("2026-07-01", "2026-07-31")) == ([1], [])


def test_a_session_counts_its_laws_and_vetoes(client):
    [session] = next(held for held in client.get("/api/legislatures").json() if held["name"] == "Kentucky")["sessions"]
    counts = [session[name] for name in ("title", "laws", "vetoes", "vetoes_overridden")]
    assert counts == ["2026 Regular Session", 6, 2, 1]


@pytest.mark.parametrize(
    ("number", "said"),
    [
        (1, ["Chapter 1", "Became law Feb 11, 2026", "Effective Jul 15, 2026", "Signed Feb 11, 2026"]),
        (2, ["the veto was overridden", "Override by Senate Mar 3, 2026"]),
        (4, ["Passed both chambers", "in different texts, and never agreed"]),
    ],
)
def test_a_bills_page_says_what_became_of_it(kentucky, client, number, said):
    bill_id = kentucky.one("SELECT id FROM entities_bills WHERE identifier = %s", f"HB {number}")
    [head] = html.fromstring(client.get(f"/bills/{bill_id}/").text).find_class("page-head")
    assert [words for words in said if words not in " ".join(head.text_content().split())] == []


def problems(hopper):
    return {finding["check"]: " ".join(finding["problems"]) for finding in hopper("check", "--json").json}


def test_check_names_each_bill_that_breaks_the_procedure(kentucky):
    kentucky.db.execute("UPDATE entities_bills SET substituted_by = 'SB 99' WHERE identifier = 'HB 7'")
    found = problems(kentucky)
    for check, example in {
        "laws and vetoes passed each chamber": "HB 5 (none in the upper chamber)",
        "laws were passed before they were enacted": "HB 8 (law on 2026-01-20, passed on 2026-02-09)",
        "each law number is given once": "HB 1 (Chapter 1, as is HB 5)",
        "the executive acted in time": "HB 7 (sent on 2026-02-10)",
        "substitutes are held": "HB 7 (SB 99)",
        "laws and vetoes have a line": "HB 6 (ENACTED)",
        "outcomes agree with the vendor's status": "HB 3 (VETOED, against ENACTED in the legiscan status)",
        "outcomes agree between sources": "HB 9 (ENACTED, against VETOED in the openstates history)",
        "passages agree with roll calls": "HB 10 (2 to 1 on 2026-01-13)",
    }.items():
        assert found[check].startswith("KY has 1 bill "), found[check]
        assert f"ky/2026RS/{example}" in found[check]
