"""Sources that a registry entry alone defines, against a constructed site on loopback."""

import msgspec
import pytest

from hopper.db import repair_queue, selectors
from hopper.sourcekit.site_layouts import Layout, Selector
from tests.fakes.server import Answer
from tests.fakes.site import BLOCK_PAGE, LAYOUT, LISTS, NUMBERED, Site, bill_page, define, list_page
from tests.people_files import person, write_people


@pytest.mark.parametrize("where", [{"lists": LISTS}, {"numbered": NUMBERED}])
def test_in_january_the_last_session_is_read_and_the_new_one_may_be_unpublished(
    shared, source, site, monkeypatch, where
):
    source.define(**where)
    monkeypatch.setitem(shared.env, "HOPPER_TODAY", "2027-01-04")
    with monkeypatch.context() as patch:
        patch.setattr(site, "pages", {})
        assert "2027/" in source.problems()
    assert source().counts("bill") == {"inserted": 3}
    shared.env["HOPPER_TODAY"] = "2027-04-01"
    assert "2027/" in source.problems()


def test_a_site_is_staged_promoted_and_outlives_its_entry(hopper, site, tmp_path):
    site.pages["/2026/hb001"] = bill_page(1, more="<a class=text href=/text>Introduced</a>")
    site.pages["/text"] = "<html><body><p>A BILL</p><p>Be it enacted that ponds are wet.</p></body></html>"
    versions = {"css": "a.text", "parts": {"name": {}, "url": {"attribute": "href"}}, "required": False}
    define(hopper, site, lists=LISTS, layouts={"first": LAYOUT | {"versions": versions}})
    [tried] = hopper("sources", "try", "sample", "--limit", 1, "--json").json
    assert (tried["bill"], hopper.count("raw_ingest"), hopper.count("pipeline_runs")) == (
        "al/2026 Regular Session/HB 1", 0, 0,
    )  # fmt: skip
    assert hopper("ingest", "sample", "--json").counts("bill") == {"inserted": 3}
    assert {asked.headers["User-Agent"] for asked in site.requests} == {"billhopper (+operator@example.org)"}
    assert hopper("ingest", "sample", "texts", "--json").counts("text") == {"inserted": 1}
    hopper.load(write_people(tmp_path, person(1), person(2)))
    assert hopper.rows("SELECT registry_bill_id, status FROM entities_bills ORDER BY 1") == [
        (f"al/2026rs/HB {number}", "INTRODUCED") for number in (1, 2, 5)
    ]
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NOT NULL") == 6
    assert hopper.count("bill_texts WHERE text LIKE '%ponds are wet%'") == 1

    before, content = hopper.row_versions(), hopper.content()
    site.pages["/2026/hb002"] = bill_page(2, more="Drawn at 10:15")
    assert hopper("ingest", "sample", "--json").counts("bill") == {"unchanged": 3}
    assert hopper.row_versions() == before

    site.pages["/2026/hb005"] = "<html><body>Redesigned</body></html>"
    hopper("ingest", "sample", expect=1)
    del hopper.registry["sample"]
    hopper.save_registry()
    assert "no longer defines sample" in hopper("failures", "retry", expect=1).err
    hopper("promote", "--all-staging", "--skip-refresh")
    assert hopper.content() == content


def test_a_redesigned_page_waits_for_repair_and_a_new_layout_needs_no_restart(source, shared, site):
    source.define(lists=LISTS)
    site.pages["/2026/hb002"] = bill_page(2).replace("class=title", "class=caption")
    assert source(expect=1).counts("bill") == {"inserted": 2}
    [queued] = repair_queue.open_pages(shared.db, source.name)
    assert (queued.url, queued.failed) == (f"{site.url}/2026/hb002", {"title": "nothing matches"})
    assert repair_queue.body(shared.db, queued.failure_id).decode() == site.pages["/2026/hb002"]

    fields = msgspec.convert(LAYOUT | {"title": {"css": ".caption"}}, dict[str, Selector])
    selectors.add(shared.db, source.name, Layout("second", fields), "operator")
    shared("failures", "retry", queued.failure_id, expect=None)
    assert len(source.titles()) == 3 and not repair_queue.open_pages(shared.db, source.name)

    source.define(lists=LISTS, layouts={"first": LAYOUT | {"title": {"css": ".title", "pattern": r"\d+"}}})
    assert source().counts("bill") == {"updated": 2, "unchanged": 1}
    history = [(row.layout.name, row.status) for row in selectors.history(shared.db, source.name)]
    assert history == [("first", "replaced"), ("second", "live"), ("first", "live")]


@pytest.mark.parametrize("missing", [None, "<html><body>There is no bill {}.</body></html>"])
def test_numbers_are_counted_past_gaps_and_head_spares_unchanged_pages(source, site, missing):
    if missing:
        site.missing = lambda asked: missing.format(asked.path)
    source.define(numbered=NUMBERED, entry={"change_detection": "head"})
    assert source().counts("bill") == {"inserted": 3}
    assert site.asked_for("hb008") and not site.asked_for("hb009")
    site.requests.clear()
    site.pages["/2026/hb005"] = bill_page(5, "Amended")
    assert source().counts("bill") == {"updated": 1}
    assert [asked.method for asked in site.asked_for("hb001")] == ["HEAD"]


def test_a_list_goes_on_past_a_page_with_nothing_new_and_out_of_a_loop(source, site):
    site.pages |= {"/2026/more": list_page(2, following="last"), "/2026/last": list_page(5, following="more")}
    source.define(lists=LISTS)
    assert source().counts("bill") == {"inserted": 3}


def test_one_bill_is_fetched_alone(source, site):
    source.define(lists=LISTS)
    source()
    site.requests.clear()
    source("--bill", "HB2")
    assert [asked.path for asked in site.asked_for("/hb")] == ["/2026/hb002"]


@pytest.mark.parametrize(
    "blocked_by",
    [Answer(BLOCK_PAGE), Answer("No.", 403), Answer("<html><body>We noticed unusual traffic.</body></html>")],
)
def test_a_block_page_ends_the_run_and_is_not_sent_to_repair(source, shared, site, blocked_by):
    source.define(lists=LISTS)
    site.pages["/2026/hb002"] = blocked_by
    assert "answered with a block page" in source.problems()
    assert len(source.titles()) == 1 and not repair_queue.open_pages(shared.db, source.name)
    assert len(site.asked_for("hb002")) == 1 and not site.asked_for("hb005")


def test_a_site_that_keeps_asking_for_fewer_requests_is_left_alone(source, site):
    site.pages["/2026/hb002"] = Answer("", 429)
    source.define(numbered=[NUMBERED[0] | {"gap": 2}])
    assert "HTTP 429" in source.problems() and not site.asked_for("hb003")


def test_a_certificate_that_cannot_be_verified_ends_the_run(source, shared, tmp_path):
    (site := Site()).use_untrusted_tls(tmp_path)
    with site:
        define(shared, site, source.name, lists=LISTS)
        assert "certificate of 127.0.0.1 cannot be verified" in source.problems() and not site.requests


def test_robots_txt_the_address_guard_and_the_contact(source, shared, site):
    site.pages["/robots.txt"] = "User-agent: billhopper\nDisallow: /2026/hb002"
    site.pages["/2026/more"] = "<html><a class=bill href=http://elsewhere.invalid/hb9>HB 9</a></html>"
    source.define(lists=LISTS)
    problems = source.problems()
    assert "forbids /2026/hb002" in problems and "elsewhere.invalid is not among" in problems
    assert len(source.titles()) == 1 and not site.asked_for("hb002")
    del shared.env["HOPPER_CONTACT"]
    site.requests.clear()
    assert "HOPPER_CONTACT is not set" in source.problems() and not site.requests


def test_a_site_with_no_bills_where_the_entry_says_is_a_failure(source, site):
    source.define(lists=[LISTS[0] | {"links": {"css": "a.gone"}}], numbered=[{"url": "old/{number}", "gap": 1}])
    problems = source.problems()
    assert "`links` matches nothing" in problems and "No bill is at old/1" in problems


def test_a_list_or_a_range_that_stops_giving_its_bills_is_a_failure(source, site):
    ranges = [{"url": f"{{year}}/{kind}{{number:03}}", "gap": 1} for kind in ("hb", "sb", "none")]
    site.pages["/2026/sb001"] = bill_page(1).replace("HB", "SB")
    source.define(lists=LISTS, numbered=ranges)
    source()
    del site.pages["/2026/sb001"]
    site.pages["/2026/list"] = site.pages["/2026/list"].replace("rel=next", "class=more")
    problems = source.problems()
    assert "had 2 pages, and now ends after one" in problems and "No bill is at 2026/sb001" in problems
    assert "none001" not in problems
    source("--full")


def test_saved_pages_are_recognised_by_their_content(source, shared, tmp_path):
    source.define(lists=LISTS, recognise="Sample Legislature")
    (tmp_path / "saved.dat").write_text(bill_page(1), "utf-16")
    (tmp_path / "other.html").write_text("<html><body>A recipe</body></html>")
    result = shared("import", tmp_path, "--json")
    assert (result.counts("bill"), result.counts("file")) == ({"inserted": 1}, {"skipped": 1})
