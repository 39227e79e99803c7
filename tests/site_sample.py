"""A small constructed Congress for the site's tests, with markup wherever a vendor or a model could put it."""

import json
from unittest.mock import patch

from hopper.core.settings import load_settings
from tests.builders import INTRODUCED, PASSED, REFERRED, billstatus, person, roster, write
from tests.committee_files import senate_feed, senate_row
from tests.fakes.chambers import Roll
from tests.fakes.ollama import FakeOllama, factor
from tests.money_rows import add_money
from tests.text_builders import bill_xml

MARKUP = '"><img src=x id=planted><script>planted()</script>'
_IN_XML = MARKUP.replace("<", "&lt;")
_FEE = "The Secretary shall charge a fee of {} for each permit, and shall publish the fee every year. " + _IN_XML


def load_sample(hopper):
    """HR 1 has everything, HR 2 is plain, and HR 3 expired with the Congress before."""
    marked = person(1, url="javascript:planted()", phone=MARKUP)
    marked["name"]["first"] += MARKUP
    files = {
        "people.json": roster([marked, person(2, party="Republican", url="https://member2.example/")]),
        "1.xml": billstatus(
            1,
            title=f"Permit Fees Act {MARKUP}",
            summary=f"<p>The vendor's words. {_IN_XML}</p>",
            cosponsors=[2],
            actions=[INTRODUCED, (REFERRED[0], REFERRED[1] + MARKUP, REFERRED[2]), PASSED],
        ),
        "2.xml": billstatus(2, title="Lighthouse Restoration Act", sponsor=2),
        "3.xml": billstatus(3, congress=118, title="Orchard Act"),
        "roll001.xml": Roll("h", 1, {1: _IN_XML, 2: "Present"}, measure=None, result=_IN_XML).xml(),
        "roll002.xml": Roll("h", 2, "yy", question=f"On passage {_IN_XML}", subject=_IN_XML).xml(),
        "committees.json": json.dumps([{"type": "senate", "name": f"Finance {MARKUP}", "thomas_id": "SSFI"}]).encode(),
        "hearings.xml": senate_feed(senate_row(1, matter=_IN_XML, room=_IN_XML, bills=[("HR", 1)])),
        "BILLS-119hr1ih.xml": bill_xml(_FEE.format("ten dollars")),
        "BILLS-119hr1eh.xml": bill_xml(_FEE.format("sixty cents"), "eh"),
    }
    hopper.load(write(hopper.home / "files-in", files))
    with FakeOllama() as ollama:
        ollama.serve(hopper)
        ollama.vouch(hopper)
        quotes = [factor("The Secretary shall charge a fee") | {"reason": MARKUP}, factor("publish the fee every year")]
        ollama.behave = lambda _: {"summary": f"The model's words. {MARKUP} It sets a charge.", "factors": quotes}
        hopper("score", "bills")
    # The federal files carry no address of their own.
    hopper.db.execute("UPDATE entities_bills SET url = ' JavaScript:planted()' WHERE identifier = 'HR 1'")
    hopper.db.execute("UPDATE bill_texts SET url = 'data:text/html,planted'")
    add_money(hopper, pac_name=MARKUP)
    write(hopper.home / f"images/profiles/{slug(hopper, 2)}.jpg", b"a constructed photo")
    return hopper


def bill_id(hopper, identifier):
    return hopper.one("SELECT id FROM entities_bills WHERE identifier = %s", identifier)


def slug(hopper, district):
    return hopper.one("SELECT people_slug FROM entities_legislators WHERE district = %s", str(district))


def settings_of(hopper):
    with patch.dict("os.environ", hopper.env):
        return load_settings()


def every_kind_of_page(hopper):
    bill = f"/bills/{bill_id(hopper, 'HR 1')}/"
    return [
        "/", "/states/", "/states/wy/", "/congress/", "/congress/legislators/", "/congress/sessions/119/1/",
        bill, f"{bill}texts/2/", f"/bills/{bill_id(hopper, 'HR 3')}/", f"/legislators/{slug(hopper, 1)}/",
        "/search/?q=member1", "/moved/", "/sitedetails/", "/methods/", "/coverage/",
        f"/votes/{hopper.one('SELECT max(id) FROM roll_calls')}/", "/congress/votes/", "/congress/attendance/119/",
        "/hearings/", "/hearings/1/", "/congress/committees/", "/committees/us-SSFI/",
    ]  # fmt: skip
