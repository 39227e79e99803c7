"""A selector that stops working is told from a value that the site withdrew."""

from dataclasses import replace

import msgspec
import pytest

from hopper.sourcekit.site_layouts import Layout, Selector
from hopper.sources.defined.extraction import extract
from hopper.sources.defined.pages import read_page
from tests.fakes.site import LAYOUT, bill_page

OPTIONAL = {
    "cosponsors": {"css": ".with", "required": False},
    "introduced_date": {"css": ".filed", "required": False},
    "versions": {"css": "a.text", "parts": {"url": {"attribute": "href"}}, "required": False},
}
LAYOUTS = [Layout("first", msgspec.convert(LAYOUT | OPTIONAL, dict[str, Selector]))]
WITHDRAWAL = [("1/13/2026", "Member9 is no longer a sponsor")]
ACTIONS = {"actions": [{"description": "Prefiled"}, {"description": "Introduced"}]}
VERSIONS = {"versions": [{"url": "https://legislature.example/texts/hb1-a.pdf"}]}


@pytest.mark.parametrize(
    ("last_read", "page", "failed"),
    [
        ({"cosponsors": ["Member9"]}, bill_page(1, more="<p id=others>Member9</p>"), ["cosponsors"]),
        ({"cosponsors": ["Member9"]}, bill_page(1, actions=WITHDRAWAL), []),
        ({"introduced_date": "1/2/2026"}, bill_page(1, more="January 2nd"), ["introduced_date"]),
        (VERSIONS, bill_page(1, more="<a href=/files/hb1-a.pdf>Text</a>"), ["versions"]),
        (VERSIONS, bill_page(1), []),
        (ACTIONS, bill_page(1, more="<ul><li>1/2/2026 Prefiled</ul>"), ["actions"]),
        (ACTIONS, bill_page(1), []),
        ({}, bill_page(1, actions=[("", "Prefiled")]), []),
        ({}, bill_page(1, actions=[("", "Prefiled"), ("", "Read"), ("", "Passed")]), ["actions"]),
    ],
    ids=[
        "moved",
        "withdrawn",
        "date",
        "link moved",
        "link gone",
        "row moved",
        "row gone",
        "undated start",
        "undated history",
    ],
)
def test_what_fails_a_page(last_read, page, failed):
    assert list(extract(replace(read_page(page.encode()), last_read=last_read), LAYOUTS).failed) == failed
