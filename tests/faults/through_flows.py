"""The rounds again, with each command's work done by its flow, under a Prefect server in the same cluster."""

import multiprocessing
import os
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

from prefect import settings as prefect_settings

from hopper.core.outcome import exit_status
from hopper.core.settings import Settings, load_settings
from hopper.flows.promote import promote
from hopper.flows.score import score_bills
from hopper.flows.sources import flow_of
from hopper.ops.temporary_server import prefect_in_reach
from hopper.sources.catalog import source_named
from hopper.tasks.report import run_flow
from tests import builders, people_files
from tests.driver import Hopper, Result
from tests.fakes import openstates
from tests.fakes.git_mirror import FakeMirror, scrape
from tests.faults import mishaps
from tests.faults.rounds import Arena, Round
from tests.faults.stories import BILLS, PEOPLE, STORIES, Story
from tests.new_year import PeopleRepository


def _mirror(hopper, weather):
    mirror, repository = map(weather.over, (FakeMirror(hopper.home / "mirror"), PeopleRepository()))
    mirror.serve(hopper)
    hopper.point("openstates", "people", repository.url)
    hopper.env["HOPPER_STATES"] = "AL"
    repository.archive = builders.tarred(people_files.yaml_files(map(people_files.person, PEOPLE)))
    bills = {}

    def change(numbers, at, **fields):
        for number in numbers:
            fields |= {"abstract": f"Settles matter {number}.", "sponsors": ((f"Member{1 + number % 6}", True),)}
            bills[number] = openstates.Bill(f"HB {number}", **fields)
        mirror.commit("al", scrape(bills.values(), at))

    change(BILLS, weather.long_ago)
    vote = openstates.Vote("Third reading", "2026-02-03", "lower", {"Member1": "yes"}, "ocd-vote/1")
    return Story(
        (
            [partial(change, [1], title="Another act"), partial(change, [7])],
            [partial(change, [2], votes=(vote,)), partial(change, [3, 8], title="A third act")],
        )
    )


class FlowHopper(Hopper):
    def __call__(self, *command, expect=0):
        """Always in a fork, since Prefect's threads would not outlive a later one."""
        if multiprocessing.current_process().name.startswith("Fork"):
            with patch.dict(os.environ, self.env), prefect_settings.temporary_settings(self.prefect):
                return self._run_flow(*command)
        result = mishaps.Forked(self, command, lambda *_: None).result()
        assert expect in (None, result.status), result.err
        return result

    def _run_flow(self, verb, *arguments):
        if verb == "ingest":
            source, *rest = arguments
            asked = {"cycles": [rest[-1]]} if "--cycle" in rest else {}
            asked["step"] = rest[0] if rest and rest[0] != "--cycle" else None
            outcomes = run_flow(flow_of(source_named(load_settings(), source)), **asked)
        else:
            outcomes = run_flow({"promote": promote, "score": score_bills}[verb])
        return Result(exit_status(outcomes), "", "\n".join(line for each in outcomes for line in each.problems))


class FlowRound(Round):
    #: Prefect goes down with the database, and waits for it. `hopper up` and `hopper run` both start it again.
    share_back_at_once = 1

    def weather_a_day(self, day, lengths):
        """A source's flow promotes as well, which leaves the promote flow little to do."""
        promoting = lengths["promote",]
        of_flows = {command: length + promoting * (command[0] == "ingest") for command, length in lengths.items()}
        super().weather_a_day(day, of_flows | {("promote",): promoting // 4})

    def _note(self, what, command, result, database_may_fail=False):
        super()._note(what, command, result, database_may_fail)
        # What would have been a command's traceback.
        assert database_may_fail or "See `hopper status`, then run it again" not in result.err, "\n".join(self.log)


class FlowArena(Arena):
    """The clean load is still the commands', so a round also shows that both ways end the same."""

    stories = {"mirror": _mirror} | STORIES

    def __enter__(self):
        super().__enter__()
        with ExitStack() as entered:
            entered.callback(self.cluster.stop)
            entered.enter_context(patch.dict(os.environ, PREFECT_HOME=""))
            entered.enter_context(prefect_in_reach(Settings(hopper_home=self._folder)))
            self._until_exit = entered.pop_all()
        return self

    def __exit__(self, *_):
        self._until_exit.close()

    def _stormy_round(self, hopper, *more):
        hopper.__class__ = FlowHopper
        names = ("PREFECT_API_URL", "PREFECT_API_AUTH_STRING", "PREFECT_RESULTS_LOCAL_STORAGE_PATH")
        hopper.prefect = {getattr(prefect_settings, name): os.environ[name] for name in names}
        return FlowRound(self, hopper, *more)
