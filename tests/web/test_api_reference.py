"""`/api/docs`: every row has a meaning, and every route an example that works."""

import json

import pytest
from lxml import html

from tests.reading import client_of
from tests.site_sample import load_sample


@pytest.fixture(scope="module")
def client(new_module_hopper):
    with client_of(load_sample(new_module_hopper())) as client:
        yield client


@pytest.fixture(scope="module")
def page(client):
    return html.fromstring(client.get("/api/docs").text)


def test_every_row_has_a_meaning(page):
    rows = page.xpath("//tbody/tr")
    bare = [
        f"{row.xpath('string(ancestor::div/@aria-label)')}: {row[0].text_content()}"
        for row in rows
        if not row[2].text_content().strip()
    ]
    assert len(rows) > 500
    assert not bare, "give each of these a description where it is declared"


def test_every_route_has_an_example_that_is_answered(client, page):
    routes = [path for path in client.get("/api/openapi.json").json()["paths"] if path.startswith("/api/")]
    examples = dict(zip(routes, page.xpath("//a[@class='example']/@href"), strict=True))
    refused = {route: reply.status_code for route, link in examples.items() if (reply := client.get(link)).is_error}
    # The sample has no shared text, no committee and no meeting.
    assert set(refused.values()) == {404}
    assert all(any(word in route for word in ("other_id", "families", "committees", "meetings")) for route in refused)
    assert json.loads(page.xpath("//pre/text()")[1]) == client.get("/api/bills?limit=1").json()


def test_the_reference_of_an_empty_database_has_examples_too(hopper):
    with client_of(hopper) as client:
        assert "/api/bills/us/117/hr3076" in client.get("/api/docs").text
