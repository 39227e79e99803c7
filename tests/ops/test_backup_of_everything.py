"""A move to another machine, as docs/upkeep.md tells it, with every kind of data on board. All of it is constructed."""

import random
from collections import Counter
from datetime import UTC, datetime

import pytest

from hopper.analysis import actions
from tests import reuse_sample
from tests.builders import write
from tests.fakes import fec
from tests.fakes.ollama import FakeOllama
from tests.fakes.word_counter import WordCounter
from tests.faults.rounds import content
from tests.faults.stories import STORIES, members_from_elsewhere
from tests.faults.weather import Weather
from tests.ops.backups import everything

SOURCES = ("alison", "legiscan", "defined", "fec", "usaspending")
ANALYSES = (
    ("analyze", "actions"),
    ("analyze", "reuse", "--no-summaries"),
    ("score", "legislators"),
    ("score", "bills"),
)
FILLED = (
    "raw_fec_contributions_2024", "raw_fec_contributions_2026", "raw_fec_disbursements_2024", "campaign_contributions",
    "usaspending_district_summary", "bill_similarities", "bill_texts", "bill_taxonomy",
)  # fmt: skip


def load_copies(hopper, *states):
    reuse_sample.load(hopper, {(state, "HB 1"): reuse_sample.bill(reuse_sample.prose("model")) for state in states})


@pytest.mark.slow
def test_a_restored_hopper_goes_on_as_the_old_one_would(new_hopper, tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "load_embedder", lambda _: WordCounter())
    old, new = new_hopper(), new_hopper("template0")
    old.load(write(tmp_path / "members", members_from_elsewhere()))
    load_copies(old, "co", "oh")
    with Weather(random.Random(0), Counter()) as calm:
        stories = {source: STORIES[source](old, calm) for source in SOURCES}
        calm.enter_context(FakeOllama()).serve(old)

        def work(hopper):
            reads = [("ingest", source, *read, "--json") for source in SOURCES for read in stories[source].reads]
            outcomes = [outcome for command in reads for outcome in hopper(*command).json]
            for command in (("promote",), *ANALYSES):
                hopper(*command)
            return [outcome["counts"] for outcome in outcomes]

        work(old)
        old("backup", tmp_path / "backup.zip")
        # What the docs tell the operator to copy: `.env` and the registry file.
        new.env, new.registry = old.env | new.env, old.registry
        new.save_registry()
        new("restore", tmp_path / "backup.zip")

        restored = everything(new)
        assert restored == everything(old)
        assert [table for table in FILLED if not restored[table]] == []

        for change in (change for story in stories.values() for day in story.changes for change in day):
            change(datetime(2026, 8, 6, tzinfo=UTC))
        another_cycle = write(tmp_path / "pas222.txt", fec.text_file([fec.pas2(9, 90)]))
        counts = []
        for hopper in (old, new):
            hopper.env["HOPPER_TODAY"] = "2026-08-07"
            hopper("import", another_cycle)
            load_copies(hopper, "tx")
            counts.append(work(hopper))

    # Equal counts show that the stamps came along, and that nothing was read anew.
    assert counts[0] == counts[1]
    assert content(new) == content(old)
    assert new.count("raw_fec_contributions_2022") == 1
    assert new.count("bill_similarities") == old.count("bill_similarities") > len(restored["bill_similarities"])
