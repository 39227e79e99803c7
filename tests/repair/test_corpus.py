"""Selector repair on the real pages."""

import tarfile
from collections import Counter

import pytest

from benchmarks.redesign_sites import load_sites
from benchmarks.selector_repair import nonsense, trial
from hopper.db import selectors
from hopper.sources.defined.extraction import extract
from hopper.sources.defined.pages import read_page
from tests.builders import write
from tests.fakes.server import Answer
from tests.fakes.site import Site

pytestmark = pytest.mark.corpus

#: Title, first sponsor, sponsors and actions.
KNOWN_ANSWERS = {
    "2011-s494": ("Interns and residents authorization to fill prescriptions", "Cleary", 4, 10),
    "2011-s1": ("S.C. Election Reform Act", "Campsen", 13, 5),
    "2025-s494": (
        "LLR - Commissioners of Pilotage: JR to Approve Regulation Document No. 5300",
        "Labor, Commerce and Industry Committee", 1, 2,
    ),
    "2025-h3000": ("House Seat Assignments", "G.M. Smith", 1, 1),
    "2025-h3007": ("Convention of the States", "G.M. Smith", 12, 25),
    "2025-h3008": ("Convention of the States", "Forrest", 17, 26),
    "2025-h3013": ("Guardians ad Litem", "Robbins", 10, 14),
}  # fmt: skip
#: These lean on the 2011 markup, as the shipped selectors for the title and sponsors do not.
FRAGILE = {
    "title": {"xpath": "//p[b='HISTORY OF LEGISLATIVE ACTIONS']/preceding-sibling::p[1]", "pattern": "Summary: (.+)"},
    "sponsors": {
        "xpath": "//p[b='STATUS INFORMATION']/following-sibling::p[1]",
        "pattern": "Sponsors: Senators (.+)",
        "split": ", | and ",
    },
}


@pytest.fixture(scope="module")
def open_states(corpus, tmp_path_factory):
    """Its own records of the five bills, which word some titles, names and actions differently."""
    numbers = [f'"{number}"'.encode() for number in ("S 494", "H 3000", "H 3007", "H 3008", "H 3013")]
    with tarfile.open(corpus / "openstates/scrape/sc-2025-2026.tar.gz") as archive:
        files = {member.name: archive.extractfile(member).read() for member in archive if member.isfile()}
    wanted = {name: body for name, body in files.items() if "/bill_" not in name or any(n in body for n in numbers)}
    return write(tmp_path_factory.mktemp("openstates"), wanted)


@pytest.mark.parametrize("changes", [{}, FRAGILE], ids=["shipped", "fragile"])
def test_south_carolinas_real_redesign_is_repaired_from_open_states(hopper, corpus, open_states, changes):
    bodies = {name: (corpus / f"pages/sc/{name}.html").read_bytes() for name in KNOWN_ANSWERS}
    pages = {f"/sess126_2025-2026/bills/{name[6:]}.htm": Answer(bodies[name]) for name in bodies if "2025" in name}
    hopper("import", open_states)
    with Site(pages) as site:
        hopper.env["HOPPER_CONTACT"] = "operator@example.org"
        hopper.registry["sc"] |= {"enabled": True, "bills": {"layouts": {"2011": changes, "2025": None}}}
        hopper.point("sc", "site", site.url)
        hopper("ingest", "sc", *(f"--bill={name[5:]}" for name in bodies if "2025" in name), expect=1)
        assert hopper.count("selector_repair_queue") == 5
        repaired = hopper("repair", "run", "--json", expect=None)
        assert repaired.counts("bill", "retry") == {"inserted": 5}, repaired.out

    live = [row.layout for row in selectors.history(hopper.db, "sc", "live")]
    for name, body in bodies.items():
        found = extract(read_page(body), live)
        title, sponsors, actions = (found.values[field] for field in ("title", "sponsors", "actions"))
        assert (title, sponsors[0], len(sponsors), len(actions)) == KNOWN_ANSWERS[name]
        assert found.layout == ("2011" if "2011" in name else "repair-1")


def test_seeded_redesigns_are_repaired_whatever_the_model_says(corpus):
    """The first few of benchmarks/selector_repair.py."""
    sites = load_sites(corpus / "pages")
    totals = sum((trial(seed, sites, nonsense)[0] for seed in range(15)), Counter())
    assert totals["repaired"] == totals["broken fields"] - totals["not noticed, as no page failed"] > 30
    assert totals["wrong selectors accepted"] == totals["repaired by the model"] == 0
