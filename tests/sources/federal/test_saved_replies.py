"""`hopper import` on replies that were saved from Congress.gov and GovInfo."""

import json
from datetime import date

import pytest

from hopper.sources.federal.api_members import LIST_ENTRY
from tests.builders import billstatus, roster, write
from tests.fakes.congress import member


@pytest.mark.parametrize(
    ("start", "end", "last_day", "sitting"),
    [
        (2021, None, None, True),
        (2021, 2023, date(2023, 1, 3), False),
        (2021, 2022, date(2023, 1, 3), False),
        (2023, 2023, date(2024, 1, 3), False),
    ],
)
def test_terms_from_years(start, end, last_day, sitting):
    parsed = LIST_ENTRY.record(member(1, start, end, district=None, state="Wyoming"))
    [term] = parsed.terms
    assert (term.start, term.end, term.approximate, term.district) == (date(start, 1, 3), last_day, True, "0")
    assert parsed.sitting is sitting


def test_a_newer_thin_record_erases_nothing(hopper, tmp_path):
    subjects = "<subjects><legislativeSubjects><item><name>Tariffs</name></item></legislativeSubjects></subjects>"
    hopper.load(
        write(tmp_path / "full", {"r.json": roster([1, 2]), "b.xml": billstatus(cosponsors=[2], extra=subjects)})
    )
    before = hopper.content() | {"entities_bills": None}
    fields = {
        "congress": 119,
        "type": "HR",
        "number": "1",
        "originChamber": "House",
        "title": "Renamed",
        "updateDate": "2026-01-01",
    }
    detail = fields | {"policyArea": {"name": "Commerce"}, "sponsors": [{"bioguideId": "X000001"}]}
    thin = {"list.json": json.dumps({"bills": [fields]}).encode(), "bill.json": json.dumps({"bill": detail}).encode()}
    hopper.load(write(tmp_path / "thin", thin))
    assert hopper.content() | {"entities_bills": None} == before
    assert hopper.one("SELECT title, source_summary, status, introduced_date FROM entities_bills") == (
        "Renamed",
        "This bill sets an example.",
        "REFERRED",
        date(2025, 2, 3),
    )


def test_a_saved_error_is_not_taken_for_data(hopper, tmp_path):
    saved = json.dumps({"error": "boom (KeyError)", "request": {"contentType": "application/json"}}).encode()
    assert "an error message from Congress.gov" in hopper("import", write(tmp_path / "a.json", saved), expect=1).err


@pytest.mark.corpus
def test_the_member_walk_of_2024(hopper, corpus):
    hopper.load(corpus / "congress/member-list-2024-07.tar.gz", corpus / "govinfo/BILLSTATUS-117-hjres.zip")
    assert hopper.count("people") == 2522
    assert hopper.count("entities_legislators WHERE active") == 539
    assert hopper.count("entities_legislators WHERE chamber = 'lower' AND district IS NULL") == 0
    assert hopper.count("people WHERE display_name = 'Angus S. King, Jr.'") == 1
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NULL") == 0


@pytest.mark.corpus
def test_every_real_reply_is_read_or_skipped_with_a_reason(hopper, corpus):
    saved = [corpus / "congress" / name for name in ("2022", "2023-2025", "2026", "text-versions.tar.gz")]
    saved += [corpus / "govinfo/api", corpus / "govinfo/sitemap-BILLSTATUS-119sconres.xml"]
    [outcome] = hopper("import", *saved, "--json").json
    assert outcome["warnings"] == []
    assert [row["reasons"] for row in outcome["counts"] if row["kind"] == "file"] == [
        {
            "a Congress.gov reply that holds no whole bill, member or meeting": 57,
            "a GovInfo listing, which only points to other files": 5,
        }
    ]
    hopper("promote")
    assert hopper.one("SELECT status FROM entities_bills WHERE prism_bill_id = '117-hr-3076'") == "ENACTED"
    assert hopper.one("SELECT title FROM entities_bills WHERE prism_bill_id = '119-hr-482'") == "No Tax on Tips Act"
    assert hopper.one("SELECT role_title FROM people WHERE display_name = 'Patrick J. Leahy'") == "Former Senator"
