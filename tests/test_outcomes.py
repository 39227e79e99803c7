"""Laws and vetoes in the tables, and the checks on them. All bills are constructed."""

import pytest

from tests import builders
from tests.fakes import openstates
from tests.fakes.legiscan import Session, archive
from tests.people_files import write_bills

PASSED = (("2026-02-02", "3rd reading, passed 80-9", "H"), ("2026-02-09", "3rd reading, passed 30-6", "S"))
SENT = (*PASSED, ("2026-02-10", "delivered to Governor", "H"))
VETOED = (*SENT, ("2026-02-20", "Vetoed", "H"))


def signed(chapter, day="2026-02-12"):
    return day, f"signed by Governor (Acts Ch. {chapter})", "H"


@pytest.fixture
def kentucky(hopper, tmp_path):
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
