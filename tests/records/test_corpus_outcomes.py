"""What became of real bills, by parser and timeline alone, against second opinions and known answers."""

import json
import tarfile
from collections import Counter
from datetime import date

import pytest
from msgspec.structs import replace

from hopper.files.documents import Document
from hopper.files.unpacking import unpack
from hopper.records.timeline import timeline_of
from hopper.sourcekit.formats import Raw
from hopper.sources.legiscan import bills as legiscan
from hopper.sources.legiscan import csv_tables
from hopper.sources.openstates import scraper_output

pytestmark = pytest.mark.corpus

#: LegiScan calls these passed, though each history shows a whole veto and no override.
MINNESOTA = {f"HF {n}" for n in (4, 330, 809, 812, 861, 888, 890, 947, 985, 4133, 4385)} | {
    f"SF {n}" for n in (803, 1113, 1937, 2214, 2849)
}
CODES = {"ENACTED": 4, "VETOED": 5}


def dataset(path):
    """Each bill's key, the vendor's status code, and its record."""
    for document in unpack(Document.at(path)):
        if document.name.endswith("bills.csv"):
            for raw in csv_tables.FORMATS[0].split(document):
                if isinstance(raw, Raw) and raw.shape == "csv":
                    yield raw.bill, raw.payload["status"], legiscan.CSV_BILL.parse(raw.payload | {"sponsors": []})


def scraped(path):
    """By session and printed number, from each bill's latest copy."""
    state, latest = path.name[:2], {}
    with tarfile.open(path, "r|xz") as archive:
        for member in archive:
            if "/bill_" in member.name:
                bill = json.load(archive.extractfile(member)) | {"sponsorships": [], "jurisdiction": {"id": state}}
                key = bill["legislative_session"], bill["identifier"]
                latest[key] = max(latest.get(key, bill), bill, key=lambda copy: copy.get("scraped_at", ""))
    return {key: timeline_of(state, scraper_output.BILL.parse(bill)) for key, bill in latest.items()}


def by_number(nation, state):
    return {number.replace(" ", ""): timeline for (_, number), timeline in nation[state].items()}


def milestones(timeline, type_):
    return [(step.chamber, step.day) for step in timeline.steps if step.counts_as == type_]


@pytest.fixture(scope="module")
def nation(corpus):
    return {path.name[:2]: scraped(path) for path in sorted(corpus.glob("nation/??.tar.xz"))}


def test_laws_and_vetoes_agree_with_legiscans_without_its_help(corpus):
    compared, differing, minnesota = 0, set(), []
    for path in sorted(corpus.glob("outcomes/*.tar.gz")):
        for key, code, bill in dataset(path):
            ours = timeline_of(key.jurisdiction, replace(bill, stated_status=None)).status
            if key.jurisdiction == "mn" and key.identifier in MINNESOTA:
                minnesota += [ours, timeline_of("mn", bill).status]
            elif bill.measure == "bill" and (ours in CODES or code in CODES.values()):
                compared += 1
                differing |= set() if CODES.get(ours) == code else {f"{key.jurisdiction} {key.identifier}"}
    assert minnesota == ["VETOED"] * 32
    # The vendor's status lags for the first two. The third never left committee, and has another bill's chapter.
    assert (compared, differing) == (3697, {"co SB 234", "mn HF 4425", "mn SF 839"})


def test_michigans_receipt_of_a_bill_is_no_second_passage(corpus):
    [path] = corpus.glob("legiscan/csv/MI_*.zip")
    timelines = {key.identifier: timeline_of("mi", bill) for key, _, bill in dataset(path)}
    through = {number: line.texts_differ for number, line in timelines.items() if line.status == "PASSED_BOTH"}
    # The Senate passed its own substitute for HB 4101 on 9 September 2025, and the House has not agreed to it.
    assert through == {"HB 4962": False, "HB 4101": True}


def test_laws_show_a_passage_in_each_chamber(nation):
    laws = {
        (state, key[1]): line for state in nation for key, line in nation[state].items() if line.status == "ENACTED"
    }
    lacking = {
        key
        for key, law in laws.items()
        if {chamber for chamber, _ in milestones(law, "PASSED")} not in ({"upper", "lower"}, {"legislature"})
    }
    assert len(laws) > 7000
    # Nevada gives a day's steps as one line, and both chambers passed these in one day.
    assert {state for state, _ in lacking} == {"nv"}
    assert len(lacking) == 2


def test_kentuckys_laws_and_vetoes(nation):
    bills = by_number(nation, "ky")
    laws = [bill for bill in bills.values() if bill.status == "ENACTED"]
    assert len(laws) == len({law.law_number for law in laws} - {None}) == 159
    assert Counter(bill.veto_overridden for bill in bills.values() if bill.veto == "full") == {True: 24}
    assert milestones(bills["SB2"], "PASSED") == [("upper", date(2025, 2, 18)), ("lower", date(2025, 3, 14))]


def test_ohios_effective_date_is_no_enactment(nation):
    bill = by_number(nation, "oh")["HB455"]
    assert (bill.enacted_date, bill.effective_date) == (date(2026, 7, 10), date(2026, 10, 9))
    assert bill.last_action_date == max(s.day for s in bill.steps if s.counts_as != "OTHER") == bill.enacted_date


def test_new_yorks_substitutions_are_read_from_their_lines(nation):
    bills = by_number(nation, "ny")
    assert (bills["A1004"].substituted_by, bills["S7927"].status) == ("S 7927", "ENACTED")
    # Two more were substituted, and then taken up again themselves.
    assert sum(bool(bill.substituted_by) for bill in bills.values()) == 886


@pytest.mark.parametrize("state", ["or", "ut", "wi"])
def test_a_clerk_who_closes_every_bill_leaves_none_pending(nation, state):
    assert {bill.status for bill in nation[state].values()} == {"FAILED", "ENACTED", "VETOED", "ADOPTED"}
