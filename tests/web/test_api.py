import re

import feedparser
import pytest

from hopper.db.connection import open_url
from hopper.queries.paging import encode
from tests import site_sample
from tests.builders import write
from tests.reading import FORMULA, client_of, files, id_of, load, numbers


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    hopper = load(new_module_hopper())
    first = id_of(hopper, 1)
    for position, text in enumerate(("Rent is capped.", "Rent of a houseboat is capped."), 1):
        row = [first, f"v{position}", position, text]
        hopper.db.execute("INSERT INTO bill_texts VALUES (%s, 'federal', %s, %s, NULL, NULL, %s)", row)
    edit = '[{"before": "Rent ", "removed": "", "added": "of a houseboat", "after": " is capped."}]'
    hopper.db.execute("INSERT INTO bill_versions VALUES (%s, 'federal', 'v2', 'v1', 3, 0, %s)", [first, edit])
    hopper.db.execute("INSERT INTO bill_events VALUES (DEFAULT, %s, 'texts', '{}', NULL, now())", [first])
    hopper("refresh", "--force")
    return hopper


@pytest.fixture(scope="module")
def client(loaded):
    with client_of(loaded) as client:
        yield client


def walk(client, path):
    """Every item, one to a page."""
    items, cursor = [], ""
    while cursor is not None:
        page = client.get(f"/api/{path}&limit=1&cursor={cursor}").raise_for_status().json()
        items, cursor = items + page["items"], page["next_cursor"]
    return items


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("bills?", [1, 2, 4, 7, 6, 3]),
        ("bills?status=passed,REPORTED&session=119&state=US", [1, 2, 4]),
        ("bills?status=expired", []),
        ("bills?since=2025-05-01&until=2025-06-10", [2, 4]),
        ("bills?topic=Housing", [1, 4, 3]),
        ("bills?topic=commerce&since=2025-07-01&until=", [1]),
        ("state-bills?state_abbr=TX", []),
        ("search?q=housing", [3, 4]),
        ("search?q=housing -covid", [3]),
        ("search?q=covid-19 tests", [4]),
        ("search?q=h.r. 2", [2]),
        ('search?q="protection act" or rules', [1, 2]),
        ("search?q=houseboats", [1]),
        ("search?q=the", []),
    ],
)
def test_filters_search_and_paging(client, path, expected):
    assert numbers(walk(client, path)) == expected


def test_a_bill_comes_whole_with_its_diffs(client, loaded):
    bill = client.get(f"/api/bills/{id_of(loaded, 1)}").json()
    assert [action["action_type"] for action in bill["actions"]][:3] == ["INTRODUCED", "REPORTED", "PASSED"]
    assert [(each["name"], each["role"]) for each in bill["sponsors"]] == [
        ("Sample Member1", "primary"),
        ("Sample Member2", "cosponsor"),
    ]
    assert [text["version"] for text in bill["texts"]] == ["v1", "v2"]
    assert bill["freshness"]["latest_action_date"] == "2025-09-01"
    text = client.get(f"/api/bills/{bill['id']}/texts/2").json()
    assert text["diff"]["changes"][0]["added"] == "of a houseboat"


def test_a_hidden_bill_shows_only_that_it_was_hidden(client, loaded):
    hidden = id_of(loaded, 5)
    assert client.get(f"/api/bills/{hidden}").status_code == 404
    [change] = client.get(f"/api/changes?bill={hidden}").json()["items"]
    assert (change["kind"], change["title"]) == ("hidden", None)


def test_legislators_and_their_aliases(client, loaded):
    people = walk(client, "legislators?state=us&active=true&party=ind")
    assert [person["display_name"] for person in people] == [f"Sample Member{number}" for number in (1, 2, 3)]
    second = people[1]
    loaded.db.execute("INSERT INTO people_aliases VALUES ('old-name', %s)", [second["slug"]])
    loaded.db.execute("INSERT INTO legislator_aliases VALUES (999, %s, 'old-name')", [second["id"]])
    for key in ("old-name", 999, second["id"], second["slug"]):
        assert client.get(f"/api/legislators/{key}").json()["slug"] == second["slug"]
        assert numbers(client.get(f"/api/bills?sponsor={key}").json()["items"]) == [1, 2]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("bills?state=ZZ", "state"),
        ("bills?status=lost", "status"),
        ("bills?sponsor=nobody", "sponsor"),
        ("bills?since=0", "since"),
        ("bills?since=2025-02-01&until=2025-01-01", "since"),
        ("bills?limit=0", "limit"),
        ("bills?cursor=é", "cursor"),
        (f"bills?cursor={encode(9, '2025-01-01', 1)}", "cursor"),
        (f"legislators?cursor={encode(chr(0), 1)}", "cursor"),
        ("bills?stat=TX", "stat"),
        (f"bills/{10**30}", "bill_id"),
        (f"changes?cursor={10**30}", "cursor"),
        ("state-bills", "state_abbr"),
        ("state-bills?state_abbr=", "state_abbr"),
        ("search?q=a%00", "q"),
        ("legislators/a%00", "slug"),
        ("moved?milestone=moon", "milestone"),
        ("changes.atom?bill=999", "bill"),
        ("changes?bill=999", "bill"),
        ("changes?cursor=999999", "cursor"),
        ("bills?session=2019", "session"),
        ("bills?session=119&state=TX", "session"),
        ("bills?state=TX&state=US", "state"),
        ("legislatures?state=TX", "state"),
        ("bills/1?limit=1", "limit"),
    ],
)
def test_a_bad_parameter_is_named(client, path, name):
    reply = client.get(f"/api/{path}")
    detail = reply.json()["detail"]
    assert 400 <= reply.status_code < 500
    assert (detail.partition(":")[0] if isinstance(detail, str) else detail[0]["loc"][-1]) == name


def test_a_page_takes_no_number_for_a_date(client):
    assert client.get("/search/?since=0").status_code == 400
    assert client.get("/search/?since=").status_code == 200


def test_a_bill_has_its_votes_and_the_models_analysis_apart(hopper):
    with client_of(site_sample.load_sample(hopper)) as client:
        bill = client.get(f"/api/bills/{id_of(hopper, 1)}").json()
    [call] = bill["roll_calls"]
    assert (call["passed"], call["yes_count"], call["no_count"]) == (True, 2, 0)
    assert sorted((vote["district"], vote["slug"], vote["party"], vote["option"]) for vote in call["votes"]) == [
        ("1", site_sample.slug(hopper, 1), "Democratic", "yes"),
        ("2", site_sample.slug(hopper, 2), "Republican", "yes"),
    ]
    assert bill["analysis"]["prism_summary"].startswith("The model's words.")
    assert bill["source_summary"].startswith("The vendor's words.")


@pytest.mark.slow
def test_the_server_outlives_an_outage_of_the_database(hopper, server, monkeypatch):
    monkeypatch.setattr("hopper.web.database._WAIT_SECONDS", 2)
    name, own = hopper.one("SELECT current_database(), pg_backend_pid()")
    cut = "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE datname = %s AND pid <> %s"
    with client_of(hopper) as client, open_url(f"{server}/postgres") as admin:
        pool = client.app.state.pool
        for db in [pool.getconn() for _ in range(4)]:
            pool.putconn(db)
        admin.execute(cut, [name, own])
        assert client.get("/api/bills").status_code == 200
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(cut, [name, own])
        down = client.get("/api/bills")
        assert (down.status_code, down.headers["retry-after"]) == (503, "60")
        assert "database is not answering" in down.json()["detail"]
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert client.get("/api/bills").status_code == 200


def test_an_etag_spares_the_download(client):
    tag = client.get("/api/bills").headers["etag"]
    assert client.get("/api/bills", headers={"If-None-Match": f"W/{tag}"}).status_code == 304
    assert client.get("/api/bills?limit=1", headers={"If-None-Match": tag}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/bills", "/static/hopper.css", "/api/bills/999999"])
def test_head_gives_the_status_and_headers_of_get(client, path):
    head, get = client.head(path), client.get(path)
    assert (head.status_code, head.headers) == (get.status_code, get.headers)


def test_a_feed_keeps_markup_as_text(client):
    feed = feedparser.parse(client.get("/api/changes.atom?q=covid").content)
    [entry] = feed.entries
    assert (feed.bozo, entry.title, entry.summary) == (False, "US HR 4 (119): added", FORMULA)
    assert entry.summary_detail.type == "text/plain"


def test_the_reference_lists_the_routes_and_loads_nothing_from_outside(client):
    page = client.get("/api/docs").text
    assert "/api/state-bills" in page
    assert "<code>state_abbr</code></td><td>string</td><td>A postal code" in page
    assert "<code>since</code></td><td>date</td><td>The last action" in page
    assert not re.search(r'(src|href)="(https?:)?//', page)


def test_a_cursor_over_a_search_waits_for_the_index(hopper):
    with client_of(load(hopper)) as client:
        cursor = client.get("/api/changes?q=walrus&cursor=now").json()["next_cursor"]
        renamed = files({7: {"title": "Walrus Act"}}, stamp="2025-08-01T00:00:00Z")
        hopper("import", write(hopper.home / "next", renamed))
        hopper("promote", "--skip-refresh")
        early = client.get(f"/api/changes?q=walrus&cursor={cursor}").json()
        assert (early["items"], early["freshness"]["refresh_due"]) == ([], True)
        hopper("refresh")
        late = client.get(f"/api/changes?q=walrus&cursor={early['next_cursor']}").json()
        assert [(change["kind"], change["title"]) for change in late["items"]] == [("title", "Walrus Act")]
        assert client.get(f"/api/changes?cursor={late['next_cursor']}").json()["items"] == []


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(client):
    import schemathesis
    from hypothesis import HealthCheck, given, settings

    schema = schemathesis.openapi.from_dict(client.get("/api/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()
    for operation in operations:
        valid, invalid = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @settings(max_examples=20, deadline=None, database=None, derandomize=True, suppress_health_check=HealthCheck)
        @given(valid | invalid)
        def ask(case):
            statuses.add(client.get(case.formatted_path, params=case.query).status_code)

        ask()
    assert len(operations) >= 12
    assert {200, 400, 404, 422} == statuses


@pytest.mark.slow
def test_awkward_names_and_the_users_own_files_survive_a_build(hopper, tmp_path, monkeypatch):
    session, number = "../Extra  Ség/1 #?%", "HR 1/½ <b>"
    load(hopper).db.execute("UPDATE sessions SET name = %s WHERE name = '119'", [session])
    bill = id_of(hopper, 1)
    hopper.db.execute("UPDATE entities_bills SET session = %s", [session])
    hopper.db.execute("UPDATE entities_bills SET identifier = %s WHERE id = %s", [number, bill])
    hopper("refresh", "--force")
    with client_of(hopper) as client:
        assert client.get("/api/bills", params={"session": session.upper()}).json()["items"][0]["identifier"] == number
        assert "HR 1/½ &lt;b&gt;" in client.get("/congress/sessions/extra-s-g-1/1/").text
    own = write(tmp_path / "out", {"index.html": b"mine", "bills/notes.txt": b"mine"})
    monkeypatch.setenv("PATH", "")
    hopper("build", "--out", own)
    assert "HR 1/½ &lt;b&gt;" in (own / "congress/sessions/extra-s-g-1/1/index.html").read_text()
    assert (own / "index.html").read_text() == (own / "bills/notes.txt").read_text() == "mine"
