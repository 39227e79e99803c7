"""A part, a kind and a source that the core has never heard of. Everything in their files is invented."""

import json
from typing import get_origin, get_type_hints
from unittest.mock import patch

import pytest
from sqlalchemy import Integer, Text

from hopper.core import registry_files
from hopper.core.settings import is_own, known_names, load_settings
from hopper.db.sync import Children
from hopper.db.tables.declaring import METADATA, Section, bill
from hopper.kinds.bills.parts import PARTS
from hopper.kinds.catalog import KINDS
from hopper.kinds.declarations import Changes, Kind, Part, from_all
from hopper.ops import deployments
from hopper.records import Bill, Record
from hopper.sourcekit.formats import Format, Raw, Shape
from hopper.sourcekit.steps import Source, Step
from hopper.sources.catalog import BUILT_IN, add_source
from hopper.web.console.coverage import Coverage
from hopper.web.console.panels import Board
from tests.builders import bills, roster, write

MIGRATION = """
    CREATE TABLE bill_slogans (bill_id bigint REFERENCES entities_bills, position integer, slogan text);
    CALL create_kind('petition', 'session');
    CREATE TABLE petitions (place text, jurisdiction text, bill_id bigint REFERENCES entities_bills, signers integer);
"""
ENTRY = """
gazette:
  type: bulk
  change_detection: hash
  credit: The Gazette
  services:
    site: {base_url: "http://127.0.0.1:9", key_setting: PRESS_PASS}
"""
GAZETTE = {
    "gazette": 119,
    "bills": [{"number": "HR 1", "title": "As the gazette has it", "slogans": ["Examples for all"]}],
    "petitions": [{"id": "a", "bill": "HR 1", "signers": 5}, {"id": "b", "bill": "", "signers": 7}],
}


class BillWithSlogans(Bill, frozen=True, kw_only=True):
    slogans: tuple[str, ...] = ()


class Petition(Record, frozen=True):
    KIND = "petition"

    signers: int


def write_petitions(writing, by_identifier):
    session, changes = writing.linker.session, Changes()
    rows = {
        f"{session} {identifier}": [
            (writing.jurisdiction, writing.bill_ids.get(identifier), s.record.signers) for s in its
        ]
        for identifier, its in by_identifier.items()
    }
    written = Children("petitions", ("place", "jurisdiction", "bill_id", "signers")).replace(writing.db, rows)
    changes.new = {s.id for number, its in by_identifier.items() for s in its if f"{session} {number}" in written}
    return changes


def split(document):
    issue = json.loads(document.read())
    place = {"jurisdiction": "us", "session": str(issue["gazette"])}
    for entry in issue["bills"]:
        yield Raw(shape="bill", payload=entry, identifier=entry["number"], **place)
    for entry in issue["petitions"]:
        yield Raw(shape="petition", payload=entry, identifier=entry["bill"], key=entry["id"], **place)


SHAPES = (
    Shape("bill", BillWithSlogans, lambda entry: BillWithSlogans(title=entry["title"], slogans=entry["slogans"])),
    Shape("petition", Petition, lambda entry: Petition(entry["signers"])),
)
FORMAT = Format("gazette", lambda document: document.head.startswith('{"gazette"'), split, SHAPES)
STEP = Step("issues", lambda context: iter(()), "bills", button=True)


@pytest.fixture
def extended(hopper, monkeypatch, tmp_path):
    section = Section("From outside")
    slogans = section.table("bill_slogans", order="position", owner="bill_id", is_promoted=True)(
        bill_id=bill(), position=Integer, slogan=Text
    )
    petitions = section.table("petitions", order="signers", is_promoted=True)(
        place=Text, jurisdiction=Text, bill_id=bill(), signers=Integer
    )
    PARTS.append(Part("slogans", slogans, lambda values, _: enumerate(values, 1), from_all))
    monkeypatch.setitem(KINDS, "petition", Kind(Petition, "session", write_petitions))
    source = Source("gazette", "The Gazette", (FORMAT,), (STEP,), ("us",))
    add_source(source, write(tmp_path / "registry.yaml", ENTRY.encode()))
    hopper.db.execute(MIGRATION)
    hopper.env["HOPPER_TODAY"] = "2027-06-01"
    yield hopper
    PARTS.pop()
    del BUILT_IN["gazette"], registry_files.OWN["gazette"]
    for table in (slogans, petitions):
        METADATA.remove(table)


def test_each_is_staged_promoted_traced_archived_and_exported(extended, tmp_path):
    files = {"roster.json": roster([1]), **bills([1]), "gazette.json": json.dumps(GAZETTE).encode()}
    assert extended.load(write(tmp_path / "in", files)).counts("petition") == {"inserted": 2}
    assert extended.one("SELECT title, part_sources ->> 'slogans' FROM entities_bills") == (
        "Example Act 1",
        "gazette/bill",
    )

    traced = extended("trace", "us/119/HR1", "--json").json["records"]
    assert {(record["source"], record["kind"]) for record in traced} >= {("gazette", "bill"), ("gazette", "petition")}
    assert extended("export", "bill_slogans", "--state", "US").out.split()[1] == "1,1,Examples"
    exported = [json.loads(line) for line in extended("export", "petitions", "--format", "jsonl").out.splitlines()]
    assert [(row["bill_id"], row["signers"]) for row in exported] == [(1, 5), (None, 7)]

    content = extended.content()
    assert len(content["petitions"]) == 2
    extended("prune", "--archive", "us/119", "--out", tmp_path / "out")
    assert extended.count("staged_records WHERE source = 'gazette'") == 0
    extended.db.execute("DELETE FROM petitions; DELETE FROM bill_slogans")
    extended.load(*(tmp_path / "out").iterdir())
    assert extended.content() == content


def test_the_source_has_a_flow_deployments_a_panel_and_settings(extended):
    from hopper.flows import sources

    flow, made = sources.source_gazette, list(deployments.of_source(BUILT_IN["gazette"]))
    assert (flow.name, flow.parameters.properties["step"]["anyOf"][0]["enum"]) == ("gazette", ["bills", "issues"])
    assert [each["name"] for each in made] == ["all", "ingest-bills", "ingest-issues", "gazette-bills"]
    assert {"PRESS_PASS", "GAZETTE_SKIP_SCORING_QUEUE"} <= known_names()
    assert is_own("PRESS_PASS")
    with patch.dict("os.environ", extended.env):
        panel = Board(extended.db, load_settings()).panel("gazette", Coverage(extended.db))
    assert panel.credit == "The Gazette"
    assert [button.deployment for button in panel.buttons[:3]] == [
        "gazette/ingest-bills",
        "gazette/ingest-issues",
        "promote/gazette-bills",
    ]


def test_every_list_in_a_bill_is_a_declared_part():
    lists = {name for name, kind in get_type_hints(Bill).items() if get_origin(kind) is tuple}
    assert lists
    assert lists <= {part.name for part in PARTS}
