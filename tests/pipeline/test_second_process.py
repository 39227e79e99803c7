import os
from functools import partial
from threading import Event

import pytest

from hopper.core import progress, redaction
from hopper.core.errors import UsageError
from hopper.core.registry_files import OWN
from hopper.core.settings import load_settings
from hopper.db import ledger
from hopper.pipeline.alongside import Alongside
from hopper.pipeline.second_process import SecondProcess, call, can_help
from hopper.sources.catalog import source_named


@pytest.mark.slow
def test_work_behaves_there_as_it_would_here():
    process, heard = SecondProcess(), []
    redaction.hide("a-key-of-this-test")
    try:
        with process.in_use(), ledger.one_sequence(), ledger.in_flow_run("a flow run"):
            assert call(os.getppid) == os.getpid()
            assert call(ledger.whereabouts) == ledger.whereabouts()
            assert call(partial(redaction.redact, "with a-key-of-this-test")) == "with ***"
            with pytest.raises(UsageError, match="There is no source 'none'"):
                call(partial(source_named, load_settings(), "none"))
            with progress.listening(lambda *report: heard.append(report)):
                call(partial(progress.report, "promote", 1, 2))
            assert heard == [("promote", 1, 2)]
            with progress.listening(lambda *_: 1 / 0), pytest.raises(ZeroDivisionError):
                call(partial(progress.report, "promote", 2, 2))
            assert call(partial(str, "the next answer")) == "the next answer"
    finally:
        process.end()


def test_a_source_that_a_program_adds_keeps_promotion_in_that_program(monkeypatch, tmp_path):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    assert can_help()
    monkeypatch.setitem(OWN, "outside", tmp_path / "registry.yaml")
    assert not can_help()


def test_states_that_wait_are_promoted_together():
    done, has_begun, all_are_in = [], Event(), Event()

    def work(wanted):
        has_begun.set()
        all_are_in.wait()
        done.append(wanted)

    with Alongside(work, refresh=lambda: None) as alongside:
        for wanted in ({"bills": ("al",)}, {"members": ()}, {"bills": ("wy",), "members": ("wy",)}, {"bills": ("co",)}):
            alongside.add(wanted, is_large=False)
            has_begun.wait()
        all_are_in.set()
    assert done == [{"bills": ("al",)}, {"members": (), "bills": ("co", "wy")}]


def test_a_large_runs_refresh_holds_up_no_promotion_and_is_waited_for():
    done, is_refreshing, both_are_promoted = [], Event(), Event()

    def promote(wanted):
        done.append(wanted["bills"])
        if wanted["bills"] == ("wy",):
            both_are_promoted.set()

    def refresh():
        is_refreshing.set()
        done.append(both_are_promoted.wait(30))

    with Alongside(promote, refresh) as alongside:
        for state in ("al", "wy"):
            alongside.add({"bills": (state,)}, is_large=True)
            is_refreshing.wait(30)
    assert done == [("al",), ("wy",), True, True]
