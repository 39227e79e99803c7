import csv
import io
import json
from datetime import date

import pyarrow.parquet as pq
import pytest

from hopper.queries.export import exportable
from hopper.queries.tabular import write_csv
from tests.reading import FORMULA, load, numbers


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


@pytest.mark.parametrize("table", ["raw_ingest", "scrape_failures", "pg_shadow", "people; SELECT 1"])
def test_only_public_tables_leave(loaded, table):
    assert "cannot be exported" in loaded("export", table, expect=2).err


def test_no_text_is_a_formula_and_numbers_stay_numbers():
    out = io.StringIO()
    write_csv(out, "abcdef", [["+1", " =1", "@a", "\tx", -40, "a-b"]])
    assert out.getvalue().splitlines()[1] == "'+1,' =1,'@a,'\tx,-40,a-b"
