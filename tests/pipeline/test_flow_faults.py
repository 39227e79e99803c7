"""The fault rounds, through the flows. See docs/faults.md."""

import os

import pytest

from tests.faults.stories import shrink_pages_and_batches

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")]

FIRST_SEED = int(os.environ.get("HOPPER_FAULT_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("HOPPER_FAULT_ROUNDS", 2)))


@pytest.fixture(scope="module")
def arena(tmp_path_factory, refuser):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
        from tests.faults.through_flows import FlowArena  # It imports Prefect, which reads that once.
    with pytest.MonkeyPatch.context() as patch, FlowArena(tmp_path_factory.mktemp("arena"), refuser) as made:
        shrink_pages_and_batches(patch)
        yield made
        print("\nWhat happened:", dict(sorted(made.happened.items())))


@pytest.mark.parametrize("seed", SEEDS)
def test_after_the_retries_the_flows_leave_what_a_clean_load_by_the_commands_does(arena, seed):
    differences, log = arena.play(seed)
    assert not differences, "\n".join([*map(str, differences), *log])
