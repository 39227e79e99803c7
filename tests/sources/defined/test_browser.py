"""A constructed page that needs JavaScript, in real Chromium."""

import pytest

from tests.fakes.server import Answer
from tests.fakes.site import Site, bill_page, define

pytestmark = pytest.mark.slow

SHELL = """<!doctype html><html><body><img src=/seal.png><script src=/app.js></script>
<script src="{other}/tracker.js"></script></body></html>"""
SCRIPT = """
fetch("/private/visits", {method: "POST", body: "a=1"}).catch(() => {});
new WebSocket("ws://" + location.host + "/socket");
fetch("/api/bill", {method: "POST", body: JSON.stringify({page: location.pathname})})
    .then(reply => reply.json())
    .then(found => { document.body.innerHTML = found.data.bills[0].markup });
"""


def test_a_page_is_drawn_politely_and_its_endpoint_is_found(hopper):
    with Site() as site, Site() as other:
        shell = Answer(SHELL.format(other=other.url.replace("127.0.0.1", "localhost")))
        site.pages = {
            "/robots.txt": "User-agent: *\nDisallow: /private/",
            "/hb1": shell,
            "/app.js": Answer(SCRIPT, headers={"Content-Type": "text/javascript"}),
            "/api/bill": {"data": {"bills": [{"id": 1, "markup": bill_page(1, "Drawn by script")}]}},
        }
        numbered = [{"url": "hb{number}", "last": 1}]
        define(hopper, site, numbered=numbered)
        assert "no layout fits" in hopper("sources", "try", "sample", expect=1).err

        define(hopper, site, numbered=numbered, entry={"js_required": True}, wait_for="h1")
        hopper("ingest", "sample")
        assert hopper.one("SELECT detail_json ->> 'title' FROM sample_bill_staging") == "Drawn by script"

        found, refused = hopper("sources", "probe", f"{site.url}/hb1", "--json").json
        assert (found["method"], found["url"], found["body"]) == ("POST", f"{site.url}/api/bill", '{"page":"/hb1"}')
        assert (found["records"], found["fields"]) == ("data.bills", ["id", "markup"])
        assert "forbids /private/visits" in refused["error"]

        site.pages["/api/bill"] = Answer("", 503)
        assert "HTTP 503" in hopper("ingest", "sample", expect=1).err
        assert not hopper.count("selector_repair_queue")

        assert {asked.path for asked in site.requests} == {"/robots.txt", "/hb1", "/hb99999", "/app.js", "/api/bill"}
        assert all(asked.headers["User-Agent"].startswith("billhopper") for asked in site.requests)
        assert not other.requests
