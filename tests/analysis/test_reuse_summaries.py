"""Alike summaries, on constructed bills. These tests embed by counting words."""

import json

import pytest

from hopper.analysis.embedding import NoEmbedder
from hopper.analysis.reuse import index, steps
from tests.builders import write
from tests.fakes import openstates
from tests.fakes.text_site import Site
from tests.fakes.word_counter import WordCounter
from tests.reading import client_of
from tests.reuse_sample import bill, id_of, load, prose

SUMMARY = prose("summary", 19)
BILLS = {
    ("co", "HB 1"): bill(prose(1), summary=SUMMARY),
    ("co", "SB 1"): bill(None, summary="Relating to taxation"),
    ("oh", "SB 1"): bill(None, summary="Relating to taxation"),
    ("oh", "HB 1"): bill(prose(2), summary=f"{SUMMARY} again"),
    ("tx", "HB 1"): bill(None, summary=f"{SUMMARY} {prose(3, 9)}"),
}
ALIKE = """
    SELECT a.jurisdiction, b.jurisdiction FROM summary_matches
    JOIN entities_bills a ON a.id = bill_id JOIN entities_bills b ON b.id = other_bill_id ORDER BY 1, 2
"""


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(steps, "load_embedder", lambda _: counter)
    return (counter := WordCounter())


def test_summaries_are_embedded_once_and_shown_as_the_weaker_kind(hopper, model):
    load(hopper, BILLS)("analyze", "reuse")
    assert (hopper.rows(ALIKE), hopper.count("bill_similarities"), hopper.count("bill_families")) == (
        [("co", "oh")],
        0,
        0,
    )
    before = hopper.row_versions()
    hopper("analyze", "reuse")
    assert hopper.row_versions() == before

    assert "--fetch" in hopper("analyze", "reuse", "--cosine", "0.7").err
    colorado = id_of(hopper, "co", "HB 1")
    with client_of(hopper) as client:
        matches, page = client.get(f"/api/bills/{colorado}/similar").json(), client.get(f"/bills/{colorado}/").text
    assert [(each["evidence"], each["score"], each["texts_compared"]) for each in matches] == [
        ("summary", None, True), ("summary", None, False),
    ]  # fmt: skip
    assert "a weaker sign" in page and "Shares text with" not in page

    hopper.env["HOPPER_SUMMARY_THRESHOLD"] = "0.99"
    hopper("analyze", "reuse")
    assert (hopper.rows(ALIKE), len(model.embedded)) == ([], 3)


def test_a_summary_chooses_the_text_to_fetch_and_proposes_the_pair(hopper, model, tmp_path, monkeypatch):
    monkeypatch.setattr(index, "_FEWEST_HITS", 10**6)
    load(hopper, {("co", "HB 1"): BILLS["co", "HB 1"]})
    with Site() as site:
        site.files = {"/1": prose(1), "/2": prose(2)}
        listed = [
            openstates.api_bill(openstates.Bill(f"HB {n}", abstract=summary), ["actions", "abstracts"])
            | {"versions": [{"note": "Introduced", "date": "", "links": [{"url": f"{site.url}/{n}"}]}]}
            for n, summary in ((1, SUMMARY), (2, prose("other", 19)))
        ]
        page = write(tmp_path / "page.json", json.dumps({"results": listed}).encode())
        hopper.load(openstates.write_people(tmp_path / "people"), page)
        hopper("analyze", "reuse", "--fetch", "5")
        assert site.take_paths() == ["/1", "/robots.txt"]
    assert hopper.rows("SELECT relation, score FROM bill_similarities") == [("cross_state", 1)]


def test_texts_are_matched_without_a_model(hopper, monkeypatch):
    def missing(_):
        raise NoEmbedder("Embeddings need an extra.")

    monkeypatch.setattr(steps, "load_embedder", missing)
    load(hopper, {(state, "HB 1"): bill(prose(1)) for state in ("co", "oh")})
    assert "need an extra" in hopper("analyze", "reuse").err
    assert hopper.count("bill_similarities") == 1
    hopper("analyze", "reuse", "--cosine", "0.9", expect=1)


@pytest.mark.slow
def test_vectors_move_to_qdrant_and_are_made_again_if_it_loses_them(hopper, model, tmp_path, refuser):
    load(hopper, {name: each for name, each in BILLS.items() if name[0] == "co"})("analyze", "reuse")
    hopper.env["QDRANT_URL"] = refuser
    assert "Qdrant failed" in hopper("analyze", "reuse", expect=1).err
    hopper.env["QDRANT_URL"] = str(tmp_path / "qdrant")
    load(hopper, BILLS)("analyze", "reuse")
    assert (hopper.rows(ALIKE), len(model.embedded)) == ([("co", "oh")], 3)
    assert hopper.one("SELECT count(*), count(vector) FROM summary_vectors") == (3, 0)
    hopper.env["QDRANT_URL"] = str(tmp_path / "another")
    hopper("analyze", "reuse", "--cosine", "0.7")
    assert (len(hopper.rows(ALIKE)), len(model.embedded)) == (3, 6)
