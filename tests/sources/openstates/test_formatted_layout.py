"""govbot's formatted repositories, with a constructed bill."""

import json

import pytest

from tests.builders import tarred, write, zipped
from tests.fakes.git_mirror import FakeMirror, scrape
from tests.fakes.openstates import session_of_bills, write_people

ACT = "Be it enacted that the fee for a licence is {} dollars."
HEADING = f"Title: An act\nSource: versions - A note\n\n{'=' * 80}\n\n"
LINKS = {"Introduced": "1.htm", "As Passed (Senate)": "1-p.pdf", "Enrolled": "view?id=3", "Fiscal Note": "1-fn.htm"}


def formatted(state_folder="country:us/state:al"):
    folder, files = f"{state_folder}/sessions/2026rs/bills/HB1", {}
    for number, record in enumerate(map(json.loads, scrape(session_of_bills()[:1]).values())):
        del record["_id"]
        if "motion_text" in record:
            files[f"logs/2026020{number}T000000Z.vote_event.pass.lower.json"] = json.dumps(record)
        elif record.pop("scraped_at", None):
            record["versions"] = [
                {"note": note, "links": [{"url": f"https://legislature.example/{link}"}]}
                for note, link in LINKS.items()
            ]
            for part in (record, *record["actions"]):
                part["_processing"] = {"log_file_created": "2026-07-21T18:58:21Z"}
            files["metadata.json"] = json.dumps(record, indent=2)
    files |= {
        "logs/20260113T000000Z_read.json": json.dumps({"action": {"jurisdiction_id": "~{}"}, "bill_id": "HB 1"}),
        "files/1_Introduced.htm": f"<html><body><p>{ACT.format('<s>five</s> ten')}</p></body></html>",
        "files/1_Introduced_extracted.txt": HEADING + ACT.format("five ten"),
        "files/1-p_As_Passed_Senate.pdf": "%PDF-1.7 \ufffd\ufffd mangled",
        "files/1-p_As_Passed_Senate_extracted.txt": HEADING + ACT.format("twenty"),
        "files/bill_content_Enrolled_extracted.txt": HEADING + ACT.format("thirty"),
        "files/1-fn_Fiscal_Note.htm": "<html><body><p>This bill would cost the state nothing.</p></body></html>",
        "files/documents/amendment.htm": "<html><body><p>Strike ten, and insert twenty.</p></body></html>",
    }
    return {f"{folder}/{name}": text.encode() for name, text in files.items()}


@pytest.mark.parametrize(
    "saved", [formatted(), zipped(formatted("renamed")), tarred(formatted())], ids=["clone", "zip", "tar"]
)
def test_it_is_imported_with_its_votes_and_texts(hopper, tmp_path, saved):
    result = hopper("import", write(tmp_path / "saved", saved), "--json")
    assert (result.json[0]["warnings"], result.json[0]["quarantined"]) == ([], 0)
    write_people(tmp_path / "people")
    hopper.load(tmp_path / "people")
    assert (hopper.count("entities_bills"), hopper.count("roll_calls"), hopper.count("votes")) == (1, 3, 5)
    assert hopper.rows("SELECT version, text FROM bill_texts ORDER BY position") == [
        ("Introduced", ACT.format("[-five-] ten")),
        ("As Passed (Senate)", ACT.format("twenty")),
        ("Enrolled", ACT.format("thirty")),
    ]


def test_the_mirror_reads_its_bills_and_votes(hopper, tmp_path):
    with FakeMirror(tmp_path) as mirror:
        mirror.commit("al", formatted())
        result = mirror.serve(hopper)("ingest", "openstates", "mirror", "--state", "al", "--json")
    assert (result.counts("bill"), result.counts("roll_call")) == ({"inserted": 1}, {"inserted": 3})
