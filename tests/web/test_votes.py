"""What people ask of votes, through the API, the pages and `hopper scorecard`."""

import csv
import re

import pytest
from fastapi.testclient import TestClient
from lxml import html

from hopper.web.app import create_app
from hopper.web.site import chamber_picture
from tests.builders import write
from tests.site_sample import settings_of
from tests.voting_sample import load_votes, slug, vote_id


@pytest.fixture(scope="module")
def congress(new_module_hopper):
    return load_votes(new_module_hopper())


@pytest.fixture(scope="module")
def client(congress):
    with TestClient(create_app(settings_of(congress), console=False)) as client:
        yield client


def every(client, path, **params):
    """As `h3` or `s3`, two to a page."""
    names, cursor = [], ""
    while cursor is not None:
        page = client.get(path, params=params | {"limit": 2, "cursor": cursor}).raise_for_status().json()
        names += ["hs"[call["chamber"] == "upper"] + str(call["number"]) for call in page["items"]]
        cursor = page["next_cursor"]
    return " ".join(names)


def words(client, path):
    page = html.fromstring(client.get(path).raise_for_status().text)
    return " ".join(" ".join(page.get_element_by_id("content").itertext()).split())


def test_a_roll_call_has_its_parties_and_those_who_broke_with_them(congress, client):
    call = client.get(f"/api/votes/{vote_id(congress, 3)}").json()
    assert [tuple(tally.values()) for tally in call["parties"]] == [
        ("Democratic", 1, 2, 0, "no"), ("Republican", 3, 0, 0, "yes"),
    ]  # fmt: skip
    assert [vote["name"] for vote in call["votes"] if vote["against_party"]] == ["Sample Member3"]
    assert (call["party_line"], call["margin"], call["bill"]["title"]) == (True, 2, "Harbor Act")
    [listed] = client.get("/api/votes?chamber=house&number=3").json()["items"]
    assert listed.items() < call.items()

    page = words(client, f"/votes/{call['id']}/")
    assert "Democratic 1 2 0 Republican 3 0 0 Total 4 2 0" in page
    assert "Voted yes when most of their party voted no Sample Member3 (D-CA) Yes 4" in page
    tied = "The Vice President of the United States voted yes, which is not in the tally."
    assert tied in words(client, f"/votes/{vote_id(congress, 3, 'upper')}/")
    assert f"2 yes, 2 no. {tied}" in words(client, call["bill"]["path"]).replace(" ,", ",")
    assert "do not add up" in words(client, f"/votes/{vote_id(congress, 6)}/")
    assert "HR 3 itself is not held" in words(client, f"/votes/{vote_id(congress, 5)}/")
    assert client.get("/api/votes/999").status_code == client.get("/votes/999/").status_code == 404


def test_lists(congress, client):
    for params, expected in (
        ({}, "h6 s3 h5 h4 h3 h2 h1"),
        ({"state": "ny"}, ""),
        ({"state": "us", "session": "2025", "chamber": "Senate"}, "s3"),
        ({"session": "2026"}, ""),
        ({"bill": "H.R. 2"}, "h6 h4"),
        ({"bill": congress.one("SELECT id FROM entities_bills")}, "s3 h3 h2"),
        ({"since": "2025-03-05", "until": "2025-07-07"}, "h5 h4 h3"),
        ({"party_line": True}, "s3 h5 h3 h2"),
        ({"party_line": False}, "h4"),
        ({"sort": "closest"}, "s3 h5 h2 h3 h4 h6"),
        ({"max_margin": 1, "passed": True}, "s3 h2"),
        ({"member": "Member5"}, "h4 h3 h2 h1"),
    ):
        assert every(client, "/api/votes", **params) == expected, params
    for number, params, expected in (
        (1, {}, "h6 h5 h4 h3 h2 h1"),
        (1, {"option": "missed,present"}, "h5 h1"),
        (4, {"against_party": True}, "h5"),
        (4, {"against_party": False}, "h3 h2"),
    ):
        assert every(client, f"/api/legislators/{slug(congress, number)}/votes", **params) == expected, params
    for query in ("chamber=attic", "bill=99", "bill=ports", "session=1990", "option=yes", "sort=x", "cursor=x"):
        reply = client.get(f"/api/votes?{query}")
        assert (reply.status_code, reply.json()["detail"].partition(":")[0]) == (400, query.partition("=")[0])
    assert "HR 3" in words(client, "/votes/?state=us&max_margin=0&passed=&number=")
    assert client.get("/votes/?max_margin=few").status_code == 400


def test_attendance_counts_complete_rolls_on_days_served(congress, client):
    counts = ("roll_calls", "voted", "present", "missed", "party_votes", "with_party", "incomplete_roll_calls")
    members = client.get("/api/attendance?state=us&session=119&chamber=lower").json()
    assert {member["name"][-1]: [member[name] for name in counts] for member in members} == {
        "1": [5, 3, 1, 1, 2, 2, 1],
        "2": [5, 4, 1, 0, 3, 3, 1],
        "3": [5, 4, 1, 0, 3, 2, 1],
        "4": [5, 3, 1, 1, 3, 2, 1],
        "5": [4, 3, 1, 0, 2, 2, 0],
        "6": [3, 3, 0, 0, 2, 2, 1],
    }
    assert client.get(f"/api/legislators/{slug(congress, 4)}/votes").json()["attendance"] == [members[3]]
    for path in (f"/legislators/{slug(congress, 4)}/", f"/legislators/{slug(congress, 4)}/votes/"):
        assert "House 5 of 6 1 20.0% 3 2 66.7%" in words(client, path)
    assert "Member4 (R-CA) 5 of 6 1 20.0% 3 2 66.7%" in words(client, "/congress/attendance/119/")
    assert "7 roll calls held" in words(client, "/congress/votes/")
    assert "Call by States" in words(client, "/congress/votes/119/1/")
    assert client.get("/congress/votes/119/2/").status_code == 404


@pytest.mark.parametrize("seats", [1, 2, 13, 49, 100, 441])
def test_the_chamber_has_a_seat_for_each_name_and_none_overlap(seats):
    width, dots = chamber_picture._layout(seats)
    places = [complex(*map(int, re.findall(r"\d+", dot)[:2])) for dot in dots]
    assert len(places) == seats
    assert all(abs(one - other) >= width for index, one in enumerate(places) for other in places[:index])


def card(congress, text, *options, expect=0):
    return congress("scorecard", write(congress.home / "card.csv", text.encode()), *options, expect=expect)


SHEET = "Our key votes\nBill;Roll call;Chamber;Preferred;Weight\nH.R. 1;3;House;Yea;1,5\nHR 3;;;oppose;\n;#4;;yes;0,5\n"


def test_a_scorecard(congress):
    def scores(*options):
        return {one["name"][-1]: one["score"] for one in card(congress, SHEET, "--json", *options).json["members"]}

    assert scores() == {"2": 100, "6": 100, "3": 66.7, "4": 60, "1": 25, "5": 25}
    assert scores("--count-missed") == scores() | {"4": 50, "1": 16.7}
    header, *rows = csv.reader(card(congress, SHEET, "--format", "csv").out.splitlines())
    assert header[-3].startswith("US House vote 3 2025-03-05 HR 1")
    assert [row[7:] for row in rows if row[0] == "Sample Member5"] == [["25.0", "1", "1", "0", "no", "", "yes"]]
    assert re.search(r"66\.7 +Sample Member3 +Democratic +House", card(congress, SHEET).out)


def test_a_scorecard_guesses_nothing(congress):
    asked = card(congress, "bill,side,wieght\nHR 1,yes,2\nHR 3,no,\nHR 3,yes,\nHR 8,no,\n", expect=2)
    assert not asked.out
    for said in ('"HR 1, yes" fits 3 votes', "On Motion to Recommit", "same vote as", "fits no vote", "wieght"):
        assert said in asked.err
    chosen = f"id,bill,motion,side\n{vote_id(congress, 3, 'upper')},,,yes\n,HR 1,recommit,no\n,HR 2,agreeing,no\n"
    scored = card(congress, chosen, "--json")
    assert ([vote["number"] for vote in scored.json["votes"]], "do not add up" in scored.err) == ([3, 2, 6], True)
    for text, said in (
        (f"id,bill,side\n{vote_id(congress, 3)},HR 2,yes\n", "fits no vote"),
        ("bill,side\nHR 3,maybe\n", "must be yes or no"),
        ("bill,side,weight\nHR 3,no,1.000\n", "no clear weight"),
        ("bill,side,weight\nHR 3,no,#DIV/0!\n", "no clear weight"),
        ("bill,weight\nHR 3,1\n", "the column `side`"),
    ):
        assert said in card(congress, text, expect=2).err


@pytest.mark.parametrize(
    ("path", "name", "typed"),
    [
        ("/votes/", "member", "Nobody <b>"),
        ("/votes/", "max_margin", "few"),
        ("/legislators/{slug}/votes/", "session", "1990"),
        ("/hearings/", "committee", "No Such"),
        ("/hearings/", "since", "soon"),
    ],
)
def test_a_mistake_is_shown_in_its_form_which_keeps_what_was_typed(congress, client, path, name, typed):
    reply = client.get(path.format(slug=slug(congress, 1)), params={name: typed, "utm_source": "mail"})
    page = html.fromstring(reply.text)
    assert reply.status_code == 400
    assert page.xpath(f"//form//input[@name='{name}']/@value") == [typed]
    assert page.xpath("string(//*[@role='alert'])").startswith(f"{name}: ")


def test_a_vote_on_which_members_crossed_is_not_called_party_line(congress, client):
    for number, said, unsaid in (
        (2, "Party-line vote", "crossed"),
        (3, "Parties opposed, 1 crossed", "Party-line vote"),
    ):
        for path in (f"/votes/{vote_id(congress, number)}/", f"/votes/?state=us&chamber=lower&number={number}"):
            assert said in words(client, path) and unsaid not in words(client, path)
