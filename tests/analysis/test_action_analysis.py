"""Constructed bills. The everyday tests embed by counting words; one uses the real model."""

from datetime import date
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopper import records
from hopper.analysis import action_clusters, actions
from hopper.analysis.action_mapping import Mapper
from hopper.core.settings import load_settings
from hopper.records import ActionType
from hopper.records.timeline import timeline_of
from hopper.records.timeline.glossary import Glossary
from hopper.records.timeline.masking import wording_of
from hopper.web.app import create_app
from tests.console import HOME, MARKUP, Console
from tests.embedding_model import real_model
from tests.fakes.openstates import Bill
from tests.fakes.word_counter import WordCounter
from tests.people_files import person, write_bills, write_people

OUT = "Voted out of the committee"
SIGNED = "Autographed by the Governor"


def bill(number, *lines, **fields):
    listed = [line if isinstance(line, tuple) else (line, []) for line in ("Introduced", *lines)]
    dated = tuple((f"2026-02-{day:02d}", text, "lower", labels) for day, (text, labels) in enumerate(listed, 1))
    return Bill(f"HB {number}", actions=dated, **fields)


def load(hopper, folder, *bills):
    hopper.load(write_people(folder / "people", person(1, "Ada Quill")), write_bills(folder / "bills", *bills))


def statuses(hopper):
    return hopper.column("SELECT status FROM mv_bills_list ORDER BY identifier")


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(actions, "load_embedder", lambda _: counter)
    return (counter := WordCounter())


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("Quill AM1024 filed", "Núñez-O'Hara AM7 filed", True),
        ("Offered by Senators Quill, Thorn and Vale on Monday, May 5", "OFFERED BY SENATORS MARLOWE ON 3/4/25", True),
        ("Heard in Finance at 1:30 PM", "Heard in Finance at 09:00 AM", True),
        ("Amendment Adopted", "Amendment Not Adopted", False),
        ("Bill Abandoned", "Bill Revived", False),
        ("(H) DNP", "(H) ITL", False),
        ("Votación Final", "Vista Pública", False),
    ],
)
def test_a_wording_ignores_names_and_numbers_only(one, other, are_alike):
    assert (wording_of(one) == wording_of(other)) is are_alike


LINES = ["Referred to Rules", "Passed", "Failed", "Withdrawn", "Vetoed", "Sent to Governor", "Heard", "Pondered"]


@given(
    st.lists(st.tuples(st.sampled_from(LINES), st.sampled_from(["upper", "lower"]))),
    st.fixed_dictionaries({"heard": st.sampled_from(ActionType), "pondered": st.sampled_from(ActionType)}),
)
def test_no_mapping_gives_or_takes_an_outcome(lines, mapped):
    history = tuple(records.Action(date(2026, 2, 1), line, chamber) for line, chamber in lines)
    record = records.Bill(title="An act", chamber="lower", actions=history)
    plain, guessed = timeline_of("al", record), timeline_of("al", record, Glossary(mapped=mapped))
    assert guessed.status == plain.status or {guessed.status, plain.status} <= {"INTRODUCED", "REFERRED", "REPORTED"}
    assert {new.counts_as for old, new in zip(plain.steps, guessed.steps, strict=True) if old != new} <= {
        "INTRODUCED", "REFERRED", "REPORTED", "AMENDED",
    }  # fmt: skip


def test_enacted_is_passage_in_massachusetts_alone():
    record = records.Bill(title="An act", actions=(records.Action(None, "Enacted", "lower"),))
    assert [timeline_of(state, record).status for state in ("ma", "al")] == ["PASSED", "ENACTED"]


def test_clusters_are_found_across_blocks_and_a_denial_stays_apart(monkeypatch):
    monkeypatch.setattr(action_clusters, "_BLOCK", 40)
    random = np.random.default_rng(0)
    centres = np.eye(64, dtype=np.float32)
    vectors = np.concatenate([centres[:10].repeat(12, axis=0), centres[10:13]])
    vectors += random.normal(0, 0.02, vectors.shape).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    found = {frozenset(rows.tolist()) for rows in action_clusters.clusters_of(vectors)}
    assert found == {frozenset(range(n, n + 12)) for n in range(0, 120, 12)} | {frozenset([n]) for n in (120, 121, 122)}

    mapper = Mapper([ActionType.AMENDED], centres[:1], [])
    mapped = {m.wording: m for m in mapper.map(["change made", "change not made", "change offered"], vectors[:3])}
    assert {wording for wording in mapped if mapped[wording].is_sure} == {"change made"}
    assert mapped["change made"].cluster is not mapped["change not made"].cluster


def test_mappings_move_statuses_and_a_later_run_embeds_only_what_is_new(hopper, model, tmp_path, monkeypatch):
    monkeypatch.setattr(actions, "ROUND", 2)
    load(hopper, tmp_path / "a", bill(1, OUT), bill(2, SIGNED), bill(3, "Public hearing held by Quill"))
    assert hopper("analyze", "actions", "--json").counts("wording") == {"inserted": 3}
    assert statuses(hopper) == ["REPORTED", "INTRODUCED", "INTRODUCED"]
    assert hopper.column("SELECT detail->>'to' FROM bill_events WHERE kind = 'status'") == ["REPORTED"]
    assert hopper.rows("SELECT action_type, standing, confidence > 0.8 FROM action_mappings ORDER BY wording") == [
        ("SIGNED", "doubtful", True),
        ("OTHER", "applied", False),
        ("REPORTED", "applied", True),
    ]
    assert len(model.embedded) == len(set(model.embedded))

    model.embedded.clear()
    written = hopper.row_versions()
    hopper("analyze", "actions")
    assert hopper.row_versions() == written

    later = "Autographed by the Governor on 3/4"
    load(hopper, tmp_path / "b", bill(4, OUT.upper()), bill(5, "Public hearing held by Thorn", later))
    assert statuses(hopper)[3] == "REPORTED"
    hopper("analyze", "actions")
    assert model.embedded == [wording_of(later)]

    content, events = hopper.content(), hopper.count("bill_events")
    assert hopper("analyze", "actions", "--full", "--json").counts("wording") == {"inserted": 4}
    hopper("promote", "--all-staging")
    assert (hopper.content(), hopper.count("bill_events")) == (content, events)


def test_a_decision_wins_and_a_states_own_wins_over_that(hopper, model, tmp_path):
    load(hopper, tmp_path, bill(1, OUT), bill(2, SIGNED), bill(3, ("Enacted", ["became-law"])))
    hopper("analyze", "actions")
    [doubtful] = hopper("review", "actions", "--json").json
    assert (doubtful["action_type"], doubtful["wordings"][0]["example"]) == ("SIGNED", SIGNED)
    hopper("review", "cluster", doubtful["cluster"], "signed")
    hopper("review", "wording", OUT, "OTHER")
    hopper("review", "wording", "ENACTED", "PASSED", "--state", "AL")
    hopper("review", "wording", "Enacted", "VETOED")
    assert "touches 0 bills" in hopper("review", "wording", OUT, "FAILED", "--state", "TX").out
    assert statuses(hopper) == ["INTRODUCED", "ENACTED", "PASSED"]
    hopper("analyze", "actions", "--full")
    hopper("promote", "--all-staging")
    assert statuses(hopper) == ["INTRODUCED", "ENACTED", "PASSED"]
    assert hopper("review", "actions", "--json").json == []
    hopper("review", "wording", "Enacted", "--undo", "--state", "AL")
    hopper("review", "wording", OUT, "--undo")
    hopper("analyze", "actions")
    assert statuses(hopper) == ["REPORTED", "ENACTED", "VETOED"]
    assert "no such decision" in hopper("review", "wording", OUT, "--undo", expect=2).err
    assert "says nothing" in hopper("review", "wording", "See HB 2", "PASSED", expect=2).err


def test_the_console_settles_a_cluster_and_undoes_it(hopper, model, tmp_path):
    load(hopper, tmp_path, bill(1, SIGNED), bill(2, MARKUP))
    hopper("analyze", "actions")
    with patch.dict("os.environ", hopper.env), Console(create_app(load_settings(), True), base_url=HOME) as console:
        signed, markup = console.page("wordings/").xpath("//*[@id='clusters']/article")
        assert MARKUP in markup.text_content() and markup.find(".//img") is None
        ticked = signed.find(".//input[@name='line']").value
        assert dict(signed.forms[0].form_values()) == {"action_type": "", "jurisdiction": "al"}
        assert "is now SIGNED" in console.act("wordings/decide", line=ticked, action_type="SIGNED", jurisdiction="al")
        assert statuses(hopper) == ["ENACTED", "INTRODUCED"]
        assert "no longer decided" in console.click(console.page("wordings/"), "Undo")
        assert statuses(hopper) == ["INTRODUCED", "INTRODUCED"]
        assert "Tick at least one" in console.act("wordings/decide", 400, action_type="OTHER")


@pytest.mark.slow
def test_the_real_model_maps_what_no_rule_knows(hopper, tmp_path):
    hearings = [f"Hearing {verb} for 3/4 in room 2" for verb in ("scheduled", "rescheduled", "is scheduled", "set")]
    load(hopper, tmp_path, bill(1, OUT), bill(2, "Signature of the Governor affixed"), bill(3, *hearings))
    hopper.env["HOPPER_EMBEDDING_MODEL"] = str(tmp_path / "missing")
    assert "holds no embedding model" in hopper("analyze", "actions", expect=1).err
    hopper.env["HOPPER_EMBEDDING_MODEL"] = real_model()
    hopper("analyze", "actions")
    assert statuses(hopper) == ["REPORTED", "INTRODUCED", "INTRODUCED"]
    assert [cluster["action_type"] for cluster in hopper("review", "actions", "--json").json] == ["SIGNED"]
    assert hopper.one("SELECT count(DISTINCT cluster_id) FROM action_mappings WHERE wording ^@ 'hearing'") == 1
