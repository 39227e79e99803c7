"""One session by each of Open States' five routes, and by all of them together."""

import json
import re
from datetime import date, timedelta

import pytest

from hopper.sources.openstates.fields import day_of
from hopper.sources.openstates.scraper_output import BILL
from tests import people_files
from tests.fakes import openstates as fake
from tests.fakes.openstates import START, Bill, write_files, zipped

ROUTES = ("api", "csv", "json", "dump", "scraper")
PARTS = ("abstracts", "actions", "sponsorships", "related_bills", "versions", "votes")


def saved(path, value):
    path.write_text(json.dumps(value))
    return path


def write_routes(folder, bills, scratch, at=START):
    (folder / "csv.zip").write_bytes(zipped(fake.csv_files(bills, at)))
    (folder / "json.zip").write_bytes(zipped(fake.json_files(bills, at)))
    return {
        "api": saved(folder / "page.json", {"results": [fake.api_bill(bill, PARTS) for bill in bills]}),
        "csv": folder / "csv.zip",
        "json": folder / "json.zip",
        "dump": fake.write_dump(folder / "public.pgdump", bills, scratch),
        "scraper": write_files(folder / "_data", fake.scraper_files(bills, at)),
    }


@pytest.fixture(scope="module")
def bills():
    return fake.session_of_bills()


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    return fake.write_people(tmp_path_factory.mktemp("people"))


@pytest.fixture(scope="module")
def files(bills, tmp_path_factory, new_module_hopper):
    return write_routes(tmp_path_factory.mktemp("routes"), bills, new_module_hopper())


@pytest.fixture(scope="module")
def by_route(files, people, new_module_hopper):
    hoppers = {route: new_module_hopper() for route in ROUTES}
    for route, hopper in hoppers.items():
        hopper.load(people, files[route])
    return hoppers


def shared_content(hopper):
    """What every route carries."""
    content = hopper.content()
    return {
        "bills": hopper.rows(
            "SELECT to_jsonb(b) - 'id' - 'session_id' - 'openstates_bill_id' - 'part_sources' "
            "FROM entities_bills b ORDER BY identifier"
        ),
        **{name: content[name] for name in ("bill_actions", "bill_subjects", "roll_calls", "votes")},
        # Some routes promise no order among cosponsors.
        "sponsors": sorted(re.sub(r'"position": (?!1,)\d+', "", row) for row in content["bill_sponsorships"]),
    }


def test_a_bill_arrives_whole(by_route, bills):
    hopper = by_route["dump"]
    assert hopper.rows("SELECT identifier, measure, chamber, status FROM entities_bills ORDER BY 1") == [
        ("HB 1", "bill", "lower", "ENACTED"),
        ("HJR 30", "joint resolution", "lower", "INTRODUCED"),
        ("SB 2", "bill", "upper", "INTRODUCED"),
    ]
    assert hopper.one(
        "SELECT title, source_summary, introduced_date, url FROM entities_bills WHERE identifier = 'HB 1'"
    ) == (bills[0].title, bills[0].abstract, date(2026, 1, 13), "https://openstates.org/al/bills/2026rs/HB1/")
    assert hopper.column("SELECT subject FROM bill_subjects ORDER BY position") == sorted(bills[0].subjects)
    assert hopper.rows("SELECT name, role, legislator_id IS NOT NULL FROM bill_sponsorships ORDER BY 1") == [
        ("Nobody", "cosponsor", False),
        ("Peña", "cosponsor", True),
        ("Quill", "primary", True),
        ("Thorn", "primary", True),
    ]
    assert hopper.rows("SELECT chamber, yes_count, no_count, passed FROM roll_calls ORDER BY 1, 2") == [
        ("lower", 1, 1, False),
        ("lower", 2, 0, True),
        ("upper", 1, 0, True),
    ]
    assert hopper.count("votes WHERE legislator_id IS NOT NULL") == 5


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_gives_the_same_bills(by_route, bills, route):
    hopper = by_route[route]
    assert shared_content(hopper) == shared_content(by_route["dump"])
    texts = [("Introduced", bills[0].link, bills[0].text)] if route in ("json", "dump") else []
    assert hopper.rows("SELECT version, url, raw_json ->> 'raw_text' FROM bill_texts, text_staging") == texts
    assert hopper.column("SELECT identifier FROM bill_relations") == ([] if route == "json" else ["SB 2"])
    key = hopper.one("SELECT openstates_bill_id FROM entities_bills WHERE identifier = 'HB 1'")
    assert key == ("al/2026rs/HB 1" if route == "scraper" else bills[0].id)


@pytest.mark.slow
def test_all_routes_together_give_one_row_a_bill_in_any_order(new_hopper, files, people, by_route, bills):
    contents = []
    for order in (ROUTES, ROUTES[::-1]):
        hopper = new_hopper()
        for route in order:
            hopper.load(people, files[route])
        assert shared_content(hopper) == shared_content(by_route["dump"])
        assert set(hopper.column("SELECT openstates_bill_id FROM entities_bills")) == {bill.id for bill in bills}
        assert (hopper.count("bill_texts"), hopper.count("bill_relations")) == (1, 1)
        contents.append(hopper.content())
    assert contents[0] == contents[1]


def test_new_stamps_child_ids_and_list_orders_are_no_change(new_hopper, files, bills, tmp_path):
    hopper, later = new_hopper(), START + timedelta(days=1)
    hopper("import", *files.values())
    restamped = [Bill(**vars(bill) | {"updated_at": later}) for bill in bills]
    again = hopper("import", *write_routes(tmp_path, restamped, new_hopper(), later).values(), "--json")
    assert [again.counts(kind) for kind in ("bill", "roll_call", "text")] == [
        {"unchanged": 15},
        {"unchanged": 15},
        {"unchanged": 2},
    ]


@pytest.mark.parametrize("export", [fake.csv_files, fake.json_files])
def test_the_readme_dates_an_export(hopper, people, tmp_path, export):
    newer = write_files(tmp_path / "newer", export([Bill("HB 1", title="New")], START + timedelta(days=1)))
    hopper.load(people, newer, write_files(tmp_path / "older", export([Bill("HB 1", title="Old")])))
    assert hopper.one("SELECT title FROM entities_bills") == "New"


def test_a_reply_with_fewer_includes_erases_nothing(hopper, files, people, bills, tmp_path):
    hopper.load(people, files["api"])
    retitled = Bill(**vars(bills[0]) | {"title": "Retitled", "updated_at": START + timedelta(days=1)})
    hopper.load(saved(tmp_path / "one-bill.json", fake.api_bill(retitled, ["abstracts"])))
    assert hopper.one("SELECT title, status FROM entities_bills WHERE identifier = 'HB 1'") == ("Retitled", "ENACTED")
    assert hopper.count("bill_sponsorships") == 4


def test_a_malformed_bill_spoils_no_other(hopper, tmp_path):
    results = [fake.api_bill(Bill(f"HB {number}"), PARTS) for number in range(1, 61)]
    del results[0]["session"]
    results[1]["actions"][0]["date"] = "soon"
    result = hopper("import", saved(tmp_path / "results.json", results), "--json")
    assert result.counts("bill") == {"inserted": 58, "quarantined": 2}
    assert "'session' is missing" in result.out
    assert "'soon' is not a date" in result.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_json_export_saved_by_an_editor(hopper, bills, tmp_path, encoding):
    [exported] = [body for name, body in fake.json_files(bills).items() if name.endswith(".json")]
    (path := tmp_path / "bills.json").write_text(json.dumps(json.loads(exported), ensure_ascii=False), encoding)
    assert hopper("import", path, "--json").counts("bill") == {"inserted": 3}


def test_a_json_export_that_is_cut_off_fails_and_keeps_what_came_before(hopper, bills, tmp_path):
    [exported] = [body for name, body in fake.json_files(bills).items() if name.endswith(".json")]
    (path := tmp_path / "bills.json").write_bytes(exported[:-50])
    result = hopper("import", path, "--json", expect=1)
    assert "broken or cut off" in result.out
    assert result.counts("bill") == {"inserted": 2}


def test_scraper_votes_find_their_state_in_a_folder_of_any_name(hopper, bills, tmp_path):
    flat = {name.removeprefix("al/"): body for name, body in fake.scraper_files(bills).items()}
    result = hopper("import", write_files(tmp_path / "in", flat), "--json")
    assert hopper.column("SELECT DISTINCT jurisdiction FROM roll_call_staging") == ["al"]
    assert result.counts("file") == {"skipped": 1}


def test_a_sponsors_wording_outranks_its_flag_and_a_pseudo_id_names_its_chamber(bills):
    scraped = json.loads(next(iter(fake.scraper_files(bills[1:2]).values())))
    scraped["sponsorships"][0] |= {"classification": "cosponsor", "person_id": '~{"chamber": "upper", "name": "T"}'}
    [sponsor] = BILL.record(scraped).sponsors
    assert (sponsor.role, sponsor.chamber, sponsor.key) == ("cosponsor", "upper", None)


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2026-03-11", date(2026, 3, 11)),
        ("2026-03-11T04:00:00+00:00", date(2026, 3, 11)),
        ("2026-03-11T00:00:00+00:00", date(2026, 3, 11)),
        ("2026-03-11T01:30:00+00:00", date(2026, 3, 10)),
        ("2026-03-11T06:49:48+00:00", date(2026, 3, 10)),
        ("2026-03-11T13:05:00+00:00", date(2026, 3, 11)),
        ("2026-03-11T23:30:00-05:00", date(2026, 3, 11)),
        ("2026-03", None),
        ("", None),
    ],
)
def test_a_date_is_the_legislatures_own_day(written, day):
    assert day_of(written) == day


def test_an_action_late_at_night_has_the_capitols_day(hopper, tmp_path):
    times = ("2026-03-07T06:49:48+00:00", "2026-03-07T07:10:00+00:00", "2026-03-09T04:00:00+00:00")
    bill = {"jurisdiction_name": "Utah", "legislative_session": "2026", "identifier": "HB 1", "title": "On teapots"}
    (file := tmp_path / "bills.json").write_text(
        json.dumps([bill | {"actions": [{"date": at, "description": "Read"} for at in times]}])
    )
    hopper.load(
        people_files.write_people(tmp_path / "people", people_files.person(1, None, people_files.role(1, state="ut"))),
        file,
    )
    assert hopper.column("SELECT extract(day FROM action_date) FROM bill_actions ORDER BY position") == [6, 7, 9]


@pytest.mark.corpus
def test_real_api_replies_and_a_real_json_export(hopper, corpus):
    folder = corpus / "openstates"
    texas = hopper("import", folder / "api" / "bills-tx-include-votes.json", "--json")
    assert texas.counts("bill") == {"inserted": 5}
    assert hopper.one("SELECT sum(jsonb_array_length(raw_json::jsonb -> 'votes')) FROM roll_call_staging") == 1_536
    new_york = hopper("import", folder / "api" / "bills-ny-search-results.json", "--json")
    assert new_york.counts("bill") == {"inserted": 54, "unchanged": 6}
    alabama = hopper("import", folder / "bulk-json", "--json")
    assert (alabama.counts("bill"), alabama.counts("text")) == ({"inserted": 1}, {"inserted": 1})
