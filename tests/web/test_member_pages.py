"""Finding a legislator by name, and what their score cards say. Everyone here is invented."""

import json

import pytest

from hopper.core.outcome import Outcome
from hopper.web.site.folder import rewriting
from hopper.web.site.search_index import write_index
from hopper.web.site.versions import Versions
from tests.fakes.openstates import Bill
from tests.people_files import person, write_bills, write_people
from tests.reading import client_of, words

NAMES = ("Robert Quill", "Inés O'Dell-Peña", "Scott Jensen", "Tam Scott", "Søren Van Thorn", "Bob Quillon")


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    hopper, people = new_module_hopper(), [person(number, name) for number, name in enumerate(NAMES, 1)]
    people[0]["other_names"] = [{"name": "Skip Quill"}]
    led = (("Robert Quill", True),)
    bills = [Bill(number, sponsors=led) for number in ("HB 1", "HB 2", "HB 3", "SB 1")]
    bills += [Bill(number, sponsors=led, classification="resolution") for number in ("HR 1", "HR 2")]
    hopper.load(write_people(hopper.home / "people", *people), write_bills(hopper.home / "bills", *bills))
    return hopper


@pytest.fixture(scope="module")
def client(loaded):
    with client_of(loaded) as client:
        yield client


def test_a_name_is_found_as_readers_type_it(client):
    for name, spellings in {
        "Robert Quill": ("Skip Quill", "Rep. Robert Quill (R-AL)", "Quill, Robert", "Bob Quill", "Rob J. Quill Jr."),
        "Inés O'Dell-Peña": ("O’Dell", "odell pena", "INES PEÑA", "State Senator Peña, D-Ala.", "dell"),
        "Søren Van Thorn": ("soren", "VanThorn", "Congressman Van Thorn"),
        "Bob Quillon": ("Bob Quillo", "quillon"),
    }.items():
        for typed in spellings:
            found = client.get("/api/legislators", params={"q": typed}).json()["items"]
            assert [each["display_name"] for each in found] == [name], typed
    assert len(client.get("/api/legislators?q=Sen. Scott").json()["items"]) == 2
    assert client.get("/api/legislators?q=%25").json()["items"] == []
    assert "Robert Quill" in words(client, "/search/?q=Rep. Skip Quill")


def test_a_filter_takes_a_name_that_means_one_person(loaded, client):
    assert len(loaded("export", "bills", "--sponsor", "Rep. Bob Quill", "--format", "jsonl").out.splitlines()) == 6
    assert "could be scott-jensen" in client.get("/api/bills?sponsor=Scott").json()["detail"]


def test_the_static_index_has_other_names(loaded, tmp_path):
    with loaded.db.transaction(), rewriting(tmp_path, Outcome("site", "build"), "") as folder:
        write_index(loaded.db, [], folder, Versions(loaded.db, ()))
    entries = json.loads((tmp_path / "search/index/sitting-1.json").read_text())
    [(*_, other_names, forms)] = [entry for entry in entries if entry[2] == "Robert Quill"]
    assert (other_names, "bob" in forms.split()) == ("skip", True)


def test_a_card_accounts_for_every_bill_listed_and_links_to_its_method(loaded, client):
    slug = loaded.one("SELECT slug FROM people WHERE display_name = 'Robert Quill'")
    loaded("score", "legislators")
    assert "have got fewer than 10 of the bills held out of committee" in words(client, f"/legislators/{slug}/")
    loaded.db.execute("UPDATE legislator_scores SET score = 1, withheld = NULL WHERE name = 'effectiveness_score'")
    page = words(client, f"/legislators/{slug}/")
    assert "Of 3 bills led, 0 got beyond committee" in page
    assert "Counts 3 of the 6 under Sponsored. Left out: 2 resolutions; 1 from the other chamber." in page
    assert 'href="/methods/#effectiveness_score"' in client.get(f"/legislators/{slug}/").text
    assert 'id="effectiveness_score"' in client.get("/methods/").text
