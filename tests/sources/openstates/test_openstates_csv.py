"""CSV exports as people unpack, trim and save them."""

import csv
import io
import re
from datetime import date

import pytest

from hopper.core.errors import BadInput
from hopper.files.spreadsheets import read_whole
from tests.fakes import openstates as fake
from tests.fakes.openstates import Bill, write_files

PREFIX = "AL/2026rs/AL_2026rs_"


@pytest.fixture(scope="module")
def export():
    return fake.csv_files(fake.session_of_bills())


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    return fake.write_people(tmp_path_factory.mktemp("people"))


@pytest.fixture(scope="module")
def clean(export, people, new_module_hopper, tmp_path_factory):
    hopper = new_module_hopper()
    hopper.load(people, write_files(tmp_path_factory.mktemp("clean"), export))
    return hopper.content()


def resaved(export, delimiter=",", encoding="utf-8", dates="%Y-%m-%d", heading=str, above=(), blank_rows=False):
    def cell(text):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).strftime(dates)
        return text.upper() if text in ("True", "False") else text

    def table(body):
        header, *rows = csv.reader(io.StringIO(body.decode(), newline=""))
        writer = csv.writer(text := io.StringIO(), delimiter=delimiter)
        writer.writerows([*above, map(heading, header)])
        for row in rows:
            writer.writerows([map(cell, row), *([[""] * len(row), []] if blank_rows else [])])
        return text.getvalue().encode(encoding)

    return {name: table(body) if name.endswith(".csv") else body for name, body in export.items()}


@pytest.mark.parametrize(
    "how",
    [
        {"encoding": "utf-8-sig", "dates": "%m/%d/%Y", "blank_rows": True, "heading": str.upper},
        {"encoding": "cp1252", "delimiter": ";", "dates": "%d.%m.%Y", "above": [["Alabama 2026"], []]},
        {
            "encoding": "utf-16",
            "delimiter": "\t",
            "dates": "%d-%b-%y",
            "heading": lambda h: h.replace("_", " ").title(),
        },
    ],
    ids=["american", "european", "unicode text"],
)
def test_a_spreadsheets_copy_gives_the_same_result(hopper, export, people, clean, tmp_path, how):
    hopper.load(people, write_files(tmp_path, resaved(export, **how)))
    assert hopper.content() == clean


def test_whole_numbers_in_a_spreadsheets_spellings():
    assert [read_whole(cell) for cell in ("12", "12.0", "12,00", "1.2E+01")] == [12] * 4
    for cell in ("1,000", "1.5", "NaN"):
        with pytest.raises(BadInput, match="not a whole number"):
            read_whole(cell)


def test_every_file_is_accounted_for(hopper, export, tmp_path):
    result = hopper("import", write_files(tmp_path, export), "--json")
    assert result.counts("file") == {"skipped": len(export) - 1}
    assert result.json[0]["warnings"] == []


def test_dates_that_could_be_read_two_ways_are_not_guessed(hopper, tmp_path):
    export = fake.csv_files([Bill("HB 1", actions=[("2026-02-03", "Introduced", "lower", [])])])
    result = hopper("import", write_files(tmp_path, resaved(export, dates="%d/%m/%Y")), expect=1)
    assert "'03/02/2026' could be day first or month first" in " ".join((result.out + result.err).split())
    assert hopper.count("bill_staging") == 0


def changed(export, table, change):
    return export | {f"{PREFIX}{table}.csv": change(export[f"{PREFIX}{table}.csv"])}


def renamed(export, table, name):
    return {name if old == f"{PREFIX}{table}.csv" else old: body for old, body in export.items()}


@pytest.mark.parametrize(
    ("spoil", "said", "staged"),
    [
        (lambda e: renamed(e, "bills", ".hidden"), "AL_2026rs_bills.csv is not beside it", 0),
        (lambda e: renamed(e, "bill_sponsorships", "sponsors.csv"), "found only under its own name", 3),
        (lambda e: changed(e, "bill_actions", lambda b: b.rpartition(b",")[0]), "bill_actions.csv, the CSV is cut", 0),
        (lambda e: changed(e, "bill_sponsorships", lambda b: b.replace(b"False", b"Nein")), "'Nein' is neither", 2),
        (lambda e: changed(e, "bills", lambda b: re.sub(rb".*SB 2.*\n", b"", b)), "which is not in the export", 2),
        (lambda e: changed(e, "bills", lambda b: b.replace(b"2026rs", b"2.02E+04")), "save that column as text", 0),
        (lambda e: changed(e, "bills", lambda b: b.replace(b"id,", b"key,", 1)), "no header row has the columns", 0),
    ],
    ids=["no bills table", "renamed table", "cut off", "bad cell", "orphan rows", "session as a number", "no id"],
)
def test_what_cannot_be_read_is_named(hopper, export, tmp_path, spoil, said, staged):
    result = hopper("import", write_files(tmp_path, spoil(export)), "--json", expect=1)
    assert said in result.out
    assert hopper.count("bill_staging") == staged


def test_a_bills_table_alone_erases_nothing(hopper, export, people, clean, tmp_path):
    hopper.load(people, write_files(tmp_path / "whole", export))
    hopper.load(write_files(tmp_path / "alone", {"mine.csv": export[f"{PREFIX}bills.csv"]}))
    assert hopper.count("bill_staging") == 6
    assert hopper.content()["bill_actions"] == clean["bill_actions"]


def test_two_sessions_in_one_folder_keep_to_their_own_tables(hopper, export, tmp_path):
    both = export | fake.csv_files([Bill("HB 1", session="2025rs")])
    result = hopper(
        "import", write_files(tmp_path, {name.split("/")[-1]: body for name, body in both.items()}), "--json"
    )
    assert (result.counts("bill"), result.counts("roll_call")) == ({"inserted": 4}, {"inserted": 3})


def test_a_change_in_one_table_is_seen_though_the_bills_table_is_the_same(hopper, export, tmp_path):
    hopper("import", write_files(tmp_path, export))
    newer = changed(export, "bill_actions", lambda body: body.replace(b"Sent to", b"Carried to"))
    newer["README"] = export["README"].replace(b"2026-03-01", b"2026-03-02")
    assert hopper("import", write_files(tmp_path, newer), "--json").counts("bill") == {"updated": 1, "unchanged": 2}


def test_a_vote_on_no_bill_belongs_to_the_exports_session(hopper, export, tmp_path):
    election = b"ocd-vote/1,,Elect the Speaker,[],2026-01-13,pass,ocd-organization/lower,\r\n"
    result = hopper("import", write_files(tmp_path, changed(export, "votes", lambda body: body + election)), "--json")
    assert result.counts("roll_call") == {"inserted": 4}
    staged = "SELECT jurisdiction, session FROM roll_call_staging WHERE identifier = 'no bill 2026-01-13'"
    assert hopper.one(staged) == ("al", "2026rs")
