"""Extraction by a model, with constructed documents and a fake model."""

from unittest.mock import patch

import pytest
from fastapi.testclient import TestClient

from hopper.analysis.scoring.model import BadAnswer
from hopper.core.settings import load_settings
from hopper.repair.document_values import BillRead, checked
from hopper.web.app import create_app
from tests.fakes.openstates import Bill
from tests.fakes.scripted_ollama import ScriptedOllama
from tests.fakes.server import Answer
from tests.fakes.site import BLOCK_PAGE, LISTS, Site, define, list_page
from tests.people_files import person, write_bills, write_people
from tests.repair.alerts import alerts
from tests.text_builders import pdf

LINES = (
    "2026 Regular Session", "HOUSE BILL NO. 7", "By Representatives Member1, Member2", "First read February 3, 2026",
    "A BILL relating to the depth of ponds.", "This act takes effect July 1, 2027.",
)  # fmt: skip
TEXT = "\n".join(LINES)
PDF = pdf("".join(f"BT /F1 10 Tf 72 {700 - 14 * number} Td ({line}) Tj ET\n" for number, line in enumerate(LINES)))
ANSWER = {
    "identifier": "House Bill No. 7",
    "session": "2026 Regular Session",
    "title": "a bill relating to the depth of ponds",
    "sponsors": ["Member1", "Invented"],
    "actions": [
        {"date": "2026-02-03", "description": "First read"},
        {"date": "2026-02-04", "description": "First read"},
        {"date": "2026-02-03", "description": "Passed"},
        {"date": "July 1, 2027", "description": "takes effect"},
    ],
}


def test_only_the_documents_own_words_are_kept():
    values = checked(BillRead(**ANSWER), TEXT, "al", None)
    assert values.fields == {
        "identifier": "HB 7",
        "session": "2026 Regular Session",
        "title": "A BILL relating to the depth of ponds",
        "sponsors": ["Member1"],
        "actions": [{"date": "February 3, 2026", "description": "First read"}],
    }
    assert len(values.dropped) == 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"identifier": "HB 70"}, "is not in the document"),
        ({"identifier": "July 1"}, "is no bill number"),
        ({"title": "A bill relating to the width of ponds"}, "is not in the document"),
        ({"title": "HOUSE BILL NO. 7"}, "is no title"),
        ({"session": "Regular Session"}, "has no year"),
    ],
)
def test_a_bill_needs_its_own_number_session_and_title(change, cause):
    with pytest.raises(BadAnswer, match=cause):
        checked(BillRead(**ANSWER | change), TEXT, "al", None)


def test_a_sites_pdf_is_queued_read_on_demand_and_shown_as_a_models(hopper, tmp_path):
    hopper.load(write_people(tmp_path / "people", person(1)))
    with Site({"/2026/list": list_page(7), "/2026/hb007": Answer(PDF)}) as site, ScriptedOllama() as ollama:
        ollama.serve(hopper)
        define(hopper, site, lists=LISTS)
        assert "waits for `hopper extract run`" in hopper("ingest", "sample").out
        assert (ollama.requests, hopper.count("bill_staging")) == ([], 0)
        assert alerts(hopper) == [("Documents wait for the model", ["al: 1 unread"])]

        ollama.say = lambda _: ANSWER | {"title": "Something else"}
        assert "'Something else', is not in the document" in hopper("extract", "run", expect=1).err
        assert (len(ollama.questions), hopper.count("bill_staging")) == (3, 0)
        ollama.say = lambda _: ANSWER
        assert "left out 4" in hopper("extract", "run", "--retry").err
        hopper("ingest", "sample", "--full")
        hopper("extract", "run")
        assert len(ollama.questions) == 4

    assert hopper.one("SELECT detail_json #>> '{extracted_by_model,model}' FROM extracted_bill_staging") == "example:1b"
    assert hopper.one("SELECT source, session, identifier FROM entities_bills") == ("extracted", "2026rs", "HB 7")
    with patch.dict("os.environ", hopper.env), TestClient(create_app(load_settings(), False)) as client:
        page = client.get(f"/bills/{hopper.one('SELECT id FROM entities_bills')}/").raise_for_status().text
    assert "Extracted from a document by a language model" in page
    assert "extracted/model" in hopper("trace", "al HB7").out

    hopper.env["HOPPER_TODAY"] = "2028-06-01"
    hopper("promote")
    archive = hopper("prune", "--archive", "al/2026rs", "--json").json[0]["file"]
    assert hopper.count("extracted_bill_staging") == 0
    hopper.load(archive)
    assert hopper.count("extracted_bill_staging") == 1

    # Any real source takes the bill over, even with an older history.
    hopper.load(write_bills(tmp_path / "bills", Bill("HB 7", title="Ponds")))
    assert "extracted" not in hopper.one("SELECT source || part_sources::text FROM entities_bills")


def test_what_cannot_be_read_is_refused_and_its_neighbours_are_queued(hopper, tmp_path):
    files = {"a.txt": TEXT.encode("utf-16"), "b.pdf": PDF[:200], "c.html": BLOCK_PAGE.encode(), "d.docx": b"PK\3\4\0\0"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    added = hopper("extract", "add", tmp_path, "--state", "AL", expect=1)
    assert all(cause in added.err for cause in ("corrupt or cut off", "block page", "binary file"))
    assert [item["status"] for item in hopper("extract", "list", "--json").json] == ["pending"]
    assert "OLLAMA_HOST" in hopper("extract", "run", expect=1).err
    assert hopper.column("SELECT status FROM extraction_queue") == ["pending"]
    assert "holds no year" in hopper("extract", "add", tmp_path, "--state", "AL", "--session", "x", expect=2).err
