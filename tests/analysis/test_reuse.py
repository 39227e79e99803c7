"""`hopper analyze reuse`, `hopper match`, and their routes and pages, on constructed bills."""

from textwrap import wrap
from unittest.mock import patch

import pytest
from lxml import html

from benchmarks import reuse_quality
from hopper.analysis.reuse import matching
from hopper.web.site import npm
from tests.builders import write, zipped
from tests.reading import client_of
from tests.reuse_sample import bill, docx, edited, id_of, load, prose, run
from tests.text_builders import PICTURE, pdf, shown

MARKUP = "<script>planted()</script>"
MODEL = f"{prose('model', 200)} {MARKUP} {prose('more', 200)}"
LOCAL = prose("local")
BILLS = {
    ("co", "HB 1"): bill(edited(MODEL), "2023-02-01", title=MARKUP),
    ("co", "SB 1"): bill(edited(MODEL), "2023-02-02"),
    ("co", "HB 2"): bill(LOCAL),
    ("co", "HB 3"): bill(LOCAL, "2024-01-20", session="2024A"),
    ("oh", "HB 1"): bill(f"{prose(1, 2000)} {MODEL} {prose(2, 2000)}", "2023-05-01"),
    ("oh", "HB 2"): bill(prose(3)),
    ("oh", "HB 3"): bill("The fee in section four is repealed."),
    ("tx", "HB 1"): bill(MODEL, "2023-01-10"),
}
PAIRS = """
    SELECT a.jurisdiction || ' ' || a.identifier, b.jurisdiction || ' ' || b.identifier, relation, score, shared_words
    FROM bill_similarities JOIN entities_bills a ON a.id = bill_id JOIN entities_bills b ON b.id = other_bill_id
"""


def analyze(hopper, *options):
    return hopper("analyze", "reuse", "--no-summaries", "--json", *options)


def relations(hopper):
    return {" + ".join(sorted(row[:2])): row[2] for row in hopper.rows(PAIRS)}


@pytest.fixture(scope="module")
def analysed(new_module_hopper):
    hopper = load(new_module_hopper(), BILLS)
    hopper.first_run = analyze(hopper)
    return hopper


@pytest.fixture(scope="module")
def client(analysed):
    with client_of(analysed) as client:
        yield client


def test_copies_are_told_from_companions_and_reintroductions(analysed):
    assert analysed.first_run.counts("text") == {"inserted": 7, "skipped": 1}
    assert relations(analysed) == {
        "co HB 1 + co SB 1": "companion",
        "co HB 2 + co HB 3": "reintroduction",
        **dict.fromkeys(
            (f"{one} + {other}" for one in ("co HB 1", "co SB 1") for other in ("oh HB 1", "tx HB 1")), "cross_state"
        ),
        "oh HB 1 + tx HB 1": "cross_state",
    }


def test_a_second_run_writes_nothing(analysed):
    before = analysed.row_versions()
    assert analyze(analysed).json[0]["read"] == 0
    assert analysed.row_versions() == before


def test_later_runs_follow_new_changed_and_hidden_bills(hopper, analysed, monkeypatch):
    monkeypatch.setattr(matching, "_FINGERPRINTS_IN_A_ROUND", 100)
    monkeypatch.setattr(matching, "_FINGERPRINTS_IN_MEMORY", 2)
    analyze(load(hopper, {name: each for name, each in BILLS.items() if name[0] != "co"}))
    assert analyze(load(hopper, BILLS)).counts("text") == {"inserted": 4}
    assert relations(hopper) == relations(analysed)

    texas, ohio = id_of(hopper, "tx", "HB 1"), id_of(hopper, "oh", "HB 1")
    load(hopper, {("tx", "HB 1"): bill(prose(3), "2023-06-01")})
    with client_of(hopper) as client:
        stale = client.get(f"/api/bills/{texas}/similar/{ohio}").json()
        assert (stale["outdated"], stale["passages"]) == (True, [])
        assert "has changed" in client.get(f"/reuse/pairs/{ohio}/{texas}/").text
    hopper.db.execute("UPDATE entities_bills SET hidden = true WHERE jurisdiction = 'co' AND identifier ~ '1'")
    assert analyze(hopper).counts("text") == {"updated": 1}
    assert relations(hopper) == {"co HB 2 + co HB 3": "reintroduction", "oh HB 2 + tx HB 1": "cross_state"}
    assert hopper.count("bill_families") == 4


def test_a_stopped_run_is_finished_by_the_next_and_a_new_threshold_holds_for_all(hopper, monkeypatch):
    monkeypatch.setattr(matching, "_TEXTS_AT_A_TIME", 1)
    load(hopper, {("co", "HB 1"): bill(LOCAL), ("oh", "HB 1"): bill(edited(LOCAL)), ("tx", "HB 1"): bill(LOCAL)})
    with patch.object(matching.progress, "report", side_effect=[None, None, OSError]), pytest.raises(OSError):
        analyze(hopper)
    assert hopper.count("bill_similarities") == 2
    analyze(hopper)
    assert list(relations(hopper).values()) == ["cross_state"] * 3
    analyze(hopper, "--threshold", "0.95")
    assert list(relations(hopper)) == ["co HB 1 + tx HB 1"]


LINES = wrap(prose("model", 200), 70)
FILES = {
    "text": "\r\n".join(LINES).encode("utf-16"),
    "html": f"<html><nav>{prose(3)}</nav><p>{'<br>'.join(LINES)}<p><s>{LOCAL}</s>".encode(),
    "pdf": pdf("".join(shown(72, 740 - 14 * n, f"{n + 1} {line}") for n, line in enumerate(LINES))),
    "word": docx(*map(run, LINES), run(LOCAL, "<w:strike/>")),
}


@pytest.mark.parametrize("kind", FILES)
def test_match_reads_each_kind_of_file_alike(analysed, tmp_path, kind):
    found = analysed("match", write(tmp_path / "model", FILES[kind]), "--json").json
    assert [(each["jurisdiction"], each["identifier"], each["shared_words"]) for each in found] == [
        ("tx", "HB 1", 200), ("co", "HB 1", 192), ("co", "SB 1", 192), ("oh", "HB 1", 200),
    ]  # fmt: skip
    assert found[-1]["passages"][0]["other_text"].split() == prose("model", 200).rstrip(".").split()


def test_match_needs_no_analysis_first(hopper, tmp_path):
    file = write(tmp_path / "model.txt", LOCAL.encode())
    assert "No bill has a text" in hopper("match", file, expect=1).err
    load(hopper, {("co", "HB 2"): bill(LOCAL)})
    assert "co/2023A/HB2" in hopper("match", file, "--passages").out
    assert "no bill" in hopper("match", file, "--state", "tx").out


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "too few words"),
        (b"The service is unavailable.", "too few words"),
        (pdf(PICTURE), "scan"),
        (FILES["word"][:-40], "broken or cut off"),
        (zipped({"notes.txt": "x"}), "no Word document"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "old format"),
    ],
    ids=range(6),
)
def test_a_file_that_gives_no_text_is_named_with_its_cause(analysed, tmp_path, body, cause):
    error = analysed("match", write(tmp_path / "model", body), expect=1).err
    assert cause in error and str(tmp_path / "model") in error


def test_the_api_gives_families_earliest_first_and_passages_from_either_side(analysed, client):
    texas, ohio = id_of(analysed, "tx", "HB 1"), id_of(analysed, "oh", "HB 1")
    [listed] = client.get("/api/families").json()["items"]
    assert (listed["earliest"]["id"], listed["jurisdictions"]) == (texas, ["tx", "co", "oh"])
    first = client.get("/api/families?min_states=1&limit=1").json()
    second = client.get(f"/api/families?min_states=1&limit=1&cursor={first['next_cursor']}").json()
    assert (first["items"], second["items"][0]["jurisdictions"], second["next_cursor"]) == ([listed], ["co"], None)
    assert client.get("/api/families?state=wy").json()["items"] == []
    members = client.get(f"/api/families/{ohio}").json()["bills"]
    assert [(each["jurisdiction"], each["relation"]) for each in members[1:]] == [
        ("co", "cross_state"), ("co", "companion"), ("oh", "cross_state"),
    ]  # fmt: skip

    best = client.get(f"/api/bills/{ohio}/similar").json()[0]
    assert (best["other"]["id"], best["evidence"], best["other_share"], round(best["bill_share"], 1)) == (
        texas, "text", 1, 0.1,
    )  # fmt: skip
    [there], [back] = (
        client.get("/api/bills/{}/similar/{}".format(*ids)).json()["passages"] for ids in ((ohio, texas), (texas, ohio))
    )
    assert (there["start"], there["text"], back["start"]) == (back["other_start"], back["other_text"], 0)
    assert there["text"].split() == MODEL.rstrip(".").split()
    alone = id_of(analysed, "oh", "HB 2")
    for path in (f"families/{alone}", f"bills/{alone}/similar/{ohio}", "bills/999/similar"):
        assert client.get(f"/api/{path}").status_code == 404


@pytest.mark.slow
def test_pages_link_to_each_other_live_and_in_the_static_site(analysed, client):
    with patch.object(npm.shutil, "which", lambda _: None):
        analysed("build")
    texas, colorado = id_of(analysed, "tx", "HB 1"), id_of(analysed, "co", "HB 1")
    seen, due = {}, [client.get(f"/api/bills/{texas}").json()["path"]]
    while due:
        reply = client.get(path := due.pop())
        seen[path] = page = html.fromstring(reply.text)
        built = html.fromstring((analysed.home / "site" / path[1:] / "index.html").read_text())
        assert page.xpath("//h1//text() | //mark/text()") == built.xpath("//h1//text() | //mark/text()")
        assert reply.status_code == 200 and MARKUP not in reply.text
        due += {link for link in page.xpath("//@href") if link.startswith("/reuse/")} - {*seen, *due}
    [family] = (page for path, page in seen.items() if "families" in path)
    assert family.xpath("//*[@class='tiles']/a/text()") == ["OH", "CO", "TX"]
    assert family.xpath("//ol//b/text()") == ["Texas HB 1", "Colorado HB 1", "Colorado SB 1", "Ohio HB 1"]
    pair = seen[f"/reuse/pairs/{colorado}/{texas}/"]
    assert pair.xpath("string(//h1)") == "Texas HB 1 shares text with Colorado HB 1"
    marked = " ".join(pair.xpath("//mark/text()"))
    assert "planted()</script>" in marked and "otherwise" not in marked and "otherwise" in pair.text_content()
    assert client.get("/reuse/2/").status_code == 404


def test_a_small_share_is_not_shown_as_none(analysed, client):
    texas, colorado = id_of(analysed, "tx", "HB 1"), id_of(analysed, "co", "HB 1")
    analysed.db.execute("UPDATE bill_similarities SET bill_share = bill_share / 1000, other_share = other_share / 1000")
    pages = [client.get(path).text for path in (f"/bills/{texas}/", f"/reuse/pairs/{colorado}/{texas}/")]
    analysed.db.execute("UPDATE bill_similarities SET bill_share = bill_share * 1000, other_share = other_share * 1000")
    assert "&lt;1% of this bill" in pages[0] and "<b>&lt;1%</b> of its wording" in pages[1]


@pytest.mark.corpus
def test_real_copies_are_found_and_false_friends_are_not(hopper, corpus):
    bills = reuse_quality.state_bills(corpus / "text-reuse")
    analyze(load(hopper, bills))
    copies, reported = reuse_quality.plain_copies(bills), reuse_quality.reported_pairs(hopper.db)
    assert len(copies) == 298
    assert len(copies & reported) >= 0.95 * 298 and len(reported) <= 900
    assert frozenset({("nh", "HB 417"), ("tx", "HB 42")}) not in reported
