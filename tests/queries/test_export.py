import csv
import io
import json
from datetime import date

import pyarrow.parquet as pq
import pytest
from sqlalchemy import Text

from hopper.db.tables.declaring import METADATA, Section, bill, exportable
from hopper.queries.tabular import write_csv
from tests.reading import FORMULA, id_of, load, numbers


@pytest.fixture(scope="module")
def loaded(new_module_hopper):
    return load(new_module_hopper())


def test_the_formats_hold_the_same_visible_bills(loaded, tmp_path):
    for name in ("b.csv", "b.jsonl", "b.parquet"):
        loaded("export", "entities_bills", "--out", tmp_path / name)
    sheet = list(csv.DictReader(io.StringIO((tmp_path / "b.csv").read_text("utf-8"))))
    lines = [json.loads(line) for line in (tmp_path / "b.jsonl").read_text("utf-8").splitlines()]
    table = pq.read_table(tmp_path / "b.parquet").to_pylist()
    assert numbers(sheet) == numbers(lines) == numbers(table) == [1, 2, 3, 4, 6, 7]
    assert (sheet[3]["title"], lines[3]["title"], table[3]["title"]) == (f"'{FORMULA}", FORMULA, FORMULA)
    assert table[0]["last_action_date"] == date(2025, 9, 1)
    assert json.loads(table[0]["part_sources"]) == lines[0]["part_sources"] == json.loads(sheet[0]["part_sources"])


def test_every_table_can_be_written_for_a_state(loaded, tmp_path):
    for table in exportable():
        loaded("export", table, "--state", "us", "--out", tmp_path / f"{table}.parquet")
    counts = {table: pq.read_metadata(tmp_path / f"{table}.parquet").num_rows for table in exportable()}
    assert (counts["people"], counts["offices"], counts["bill_subjects"], counts["votes"]) == (3, 2, 6, 0)


def test_filters_reach_a_bills_parts(loaded):
    flags = ("--format", "jsonl", "--topic", "housing", "--status", "passed,expired")
    lines = loaded("export", "bill_sponsorships", *flags).out.splitlines()
    assert [json.loads(line)["role"] for line in lines] == ["primary", "cosponsor"]
    assert "--state" in loaded("export", "people", "--topic", "housing", expect=2).err


def test_a_row_without_a_bill_answers_to_its_state_and_session(loaded, request):
    table = Section("Tests").table("motions", order="name", owner="bill_id")(
        name=Text, jurisdiction=Text, session=Text, bill_id=bill()
    )
    request.addfinalizer(lambda: METADATA.remove(table))
    loaded.db.execute(
        f"""CREATE TABLE motions (name, jurisdiction, session, bill_id) AS VALUES
        ('bill', 'us', '119', {id_of(loaded, 1)}), ('hidden', 'us', '119', {id_of(loaded, 5)}),
        ('none', 'us', '119', NULL), ('old', 'us', '118', NULL), ('state', 'ny', '119', NULL)"""
    )
    for flags, names in {
        "": "bill none old state",
        "--state US": "bill none old",
        "--state US --session 119": "bill none",
        "--session 119 --topic housing": "bill",
    }.items():
        lines = loaded("export", "motions", *flags.split()).out.split()[1:]
        assert [line.split(",")[0] for line in lines] == names.split(), flags


@pytest.mark.parametrize("table", ["raw_ingest", "scrape_failures", "pg_shadow", "people; SELECT 1"])
def test_only_public_tables_leave(loaded, table):
    assert "cannot be exported" in loaded("export", table, expect=2).err


def test_no_text_is_a_formula_and_numbers_stay_numbers():
    out = io.StringIO()
    write_csv(out, "abcdef", [["+1", " =1", "@a", "\tx", -40, "a-b"]])
    assert out.getvalue().splitlines()[1] == "'+1,' =1,'@a,'\tx,-40,a-b"
