"""Texts from files and from the network, through staging, to `hopper diff`."""

import json

import pytest

from hopper.ingest.http import bodies
from hopper.sources.federal import texts as federal_texts
from tests.builders import billstatus, roster, write, zipped
from tests.fakes import openstates
from tests.fakes.server import Answer
from tests.fakes.text_site import Site
from tests.text_builders import ENACTING, PICTURE, bill_html, bill_xml, pdf, shown, text_versions

VERSIONS = "SELECT version, right(text, 15) FROM bill_texts ORDER BY bill_id, position"
LETTERS = "SELECT error FROM scrape_failures WHERE resolved_at IS NULL ORDER BY location"


@pytest.fixture
def site():
    with Site() as server:
        yield server


def test_files_in_any_order_give_one_row_for_each_version(new_hopper, tmp_path):
    files = {
        "members.json": roster([1]),
        "ih.htm": bill_html("The fee is one."),
        "eh.xml": bill_xml("The fee\n  is ten.", "eh"),
        "status.xml": billstatus(1),
        "package.zip": zipped({"ih.xml": bill_xml("The fee is two."), "rh.xml": bill_xml("The fee is ten.", "rh")}),
    }
    members, *rest = [write(tmp_path / name, body) for name, body in files.items()]
    hopper, backwards = new_hopper(), new_hopper()
    for one, order in ((hopper, rest), (backwards, rest[::-1])):
        one.load(members, *order[:2])
        one.load(*order[2:])

    assert hopper.content() == backwards.content()
    assert hopper.rows(VERSIONS) == [("ih", "The fee is two."), ("rh", "The fee is ten."), ("eh", "The fee is ten.")]
    [(previous, version, [change])] = hopper.rows("SELECT previous_version, version, diff FROM bill_versions")
    assert (previous, version, change["removed"], change["added"]) == ("ih", "rh", "two", "ten")

    printed = hopper("diff", "HR1").out
    assert "The fee is [-two-]{+ten+}." in printed and "rh -> eh: the same words" in printed
    [one] = hopper("diff", "us/119/HR1", "--from", "IH", "--json").json["diffs"]
    assert (one["from"], one["to"], one["changes"]) == ("ih", "eh", [change])
    assert "Choose from ih, rh, eh" in hopper("diff", "HR1", "--to", "enr", expect=2).err


def test_an_unchanged_text_queues_nothing(hopper, tmp_path):
    def status_after(body):
        hopper.db.execute("UPDATE scoring_queue SET status = 'done'")
        hopper.load(write(tmp_path / "text.xml", body))
        return hopper.one("SELECT status FROM scoring_queue")

    hopper.load(write(tmp_path / "in", {"members.json": roster([1]), "status.xml": billstatus(1)}))
    assert status_after(bill_xml("The fee is two.")) == "pending"
    assert status_after(bill_xml("The fee is two.")) == "done"
    assert status_after(bill_xml("The fee\n  is two.")) == "done"
    assert status_after(bill_xml("The fee is ten.", "eh")) == "pending"


def test_federal_texts_come_in_bulk_and_then_one_by_one(hopper, site, tmp_path, monkeypatch):
    monkeypatch.setattr(federal_texts, "_FEWEST_FOR_A_ZIP", 4)
    hopper.point("federal", "bulk", site.url)
    statuses = {f"{n}.xml": billstatus(n, extra=text_versions("ih", "rh", number=n)) for n in (1, 2)}
    hopper("import", write(tmp_path / "in", {"members.json": roster([1]), **statuses}))
    cut_off = "/content/pkg/BILLS-119hr2rh/xml/BILLS-119hr2rh.xml"
    site.files = {
        "/bulkdata/BILLS/119/1/hr/BILLS-119-1-hr.zip": zipped(
            {f"BILLS-119hr{n}ih.xml": bill_xml("It is from a zip.", number=n) for n in (1, 2)}
        ),
        "/content/pkg/BILLS-119hr1rh/xml/BILLS-119hr1rh.xml": "<html>An error, sent as 200</html>",
        "/content/pkg/BILLS-119hr1rh/html/BILLS-119hr1rh.htm": bill_html("It is typed text.", "rh"),
        cut_off: bill_xml("It is whole at last.", "rh", 2)[:-30],
    }
    assert hopper("ingest", "federal", "texts", "--json", expect=1).counts("text") == {"inserted": 3, "quarantined": 1}
    assert site.take_paths() == sorted(site.files)
    assert "broken or cut off" in hopper.one(LETTERS)

    hopper("ingest", "federal", "texts")
    assert site.take_paths() == []

    site.files[cut_off] = bill_xml("It is whole at last.", "rh", 2)
    site.files[cut_off.replace("2rh", "2ih")] = bill_xml("It is from a zip.", number=2)
    hopper("ingest", "federal", "texts", "--bill", "HR2", "--full")
    hopper("promote")
    assert (hopper.count("bill_texts"), hopper.count("bill_versions"), hopper.column(LETTERS)) == (4, 2, [])


def stage_state_bill(hopper, folder, links):
    """`links` maps each version's note to its address."""
    versions = [{"note": note, "date": "", "links": [{"url": url, "media_type": ""}]} for note, url in links.items()]
    bill = openstates.api_bill(openstates.Bill("HB 1"), ["actions", "sponsorships"]) | {"versions": versions}
    page = write(folder / "page.json", json.dumps({"results": [bill]}).encode())
    hopper("import", openstates.write_people(folder / "people"), page)


def test_state_links_are_followed_once_and_politely(hopper, site, tmp_path, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_RECORD_BYTES", 10_000)
    site.files = {
        "/robots.txt": "User-agent: *\nDisallow: /private/",
        "/int": f"<html><nav>Home</nav><p>{ENACTING}<p>The fee is two.",
        "/eng": Answer(status=302, headers={"Location": "/eng.pdf"}),
        "/eng.pdf": pdf(shown(72, 700, ENACTING) + shown(72, 680, "The fee is ten.")),
        "/a-scan": pdf(PICTURE),
        "/b-huge": b"x" * 10_001,
        "/c-hidden": Answer(status=302, headers={"Location": "/private/1"}),
        "/d-elsewhere": Answer(status=302, headers={"Location": site.url.replace("127.0.0.1", "localhost")}),
    }
    bad = {f"Print {path}": site.url + path for path in ("/a-scan", "/b-huge", "/c-hidden", "/d-elsewhere", "/e-gone")}
    good = {"Engrossed": f"{site.url}/eng", "Introduced": f"{site.url}/int"}
    stage_state_bill(hopper, tmp_path, {**good, **bad, "Print": "ftp://127.0.0.1/1", "Amendment 1": f"{site.url}/amd"})

    hopper("ingest", "openstates", "texts", expect=1)
    hopper("promote")
    assert hopper.rows(VERSIONS) == [("Introduced", "The fee is two."), ("Engrossed", "The fee is ten.")]
    reasons = ["not a web address", "is a scan", "over the limit", "forbids /private/1", "only_hosts", "HTTP 404"]
    for error, reason in zip(hopper.column(LETTERS), reasons, strict=True):
        assert reason in error
    assert (site.take_paths(), site.most_at_once) == (sorted([*site.files, "/e-gone"]), 1)

    hopper("ingest", "openstates", "texts")
    assert site.take_paths() == []

    hopper.env["HOPPER_TODAY"] = "2026-08-07"
    site.files["/e-gone"] = site.files["/int"]
    hopper("ingest", "openstates", "texts", expect=1)
    assert "/a-scan" not in site.take_paths()
    assert len(hopper.column(LETTERS)) == len(reasons) - 1


def test_a_text_that_arrives_cut_short_is_not_stored_and_is_fetched_again(hopper, site, tmp_path):
    page = f"<html><p>{ENACTING}<p>The fee is two, unless the board finds that it is ten.</html>".encode()
    whole = {"/int": page, "/eng": pdf(shown(72, 700, ENACTING) + shown(72, 680, "The fee is ten."))}
    site.files = {path: body[:-20] for path, body in whole.items()}
    stage_state_bill(hopper, tmp_path, {"Introduced": f"{site.url}/int", "Engrossed": f"{site.url}/eng"})
    assert hopper("ingest", "openstates", "texts", "--json", expect=1).counts("text") == {"quarantined": 2}

    hopper.env["HOPPER_TODAY"], site.files = "2026-08-07", whole
    assert hopper("ingest", "openstates", "texts", "--json").counts("text") == {"inserted": 2}
    assert hopper.column(LETTERS) == []


def test_a_site_that_is_down_is_asked_again_by_the_next_run(hopper, site, tmp_path):
    site.files = {"/int": f"{ENACTING}\nThe fee is two."}
    stage_state_bill(hopper, tmp_path, {"Introduced": f"{site.url}/int"})
    site.fail("/robots.txt", Answer(status=503))
    assert "HTTP 503" in hopper("ingest", "openstates", "texts", expect=1).err
    assert "/int" not in site.take_paths()

    site.heal()
    assert hopper("ingest", "openstates", "texts", "--json").counts("text") == {"inserted": 1}
    assert hopper.column(LETTERS) == []
