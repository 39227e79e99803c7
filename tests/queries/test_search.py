"""The search box, bills' addresses, and the commands that stand on them."""

import pytest
from lxml import html

from hopper.queries.searching.numbers import bill_names, law_named
from tests import reuse_sample
from tests.builders import INTRODUCED, PASSED, billstatus, person, roster, write
from tests.reading import REPORTED, client_of, words

LAW = (INTRODUCED, PASSED, ("2025-07-04", "Became Public Law No: 119-8.", "36000"))
LATER = (INTRODUCED, ("2025-12-01", "Referred to the House Committee on Examples.", "H11100"))
SIGNED = ("2025-08-01", "Became Public Law No: 119-9.", "36000")
TITLES = """<titles>
<item><titleType>Short Titles as Enacted for portions of this bill</titleType><title>WAFERS Act of 2025</title></item>
<item><titleType>Official Title as Introduced</titleType><title>To mend the courthouse roof.</title></item>
</titles>"""
FEDERAL = {
    1: {"title": "Lantern Safety Act of 2025", "actions": LAW},
    2: {"title": "Lantern Safety Act", "actions": LATER},
    3: {"title": "Repealing the Lantern Safety Act", "actions": LATER},
    4: {"title": "Deep Fake Notice Act", "actions": (INTRODUCED, REPORTED, PASSED)},
    5: {"title": "Ban on Deepfakes", "summary": "Forbids false <b>lanterns</b> at sea. " * 20},
    6: {"title": "Boards Act", "summary": "Makes a board to oversee Medicaid."},
    7: {"title": "H-1B Notice Act"},
    8: {"title": "Court Repairs Act", "actions": (INTRODUCED, PASSED, SIGNED), "extra": TITLES},
    9: {"title": "Wafers Act", "actions": LATER},
}
STATES = {
    ("tx", "SB 2"): {"session": "891", "title": "Relating to floods"},
    ("tx", "SB 02"): {"session": "892", "title": "Relating to sirens", "day": "2025-08-15"},
    ("tx", "HB 1001"): {"session": "892"},
    ("co", "HB 1001"): {"session": "2025A"},
    ("co", "SB 2"): {"session": "2025A", "day": "2025-01-08"},
}


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    hopper = new_module_hopper()
    senator = person(3, type="sen", state="TX", party="Democrat") | {"name": {"first": "Ada", "last": "Quillfeather"}}
    files = {f"{number}.xml": billstatus(number, **given) for number, given in FEDERAL.items()}
    folder = write(hopper.home / "in", files | {"roster.json": roster([1, person(2, party="Republican"), senator])})
    states = {name: reuse_sample.bill("", **{"day": "2025-07-21"} | given) for name, given in STATES.items()}
    hopper.load(reuse_sample.write_exports(folder, states))
    return hopper


@pytest.fixture(scope="module")
def client(loaded):
    with client_of(loaded) as client:
        yield client


def found(client, route="search", **asked):
    items = client.get(f"/api/{route}", params=asked).raise_for_status().json()["items"]
    return [bill["path"].removeprefix("/bills/").removeprefix("us/119/").rstrip("/") for bill in items]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Texas SB 2", ["Texas SB 2"]),
        ("sb 2 in west virginia", ["west virginia SB 2"]),
        ("2025 ky HB 4", ["ky 2025 HB 4"]),
        ("HB 4 2025RS, KY", ["KY 2025RS HB 4"]),
        ("HB 4 in", ["in HB 4"]),
        ("H.R. 3076 of the 117th Congress", ["Congress 117th HR 3076"]),
        ("Texas 2nd Called Session Senate Bill 2", ["Texas 2nd Called Session SB 2"]),
        ("CA SB 53 or SB 79", ["CA SB 53", "CA SB 79"]),
        ("SB 53, SB 79, California", ["California SB 53", "California SB 79"]),
        ("TX SB 2 or KY HB 4", ["TX SB 2", "KY HB 4"]),
        ("SB 2 vouchers", []),
        ("rent or SB 2", []),
    ],
)
def test_a_number_is_read_with_its_state_and_session_in_any_order(typed, expected):
    assert list(map(str, bill_names(typed))) == expected


def test_a_chapter_is_a_law_only_in_a_state():
    assert law_named("Chapter 11", False) is None
    assert law_named("Chapter 90, Statutes of 2025, California", False)[1:] == ("California", 2025)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Texas SB 2", ["tx/892/sb2", "tx/891/sb2"]),
        ("Senate Bill 2", ["tx/892/sb2", "tx/891/sb2", "co/2025a/sb2"]),
        ("SB 2 891", ["tx/891/sb2"]),
        ("89th SB 2 1st Called Session", ["tx/891/sb2"]),
        ("Texas SB 2 2019", []),
        ("Texas SB 2 floods", ["tx/891/sb2"]),
        ("HB25-1001", ["co/2025a/hb1001"]),
        ("HR 4 119th", ["hr4"]),
        ("Public Law 119-8", ["hr1"]),
        ("P.L. 119–8", ["hr1"]),
        ("Public Law 19-8", []),
        ("Private Law 119-8", []),
        ("H-1B", ["hr7"]),
        ("Lantern Safety Act", ["hr1", "hr2", "hr3"]),
        ("the lantern safety act of 2025", ["hr1"]),
        ("Repealing Lantern Safety Act", ["hr3"]),
        ("lanterns", ["hr1", "hr2", "hr3", "hr5"]),
        ("deepfake", ["hr4", "hr5"]),
        ("deep fake", ["hr4", "hr5"]),
        ('"deep fake"', ["hr4"]),
        ("Lantren Safety Act", ["hr1", "hr2", "hr3"]),
        ("medicaod", ["hr6"]),
        ("Wafers Act", ["hr8", "hr9"]),
        ("mend the courthouse roof", ["hr8"]),
        ("walrus", []),
        ("a' & ! | (\\", []),
    ],
)
def test_what_people_type_is_found_and_ranked(client, typed, expected):
    assert found(client, q=typed) == expected


def test_a_mended_typo_is_owned_up_to_and_paged(client):
    first = client.get("/api/search", params={"q": "Lantren Saftey", "limit": 1}).json()
    assert first["corrected"] == "Lantern Safety"
    assert found(client, q="Lantren Saftey", cursor=first["next_cursor"]) == ["hr2", "hr3"]
    assert found(client, "bills", q="Lantren") == []
    assert "These match “ Lantern ”" in words(client, "/search/?q=Lantren")
    assert "Ada Quillfeather" in words(client, "/search/?q=quilfeather")


def test_a_word_that_another_state_has_is_no_typo(client):
    assert client.get("/api/search", params={"q": "floods", "state": "co"}).json()["corrected"] is None


def test_each_result_shows_its_session_and_the_words_that_matched(client):
    page = html.fromstring(client.get("/search/?q=lanterns+at+sea").text)
    [item] = page.xpath("//*[@id='bills']//li")
    assert set(item.xpath(".//mark/text()")) == {"lanterns", "sea"}
    assert "In its summary: Forbids false lanterns" in item.text_content() and "119th Congress" in item.text_content()
    assert html.fromstring(client.get("/search/?q=deepfake").text).xpath("//mark/text()") == [
        "Deep",
        "Fake",
        "Deepfakes",
    ]


def test_a_match_in_another_title_shows_that_title(client):
    assert "Also titled: WAFERS Act of 2025" in words(client, "/search/?q=wafers+act")


def test_a_committee_is_found_by_its_name_chamber_and_state(client, loaded):
    insert = "INSERT INTO committees (id, jurisdiction, code, name, chamber) VALUES (%s, %s, %s, %s, %s)"
    for id_, name, chamber in (
        ("tx-1", "Finance", "upper"),
        ("tx-2", "Finance", "lower"),
        ("co-1", "Finance and Trade", "upper"),
    ):
        loaded.db.execute(insert, [id_, *id_.split("-"), name, chamber])

    def named(typed):
        links = html.fromstring(client.get("/search/", params={"q": typed}).text).xpath("//*[@id='committees']//@href")
        return [link.split("/")[2] for link in links]

    assert named("Texas Senate Finance") == ["tx-1"]
    assert named("finance") == ["tx-1", "tx-2"]
    assert named("Senate Committee on Finance") == ["tx-1", "co-1"]
    assert "Finance    House  TX     tx-2" in loaded("search", "house finance").out


def test_a_topics_related_words_count_in_a_summary(client):
    assert found(client, "bills", topic="health") == ["hr6"]


def test_a_session_is_chosen_by_its_year_or_title(client):
    assert len(found(client, "bills", session="2026")) == len(FEDERAL)
    assert sorted(found(client, "bills", session="2025", state="tx")) == ["tx/891/sb2", "tx/892/hb1001", "tx/892/sb2"]
    assert found(client, "bills", session="89th Legislature, 1st Called Session") == ["tx/891/sb2"]


def test_an_address_can_be_guessed_but_no_bill_is(client):
    for address in ("us/119/hr1", "US/119th/H.R.1", "us/2026/hr-1", "congress/119/HR 1"):
        assert client.get(f"/api/bills/{address}").json()["path"] == "/bills/us/119/hr1/"
    assert "Relating to sirens" in words(client, "/bills/tx/892/sb2/")
    assert client.get("/api/bills/co/2025/hb25-1001").json()["session_title"] == "2025 Regular Session"
    either = client.get("/api/bills/tx/2025/sb2")
    assert either.status_code == 400 and "tx/891/sb2 (89th Legislature, 1st Called Session)" in either.json()["detail"]
    assert all(title in words(client, "/bills/tx/2025/sb2/") for title in ("floods", "sirens"))
    for address in ("us/119/hr99", "zz/119/hr1", "us/1999/hr1", "us/119/%20", "us/%20/hr1"):
        assert client.get(f"/api/bills/{address}").status_code == client.get(f"/bills/{address}/").status_code == 404


def test_what_moved_counts_and_keeps_its_form(client):
    asked = "/moved/?since=2025-05-01&until=2025-06-30&milestone=REPORTED&milestone=PASSED"
    shown = words(client, asked)
    assert "3 bills" in shown and "Out of committee, May 1, 2025 → Passed House, Jun 10, 2025" in shown
    for since in ("2025-12-01", "soon"):
        reply = client.get(f"{asked.replace('2025-05-01', since)}&topic=boats")
        page = html.fromstring(reply.text)
        assert reply.status_code == 400 and page.xpath("string(//*[@role='alert'])").startswith("since: ")
        assert page.xpath("//input[@checked or @name='topic']/@value") == ["boats", "REPORTED", "PASSED"]


def test_legislators_are_filtered_and_a_state_lists_its_members_of_congress(client):
    def listed(path):
        return html.fromstring(client.get(path).text).xpath("//main//a[contains(@href, '/legislators/')]/text()")

    assert listed("/congress/legislators/?chamber=lower&party=Republican&district=") == ["Sample Member2"]
    assert listed("/congress/legislators/?district=01&represents=CA") == ["Sample Member1"]
    assert listed("/congress/legislators/?chamber=upper") == ["Ada Quillfeather"]
    assert listed("/states/ca/") == ["Sample Member1", "Sample Member2"]
    assert [who["state"] for who in client.get("/api/legislators?represents=tx,gu").json()["items"]] == ["TX"]


def test_the_commands(loaded):
    result = loaded("search", "lantren", "safety", "--limit", "1")
    assert "US HR 1: Lantern Safety Act of 2025\n  119th Congress · Enacted · Public Law 119-8" in result.out
    assert "for 'lantern safety'" in result.err and "raise --limit" in result.err
    assert loaded("search", "quillfeather", "--json").json["legislators"][0]["display_name"] == "Ada Quillfeather"
    shown = loaded("bill", "HR", "1").out
    assert "Public Law 119-8, Jul 4, 2025" in shown and "Sample Member1 (Independent)" in shown
    for name in ("Public Law 119-8", "us/119/hr1", "https://news.example/bills/us/119/hr1/"):
        assert loaded("bill", name, "--json").json["identifier"] == "HR 1"
    assert "tx/892/sb2" in loaded("bill", "Texas SB 2", expect=2).err
    assert "hopper search" in loaded("bill", "lanterns", expect=2).err
    assert "No bill" in loaded("bill", "HR 99", expect=1).err


def test_a_states_name_among_the_words_finds_its_bills(client):
    for typed in ("Texas floods", "floods in texas", "Texas's floods", "floods, Texas"):
        assert found(client, q=typed) == found(client, "bills", q=typed) == ["tx/891/sb2"], typed
    assert found(client, q="Colorado floods") == found(client, q="Texas") == found(client, q="in Texas") == []
