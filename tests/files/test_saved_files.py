"""Files that have been through a spreadsheet, a data frame or an editor. All fixtures are constructed."""

import csv
import io
import json
import re
from importlib.resources import files

import pytest
import yaml

from hopper.analysis.scoring.rubric import load_rubric
from hopper.core.errors import BadInput, UsageError
from hopper.core.settings import load_settings
from hopper.files.decoding import read_json, read_yaml
from hopper.files.documents import Document
from hopper.files.unpacking import list_files
from hopper.ingest.recognition import recognise
from hopper.sourcekit.formats import Broken, Raw
from hopper.sourcekit.registry import load_registry
from hopper.sources.catalog import BUILT_IN
from hopper.sources.fec import bulk_rows
from hopper.sources.legacy.column_map import load_map
from hopper.sources.legacy.exports import Exports
from tests import builders, people_files
from tests.fakes import fec, openstates
from tests.sources.legiscan.test_legiscan_files import alabama
from tests.sources.test_old_database import MAP, exports

BLANKS = ("NaN", "n/a", "NA", "#N/A", "NULL", "unknown", "Unknown", "-")


@pytest.fixture
def records(tmp_path_factory):
    """What these files parse to. A record that would be quarantined fails the test."""

    def read(given):
        found = []
        for document in list_files(builders.write(tmp_path_factory.mktemp("saved"), given)):
            source, format_ = recognise(document, BUILT_IN.values()) or (None, None)
            for piece in format_.split(document) if format_ else ():
                assert not isinstance(piece, Broken), piece.error
                if isinstance(piece, Raw):
                    found.append(source.shapes[piece.shape].record(piece.payload))
        assert found
        return found

    return read


def with_cell(tables, ending, column, value, rows=slice(1)):
    [name] = (name for name in tables if name.endswith(ending))
    content = list(csv.DictReader(io.StringIO(tables[name].decode(), newline="")))
    for row in content[rows]:
        row[column] = value(row[column]) if callable(value) else value
    return tables | {name: people_files.csv_text(content).encode()}


def congress_csv(**cells):
    row = {"last_name": "Null", "first_name": "Nan", "type": "rep", "state": "CA", "bioguide_id": "X000001"}
    return {"roster.csv": people_files.csv_text([row | cells]).encode()}


def congress_json(cell):
    return {"roster.json": builders.roster([builders.person(1, district=cell) | {"bio": {"birthday": cell}}])}


def state_csv(**cells):
    return {"al.csv": people_files.csv_text([people_files.csv_row(1, **cells)]).encode()}


def state_yaml(cell):
    ids = [{"scheme": "bioguide", "identifier": cell}]
    person = people_files.person(1, None, people_files.role(1) | {"start_date": cell}, other_identifiers=ids)
    return {"person.yml": yaml.safe_dump(person | {"birth_date": cell}).encode()}


def legiscan_csv(cell):
    tables = with_cell(alabama().csv_files(), "people.csv", "votesmart_id", cell)
    return with_cell(with_cell(tables, "bills.csv", "status_date", cell), "rollcalls.csv", "absent", cell)


def legiscan_json(cell):
    said = json.dumps(cell).encode()
    return {
        name: re.sub(rb'("(?:nv|party_id|committee_id|votesmart_id)": ?)"?\d+"?', rb"\g<1>" + said, body)
        for name, body in alabama().json_files().items()
    }


EXPORT = openstates.csv_files(openstates.session_of_bills())
WITH_OPTIONAL_CELL = {
    "Congress as CSV": lambda cell: congress_csv(birthday=cell, cspan_id=cell, district=cell),
    "Congress as JSON": congress_json,
    "a state as CSV": lambda cell: state_csv(birth_date=cell),
    "a state as YAML": state_yaml,
    "LegiScan as CSV": legiscan_csv,
    "LegiScan as JSON": legiscan_json,
    "an Open States export": lambda cell: with_cell(EXPORT, "_actions.csv", "date", cell),
    "BILLSTATUS": lambda cell: {"1.xml": builders.billstatus().replace(b"2025-02-03</i", f"{cell}</i".encode())},
}


@pytest.mark.parametrize("format_", WITH_OPTIONAL_CELL)
def test_a_word_for_unknown_is_an_empty_cell(records, format_):
    saved = WITH_OPTIONAL_CELL[format_]
    empty = records(saved(""))
    for blank in BLANKS:
        assert records(saved(blank)) == empty, blank


def test_what_r_writes_for_nothing_is_no_name_but_nan_is_one(records):
    [member] = records(congress_csv(nickname="NA", full_name="NA", party="NA"))
    assert (member.name, member.other_names, member.party) == ("Nan Null", (), None)


def test_an_old_databases_blanks_are_empty_unless_the_map_translates_them(tmp_path):
    people = "slug,Display Name,state,office,district,bioguide,ideology\n"
    people += "".join(f"p{n},Ada Quill,NY,N/A,12,{blank},{blank}\n" for n, blank in enumerate(BLANKS))
    map_ = MAP.replace("chamber: office", "chamber: {column: office, values: {n/a: upper}}")
    column_map, given = load_map(exports(tmp_path, map_, people))
    pieces = Exports(column_map, given).format_of("people").split(given["people"])
    read = [(piece.chamber, piece.payload["person"]["keys"], piece.payload["scores"]) for piece in pieces]
    assert read == [("upper", [f"legacy:p{n}"], {}) for n in range(len(BLANKS))]


def test_numbers_are_read_as_they_were_meant():
    saved = json.dumps({"id": 12.0, "share": 0.5, "votes": float("nan"), "title": 'The "NaN" Act, Infinity'})
    read = read_json(Document.of("", saved.encode()))
    assert repr(read) == repr({"id": 12, "share": 0.5, "votes": None, "title": 'The "NaN" Act, Infinity'})
    read = read_yaml(Document.of("", b"[010, 12.0, -3, 0, 1_000, .5, .nan, 1:30]"))
    assert repr(read) == repr(["010", 12, -3, 0, 1000, 0.5, None, "1:30"])


def test_a_district_saved_as_a_fraction_is_the_same_seat(records):
    assert (
        records(state_csv(current_district="1.0"))
        == records(state_csv(current_district="1E+00"))
        == records(state_csv())
    )


def test_an_exports_keywords_may_be_in_any_case(records):
    shouted = with_cell(EXPORT, "rs_votes.csv", "result", str.upper, slice(None))
    shouted = with_cell(shouted, "_related_bills.csv", "relation_type", str.title, slice(None))
    assert records(with_cell(shouted, "_organizations.csv", "classification", str.title, slice(None))) == records(
        EXPORT
    )


def test_a_missing_place_moves_no_action_and_makes_no_lead_sponsor(records):
    with pytest.raises(BadInput, match="has no `order`"):
        records(with_cell(EXPORT, "_actions.csv", "order", ""))
    tables = alabama().csv_files()
    lead = records(tables)[0].sponsors[0]
    assert records(with_cell(tables, "sponsors.csv", "position", "", slice(2, 3)))[0].sponsors[0] == lead


def test_an_fec_file_that_a_data_frame_saved_keeps_its_dates_and_nicknames():
    def day(cell):
        cells = fec.pas2(1, 100).split("|")
        cells[13] = cell
        return bulk_rows.contribution(cells)[1]

    assert {day(cell) for cell in ("01052026", "1052026", "1052026.0", "1/5/2026")} == {"2026-01-05"}
    assert bulk_rows.master([fec.PAC, '"QUILL, ADA ""PEN"""', '"PEN" PAC'])[1:] == ('QUILL, ADA "PEN"', '"PEN" PAC')


def test_a_quoted_number_in_the_registry_is_a_number(tmp_path, monkeypatch):
    def entry(text):
        monkeypatch.setenv("HOPPER_SOURCES", str(builders.write(tmp_path / "sources.yaml", text.encode())))
        return load_registry(load_settings())["openstates"]

    read = entry('openstates: {priority: "7", rate_limit_rps: "0.5", services: {api: {quotas: {day: "250"}}}}')
    assert (read.priority, read.rate_limit_rps, read.services["api"].quotas["day"]) == (7, 0.5, 250)
    with pytest.raises(UsageError, match=r"line 2, openstates\.priority: expected `int`"):
        entry("openstates:\n  priority: soon")
    with pytest.raises(UsageError, match="line 2 has a tab where"):
        entry("openstates:\n\tpriority: 7")
    with pytest.raises(UsageError, match="line 2 has a no-break space where"):
        entry("openstates:\n  priority:\xa07\n  js_required: false")


def test_a_rubric_that_gives_a_key_twice_is_refused(tmp_path, monkeypatch):
    twice = files("hopper.analysis.scoring").joinpath("rubric.yaml").read_bytes() + b"quotes_needed: 0\n"
    monkeypatch.setenv("PRISM_SCORE_RUBRIC", str(builders.write(tmp_path / "rubric.yaml", twice)))
    with pytest.raises(UsageError, match="`quotes_needed` a second time"):
        load_rubric(load_settings())
