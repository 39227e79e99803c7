"""The order of sponsors, and each one's party at the time. Everyone is invented."""

import dataclasses
import json
from datetime import date

import pytest
from msgspec.structs import replace

from hopper.kinds.bills.sponsorships import sponsorships
from hopper.records import Bill, Sponsor
from hopper.sources.federal import billstatus as federal
from hopper.sources.openstates import api_replies
from tests import people_files
from tests.builders import billstatus, person, roster, write
from tests.fakes import openstates
from tests.kinds.test_rolls import linker_of, member, members
from tests.reading import client_of

FILED, SWITCHED = date(2026, 1, 20), date(2026, 5, 30)


def order(listed, chamber="lower"):
    """A name with a star is a primary sponsor's."""
    names = listed.split(", ")
    sponsors = [Sponsor(name.rstrip("*"), "primary" if "*" in name else "cosponsor") for name in names]
    rows = sponsorships(Bill(title="", chamber=chamber, sponsors=tuple(sponsors)), FILED, None, linker_of(members()))
    assert [row[-2] for row in rows] == list(range(1, len(rows) + 1))
    return ", ".join(row[2] + "*" * (row[3] == "primary") for row in rows)


@pytest.mark.parametrize(
    ("listed", "expected"),
    [
        ("Oak*, Elm*, Van Wyk, Birch*, Marsh", "Oak*, Elm*, Van Wyk, Birch*, Marsh"),
        ("Birch*, Ash*, Oak*, Elm*", "Oak*, Birch*, Ash*, Elm*"),
        ("Birch*, Ash*, Oak", "Birch*, Ash*, Oak"),
        ("Elm, Oak*", "Oak*, Elm"),
        ("Oak, Elm", "Oak, Elm"),
        ("Elm, Oak*, Marsh, Hal Elm*, Oak", "Oak*, Marsh, Hal Elm*"),
        # Nobody takes the lead from a name that is only in doubt.
        ("Unknown*, Oak*", "Unknown*, Oak*"),
        ("Thorn*, Birch, Oak*", "Thorn*, Birch, Oak*"),
        ("Rules Committee*, Oak*", "Rules Committee*, Oak*"),
    ],
)
def test_the_lead_is_the_first_primary_sponsor_of_the_bills_chamber(listed, expected):
    assert order(listed) == expected


def test_in_florida_a_committee_that_rewrote_the_bill_does_not_take_the_lead():
    sponsors = Sponsor("Rules Committee", "primary", is_person=False), Sponsor("Oak", "primary")
    rows = sponsorships(Bill(title="", chamber="lower", sponsors=sponsors), FILED, None, linker_of(members("fl")))
    assert [row[2] for row in rows] == ["Oak", "Rules Committee"]


def party(terms, stated=None, signed=None, role="primary", last_day=None):
    held = tuple(replace(member("Gus Oak").terms[0], start=start, end=end, party=name) for start, end, name in terms)
    linker = linker_of([dataclasses.replace(member("Gus Oak"), terms=held)])
    bill = Bill(title="", sponsors=(Sponsor("Gus Oak", role, signed_date=signed, party=stated),))
    return sponsorships(bill, FILED, last_day, linker)[0][-1]


SWITCHER = [(None, SWITCHED, "Democratic"), (SWITCHED, None, "Republican")]


def test_the_party_is_that_of_the_day():
    assert party(SWITCHER) == "Democratic"
    assert party(SWITCHER, signed=SWITCHED) == "Republican"
    assert party([(date(2026, 1, 25), None, "Green")]) == "Green"


def test_a_party_is_not_carried_back_before_its_term():
    assert party(SWITCHER[1:]) is party(SWITCHER[1:], role="cosponsor", last_day=FILED) is None
    assert party(SWITCHER[1:], role="cosponsor", last_day=SWITCHED) == "Republican"


def test_what_the_bill_states_comes_first_unless_the_member_took_it_up_later():
    assert party([(None, None, "Independent")], "Democratic") == party(SWITCHER[1:], "Democratic") == "Democratic"
    assert (
        party([(None, date(2019, 1, 3), "Democratic"), (date(2019, 1, 3), None, "Green")], "Democratic") == "Democratic"
    )
    assert party(SWITCHER, "Republican") == "Democratic"
    assert party(SWITCHER, "Democratic", SWITCHED) == "Democratic"
    assert party([(None, None, "Democratic-Farmer-Labor")], "Democratic") == "Democratic-Farmer-Labor"
    assert party([(None, None, "Progressive")], "Independent") == "Progressive"


def test_the_api_gives_only_the_order_of_primary_sponsors():
    def read(*names):
        rows = [{"name": name.rstrip("*"), "primary": "*" in name, "entity_type": "person"} for name in names]
        place = {"id": "ocd-jurisdiction/country:us/state:al/government"}
        bill = {"jurisdiction": place, "session": "2026rs", "identifier": "HB 1", "title": "", "sponsorships": rows}
        shape = api_replies.FORMAT.shapes[0]
        return [sponsor.name for sponsor in shape.record(bill).sponsors], shape.content_hash(shape.prune(bill))

    assert read("Oak*", "Fir", "Elm*", "Ash") == read("Ash", "Fir", "Oak*", "Elm*")
    assert read("Oak*", "Fir", "Elm*", "Ash")[0] == ["Oak", "Elm", "Ash", "Fir"]
    assert read("Oak*", "Elm*")[1] != read("Elm*", "Oak*")[1]


SPONSORS = "SELECT name, party FROM bill_sponsorships ORDER BY position"


def test_order_is_content_but_a_record_hashed_without_it_is_not_new(hopper, tmp_path):
    hopper.load(write(tmp_path / "a", {"r.json": roster([1, 2, 3, 4]), "b.xml": billstatus(cosponsors=[4, 3, 2])}))
    unordered = dataclasses.replace(federal.SHAPE, ordered=frozenset({"actions"}))
    older_hash = unordered.content_hash(hopper.one("SELECT detail_json FROM bill_staging"))
    assert hopper.db.execute(
        "UPDATE bill_staging SET content_hash = %(h)s WHERE content_hash <> %(h)s", {"h": older_hash}
    ).rowcount
    for month, cosponsors, fate in ((8, [4, 3, 2], "unchanged"), (9, [3, 4, 2], "updated")):
        again = write(tmp_path / f"{month}.xml", billstatus(cosponsors=cosponsors, stamp=f"2025-0{month}-01T00:00:00Z"))
        assert hopper("import", again, "--json").counts("bill") == {fate: 1}
        hopper("promote")
        assert [name for name, _ in hopper.rows(SPONSORS)] == [f"Member{n}, Sample" for n in (1, *cosponsors)]


def test_a_stored_party_follows_a_corrected_roster(hopper, tmp_path):
    bill = billstatus(cosponsors=[2]).replace(b"</item></sponsors>", b"<party>I</party></item></sponsors>")
    hopper.load(write(tmp_path / "a", {"r.json": roster([1, 2]), "b.xml": bill}))
    assert [party for _, party in hopper.rows(SPONSORS)] == ["Independent", "Independent"]
    later = [person(n, start="2025-01-04", party="Republican") for n in (1, 2)]
    hopper.load(write(tmp_path / "later.json", json.dumps(later).encode()))
    assert [party for _, party in hopper.rows(SPONSORS)] == ["Independent", "Republican"]


def test_every_reader_has_the_lead_and_the_party_of_the_day(hopper, tmp_path):
    parties = [{"name": "Democratic", "end_date": "2026-05-30"}, {"name": "Republican", "start_date": "2026-05-30"}]
    seats = people_files.role(7, end="2026-06-30"), people_files.role(8, start="2026-07-01")
    people = [people_files.person(n, name, *seats, party=parties) for n, name in enumerate(["Zoe Oak", "Abe Elm"], 1)]
    vote = openstates.Vote("Passage", "2026-02-03", "lower", {"Oak": "yes", "Elm": "present"})
    bills = [openstates.Bill(f"HB {n}", sponsors=(("Oak", True), ("Elm", True)), votes=(vote,)) for n in (1, 2, 3)]
    hopper.load(people_files.write_people(tmp_path / "a", *people), people_files.write_bills(tmp_path / "b", *bills))
    assert hopper.column("SELECT DISTINCT sponsor_name FROM mv_bill_detail") == ["Oak"]
    with client_of(hopper) as client:
        id_ = client.get("/api/bills").json()["items"][0]["id"]
        bill = client.get(f"/api/bills/{id_}").json()
        assert bill["sponsor_name"] == "Zoe Oak"
        assert [(who["position"], who["name"], who["party"]) for who in bill["sponsors"]] == [
            (1, "Zoe Oak", "Democratic"),
            (2, "Abe Elm", "Democratic"),
        ]
        [roll] = bill["roll_calls"]
        assert roll["complete"]
        assert {who["district"] for who in bill["sponsors"] + roll["votes"]} == {"7"}
        assert [(cast["option"], cast["party"]) for cast in roll["votes"]] == [
            ("present", "Democratic"),
            ("yes", "Democratic"),
        ]
        assert bill["source_ids"] == [{"source": "openstates", "source_id": f"al/2026rs/{bill['identifier']}"}]
        assert "Party at the time: Democratic" in client.get(f"/legislators/{bill['sponsor_slug']}/").text
    assert (
        "Zoe Oak (Democratic); Abe Elm (Democratic)"
        in hopper("moved", "--since", "2026-01-01", "--milestone", "introduced", "--csv").out
    )
    assert "al/2026rs/HB 3" in hopper("export", "bill_source_ids").out
    hopper("score", "legislators")
    led = "SELECT counts -> 'bills_led' FROM legislator_scores WHERE name = 'effectiveness_score' ORDER BY 1"
    assert hopper.column(led) == [0, 3]
