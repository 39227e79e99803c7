"""Sources that a registry entry alone defines, against a constructed site on loopback."""

import json

import msgspec
import pytest

from hopper.db import repair_queue, selectors
from hopper.sourcekit.site_layouts import Layout, Selector
from tests.fakes.server import Answer
from tests.fakes.site import BLOCK_PAGE, LAYOUT, LISTS, NUMBERED, Archive, Site, bill_page, define, list_page
from tests.people_files import person, write_people

TITLES = "SELECT detail_json ->> 'title' FROM bill_staging WHERE source = %s ORDER BY identifier"


@pytest.fixture
def site():
    pages = {f"/2026/hb{number:03}": bill_page(number) for number in (1, 2, 5)}
    with Site(pages | {"/2026/list": list_page(1, 2, following="more"), "/2026/more": list_page(2, 5)}) as server:
        yield server


@pytest.fixture(scope="module")
def shared(new_module_hopper):
    return new_module_hopper()


@pytest.fixture
def source(shared, site):
    """Defines a source of this test's own in the shared database, and gives a way to ingest it."""
    name = f"site_{site.url.rpartition(':')[2]}"

    def ingest(*arguments, expect=0):
        return shared("ingest", name, "--json", *arguments, expect=expect)

    ingest.name = name
    ingest.define = lambda **bills: define(shared, site, name, **bills)
    ingest.titles = lambda: shared.column(TITLES, name)
    ingest.problems = lambda *arguments: " ".join(ingest(*arguments, expect=1).json[0]["problems"])
    yield ingest
    shared.registry.pop(name)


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


ROWS = [
    {"no": f"SB{number}", "caption": f"Act {number}", "log": [{"on": "2026-02-03", "what": "Filed"}]}
    for number in range(5)
]
JSON_LAYOUT = {
    "identifier": {"path": "no"},
    "session": {"address": True, "pattern": r"session=(\d+)"},
    "title": {"path": "caption"},
    "actions": {"path": "log", "parts": {"date": {"path": "on"}, "description": {"path": "what"}}},
}
GRAPHQL = {"query": "query($at: Int) { rows(at: $at) {no} }", "variables": {"at": "{offset}", "session": "{session}"}}
PAGINGS = {
    "page": {"url": "api?session={session}&page={page}", "first_page": 0},
    "cursor": {"url": "api?session={session}&at={cursor}", "next": {"path": "data.next"}},
    "link": {"url": "api?session={session}", "next": {"path": "data.link"}},
    "graphql": {"url": "api", "body": GRAPHQL, "total": {"path": "data.count"}},
}


def serve_rows(source, site, paging, rows=ROWS, **extra):
    def answer(asked):
        at = json.loads(asked.body)["variables"]["at"] if asked.body else int(asked.get("at") or 0)
        at += 2 * int(asked.get("page", 0))
        more = {"next": at + 2, "link": f"?session=68&at={at + 2}"} if at + 2 < len(rows) else {}
        return {"data": {"rows": rows[at : at + 2], "count": 5} | more} | extra

    site.pages["/api"] = answer
    source.define(
        lists=[PAGINGS[paging]], records={"path": "data.rows"}, sessions={"2026rs": 68}, layouts={"api": JSON_LAYOUT}
    )


@pytest.mark.parametrize("paging", PAGINGS)
def test_json_is_paged_to_its_end(source, shared, site, paging):
    serve_rows(source, site, paging)
    assert source().counts("bill") == {"inserted": 5}
    assert shared.column("SELECT DISTINCT session FROM bill_staging WHERE source = %s", source.name) == ["2026rs"]


def test_a_short_or_faulty_read_of_json_is_not_green(source, site):
    serve_rows(source, site, "graphql", [{"no": "SB9"}, *ROWS[:3]])
    result = source(expect=1)
    assert result.counts("bill") == {"inserted": 3, "quarantined": 1}
    assert "counts 5 bills, but its pages held 4" in result.json[0]["problems"][0]
    serve_rows(source, site, "graphql", errors=[{"message": "Cannot query field"}])
    assert "Cannot query field" in source.problems()
    assert "has none for 2024" in source.problems("--session-year", 2024)


def test_ids_lead_to_json_details(source, site):
    site.pages |= {"/ids": {"ids": [3, 4]}, "/bill/3": ROWS[3], "/bill/4": ROWS[4]}
    listing = {"url": "ids", "links": {"path": "ids"}, "link_url": "bill/{link}?session={year}"}
    source.define(lists=[listing], layouts={"api": JSON_LAYOUT})
    source()
    assert source.titles() == ["Act 3", "Act 4"]


def test_saved_pages_are_recognised_by_their_content(source, shared, tmp_path):
    source.define(lists=LISTS, recognise="Sample Legislature")
    (tmp_path / "saved.dat").write_text(bill_page(1), "utf-16")
    (tmp_path / "other.html").write_text("<html><body>A recipe</body></html>")
    result = shared("import", tmp_path, "--json")
    assert (result.counts("bill"), result.counts("file")) == ({"inserted": 1}, {"skipped": 1})


def test_backfill_fetches_each_content_once_and_replaces_nothing_newer(source, shared, site):
    source.define(numbered=NUMBERED)
    source()

    def backfill(last, expect=0):
        return shared("sources", "backfill", source.name, "--from", "2026-01-01", "--to", last, "--json", expect=expect)

    with Archive() as archive:
        for service in ("cdx", "snapshots"):
            shared.point("wayback", service, archive.url, attempts=1)
        for timestamp, path, *capture in [
            ("20260110000000", "hb001", bill_page(1, "As it was")),
            ("20260111000000", "hb007", bill_page(7, "First")),
            ("20260112000000", "hb007", bill_page(7, "First")),
            ("20260131230000", "hb007", bill_page(7, "Second")),
            ("20260113000000", "hb008", "Slow down", 429),
            ("20260114000000", "hb009", BLOCK_PAGE),
            ("20260115000000", "hb010", "Moved", 302, "302"),
            ("20260116000000", "list", list_page(1)),
            ("20260301000000", "hb007", bill_page(7, "First"), 200, "-"),
        ]:
            archive.capture(timestamp, f"{site.url}/2026/{path}", *capture)
        result = backfill("2026-01-31")
        assert result.counts("bill") == {"inserted": 1, "updated": 1, "skipped": 1}
        assert (result.counts("file"), len(archive.asked_for("id_/"))) == ({"skipped": 2}, 5)
        assert source.titles() == ["An act numbered 1", "An act numbered 2", "An act numbered 5", "Second"]
        assert not backfill("2026-01-31").counts("bill") and len(archive.asked_for("id_/")) == 5

        archive.fail("id_/", Answer("<html>This URL has been excluded.</html>"), times=1)
        assert "sent its own page" in backfill("2026-03-31", expect=1).out
        backfill("2026-03-31")
        assert source.titles()[-1] == "First"
