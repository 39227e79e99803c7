"""After each kind of change, a rebuild leaves the site that rendering every page would."""

import shutil

import pytest

from hopper.web.site.folder import GROUPS
from hopper.web.site.rendering import Renderer
from tests.builders import billstatus, person, roster, write
from tests.fakes.chambers import Roll
from tests.site_sample import load_sample, slug
from tests.web.test_site_build import build

pytestmark = pytest.mark.slow

LATER = "2025-08-01T12:00:00Z"
RELATED = "<relatedBills><item><congress>119</congress><type>HR</type><number>9</number></item></relatedBills>"


def renamed():
    member = person(2, party="Republican")
    member["name"]["last"] = "Otherwise"
    return roster([person(1), member])


FILES = {
    "a title, and a related bill": lambda: billstatus(2, title="Beacon Act", sponsor=2, stamp=LATER, extra=RELATED),
    "the related bill itself": lambda: billstatus(9, title="Harbour Act"),
    "a member's name": renamed,
    "a vote": lambda: Roll("h", 3, "yn").xml(),
    "a vote on no bill": lambda: Roll("h", 4, "ny", measure=None).xml(),
}
EDITS = {
    "a model's reading": "UPDATE bill_taxonomy SET categories = '{Energy}'",
    "a bill's own row": "UPDATE entities_bills SET url = 'https://legislature.example/1' WHERE identifier = 'HR 1'",
    "the hiding of a related bill": "UPDATE entities_bills SET hidden = true WHERE identifier = 'HR 9'",
    "a contact": """UPDATE people SET contact = '{"phone": "202-555-0100"}'""",
}


def test_only_what_changed_is_rendered_and_nothing_is_left_stale(hopper, monkeypatch):
    site, rendered, render = load_sample(hopper).home / "site", [], Renderer.render

    def watched(self, template, *arguments, **context):
        rendered.append(template)
        return render(self, template, *arguments, **context)

    def pages():
        return {str(file.relative_to(site)): file.read_bytes() for file in site.rglob("[!.]*.*")}

    def assert_follows(change):
        before = pages()
        build(hopper)
        kept = pages()
        assert kept != before, f"Nothing shows {change}."
        (site / GROUPS).unlink()
        build(hopper)
        stale = {name: set(page.splitlines()) ^ set(kept[name].splitlines()) for name, page in pages().items()}
        assert {name: lines for name, lines in stale.items() if lines} == {}, change

    build(hopper)
    monkeypatch.setattr(Renderer, "render", watched)
    build(hopper)
    assert rendered == []
    hopper.db.execute("UPDATE promote_state SET refreshed_at = refreshed_at - interval '1 day'")
    build(hopper)
    assert "home.html" in rendered and not {"bill.html", "person.html", "session.html"} & set(rendered)

    for number, (change, content) in enumerate(FILES.items()):
        hopper.load(write(hopper.home / f"change-{number}", content()))
        assert_follows(change)
    for change, statement in EDITS.items():
        hopper.db.execute(statement)
        assert_follows(change)
    write(hopper.home / f"images/profiles/{slug(hopper, 1)}.jpg", b"another constructed photo")
    assert_follows("a photo")
    (site / "bills/us/119/hr1/index.html").unlink()
    (site / "bills/us/119/hr2/index.html").write_text("Scribbled over.")
    assert_follows("files that were lost or edited")
    for lost in (site / "legislators", site):
        shutil.rmtree(lost)
        assert_follows(f"the loss of {lost}")
