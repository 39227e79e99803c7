"""Every source, through bad vendors, kills, restarts and races. See docs/faults.md."""

import os

import pytest

from hopper.sources.defined import crawl
from tests.faults import mishaps
from tests.faults.rounds import Arena, source_of
from tests.faults.stories import STORIES, shrink_pages_and_batches

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")]

FIRST_SEED = int(os.environ.get("HOPPER_FAULT_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("HOPPER_FAULT_ROUNDS", len(STORIES))))


@pytest.fixture(scope="module")
def arena(tmp_path_factory, refuser):
    with pytest.MonkeyPatch.context() as patch, Arena(tmp_path_factory.mktemp("arena"), refuser) as made:
        shrink_pages_and_batches(patch)
        yield made
        print("\nWhat happened:", dict(sorted(made.happened.items())))


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: f"{seed}-{source_of(seed)}")
def test_after_the_retries_the_content_is_that_of_a_clean_load(arena, seed):
    differences, log = arena.play(seed)
    assert not differences, "\n".join([*map(str, differences), *log])


def test_a_kill_lands_inside_each_kind_of_work(arena):
    _, lengths = arena.clean_load("nyleg")
    with arena.round("nyleg", 0) as round_:
        for command in round_.commands:
            assert mishaps.kill(round_.hopper, command, lengths[command] // 2).status == mishaps.KILLED
            unfinished = round_.hopper.one("SELECT step FROM pipeline_runs WHERE status = 'running'")
            assert unfinished.startswith(command[0])
            round_.hopper(*command)


def test_rounds_notice_a_hopper_that_takes_a_broken_page_for_read(arena, monkeypatch):
    """Nearly always the first of these seeds shows it, but which request meets which fault is up to the threads."""
    arena.clean_load("defined")
    monkeypatch.setattr(crawl, "_is_as_told", lambda *_: True)
    assert any(arena.play(seed)[0] for seed in range(15, 800) if source_of(seed) == "defined")
