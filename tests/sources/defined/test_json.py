"""Sources whose entry reads JSON, against a constructed site on loopback."""

import json

import pytest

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
