"""The one order of steps, run without Prefect, on a constructed source of two states."""

import os
import time
from dataclasses import replace
from unittest.mock import patch

import psutil
import pytest

from hopper.core.errors import FetchError, HopperError
from hopper.core.settings import load_settings
from hopper.db.connection import holding_lock
from hopper.pipeline import second_process, sequences
from hopper.pipeline.sequences import Runner, run_source
from hopper.sourcekit.steps import Missed, Reply, Scope, StateComplete, Step
from hopper.sources.catalog import BUILT_IN
from tests.fakes.openstates import Bill
from tests.people_files import person, role, write_bills, write_people

STATES = ("co", "wy")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def second_processes():
    return [child for child in psutil.Process().children() if second_process.__name__ in child.cmdline()]


@pytest.fixture
def large(monkeypatch):
    """One bill counts as a large run, on a machine of two cores."""
    monkeypatch.setattr(sequences, "_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)


@pytest.fixture
def poll(hopper, tmp_path, monkeypatch):
    """Runs Open States with one step in place of its own, and notes what a reader could see after each state."""
    members = [person(number, f"Ada Quill{state}", role(1, state=state)) for number, state in enumerate(STATES, 1)]
    hopper.load(write_people(tmp_path / "people", *members))
    folders = {state: write_bills(tmp_path / state, Bill("HB 1", state, "2026")) for state in STATES}

    def run(broken=None, confirms_sessions=True, after=None, **choices):
        seen = []

        def look(state):
            if choices.get("promote", True) and state != broken:
                wait_for(lambda: hopper.count("mv_bills_list WHERE jurisdiction = %s", state))
            seen.append(hopper.column("SELECT jurisdiction FROM mv_bills_list ORDER BY 1"))

        def read(context):
            for state in STATES:
                yield Missed(state, FetchError("It is down."), state) if state == broken else Reply(folders[state])
                yield StateComplete(state)
                (after or look)(state)

        step = Step("copy", read, "bills", confirms_sessions=confirms_sessions)
        monkeypatch.setitem(BUILT_IN, "openstates", replace(BUILT_IN["openstates"], steps=(step,)))
        with patch.dict(os.environ, hopper.env):
            return run_source(Runner(load_settings()), "openstates", Scope(STATES), **choices), seen

    return run


def polled(hopper):
    return hopper.column("SELECT jurisdiction FROM source_polls WHERE last_poll_at NOTNULL ORDER BY 1")


def test_each_state_is_usable_once_it_is_in_and_a_quiet_one_costs_no_promotion(hopper, poll):
    outcomes, seen = poll()
    assert seen == [["co"], ["co", "wy"]]
    assert [(each.step, each.total("inserted", "bill")) for each in outcomes] == [
        ("ingest copy", 2),
        ("promote bills", 2),
        ("refresh", 0),
    ]
    promotions = hopper.count("pipeline_runs WHERE step = 'promote bills'")
    poll()
    assert hopper.count("pipeline_runs WHERE step = 'promote bills'") == promotions + 1


def test_an_ingest_alone_promotes_nothing_and_is_a_poll_of_the_states_that_came_whole(hopper, poll):
    _, seen = poll(broken="co", promote=False)
    assert (seen, hopper.count("entities_bills"), polled(hopper)) == ([[], []], 0, ["wy"])


def test_a_step_that_may_be_stale_confirms_no_session(hopper, poll):
    whole_polls = "session_readings WHERE bills IS NULL"
    poll(confirms_sessions=False)
    assert (polled(hopper), hopper.count(whole_polls)) == (list(STATES), 0)
    hopper("ingest", "openstates", "--state", "wy")
    assert hopper.count(whole_polls) == 0
    poll()
    assert hopper.count(whole_polls) == 2


def test_the_command_records_a_poll_only_when_it_reads_all_that_is_new(hopper, poll):
    poll(step="copy")
    hopper("ingest", "openstates", "--state", "wy", "--session-year", "2026")
    assert polled(hopper) == []
    hopper("ingest", "openstates", "--state", "wy")
    assert polled(hopper) == ["wy"]


@pytest.mark.parametrize(
    ("records", "cores", "processes"), [pytest.param(1, {0, 1}, 1, marks=pytest.mark.slow), (1, {0}, 0), (3, {0, 1}, 0)]
)
def test_only_a_large_run_on_several_cores_promotes_in_a_second_process(
    hopper, poll, monkeypatch, records, cores, processes
):
    monkeypatch.setattr(sequences, "_WORTH_A_PROCESS", records)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: cores, raising=False)
    started, before = set(), hopper.one("SELECT max(id) FROM pipeline_runs")

    def note_processes(state):
        wait_for(lambda: hopper.count("mv_bills_list WHERE jurisdiction = %s", state))
        started.update(second_processes())

    outcomes, _ = poll(after=note_processes)
    assert (len(started), second_processes()) == (processes, [])
    assert [each.total("inserted", "bill") for each in outcomes] == [2, 2, 0]
    assert hopper.one("SELECT count(DISTINCT sequence_id) FROM pipeline_runs WHERE id > %s", before) == 1


@pytest.mark.slow
@pytest.mark.parametrize("mishap", [KeyboardInterrupt, HopperError], ids=["Ctrl-C", "killed"])
def test_a_promotion_that_is_cut_off_in_the_second_process_is_left_for_the_next_run(hopper, poll, large, mishap):
    def cut_off(state):
        if state == "co":
            wait_for(lambda: hopper.count("pg_locks WHERE locktype = 'advisory' AND NOT granted"))
            if mishap is KeyboardInterrupt:
                raise KeyboardInterrupt
            second_processes()[0].kill()
            hopper.db.execute("SELECT pg_advisory_unlock_all()")

    with holding_lock(hopper.db, "promote"), pytest.raises(mishap, match=r"^$|second process ended early"):
        poll(after=cut_off)
    assert (second_processes(), hopper.count("entities_bills WHERE jurisdiction = 'co'")) == ([], 0)
    poll(after=lambda _: None)
    assert hopper.count("mv_bills_list") == 2


@pytest.mark.slow
def test_many_members_are_promoted_while_bills_are_read_and_still_before_them(hopper, tmp_path, monkeypatch, large):
    def read_bills(context):
        yield Reply(write_bills(tmp_path / "co", Bill("HB 1", "co", "2026")))
        yield StateComplete("co")
        wait_for(lambda: hopper.count("pg_locks WHERE locktype = 'advisory' AND NOT granted"))
        assert (len(second_processes()), hopper.count("people")) == (1, 0)
        hopper.db.execute("SELECT pg_advisory_unlock_all()")

    def read_people(context):
        yield Reply(write_people(tmp_path / "people", person(1, "Ada Quill", role(1, state="co"))))
        hopper.db.execute("SELECT pg_advisory_lock(hashtextextended('hopper promote', 0))")

    steps = Step("people", read_people, "members"), Step("copy", read_bills, "bills", leaves_members_alone=True)
    monkeypatch.setitem(BUILT_IN, "openstates", replace(BUILT_IN["openstates"], steps=steps))
    with patch.dict(os.environ, hopper.env):
        outcomes = run_source(Runner(load_settings()), "openstates", Scope(STATES))
    assert {each.status for each in outcomes} == {"ok"}
    assert (hopper.count("people"), hopper.count("mv_bills_list")) == (1, 1)
