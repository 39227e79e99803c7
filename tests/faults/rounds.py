"""A round: one source is read on two stormy days and a calm one, and must end as one clean load does."""

import itertools
import random
import re
import zlib
from collections import Counter
from contextlib import contextmanager
from datetime import datetime
from functools import partial

from hopper.db.connection import open_url
from hopper.db.migrations import migrate
from tests.builders import write
from tests.driver import Hopper
from tests.fakes.ollama import FakeOllama, bill_in
from tests.faults import mishaps
from tests.faults.stories import STORIES, WITHOUT_MEMBERS, members_from_elsewhere
from tests.faults.weather import TIMEOUT_SECONDS, Weather

STORMY_DAYS, CALM_DAY = ("2026-08-05", "2026-08-07"), "2026-08-09"
_MORE_CONTENT = {
    "awards": "SELECT to_jsonb(t) - 'pull_id' FROM raw_usaspending_awards t",
    "queue": "SELECT identifier, q.status FROM scoring_queue q JOIN entities_bills b ON b.id = bill_id AND NOT hidden",
    "view": "SELECT identifier, title, status, prism_score FROM mv_bills_list",
    "open letters": "SELECT location, error FROM scrape_failures WHERE resolved_at IS NULL",
    "details due": "SELECT identifier FROM details_due",
}
#: A fake's port, and which format gave each part: a daily reader meets formats that a first load does not.
_INCIDENTAL = re.compile(r'127\.0\.0\.1:\d+|"part_sources": \{.*?\}|"pulled_on": [^,]*')


def content(hopper):
    """What the driver compares, and money, scores, a view and all that is left to do."""
    hopper.db.close()
    hopper.db = open_url(hopper.url)
    more = {name: hopper.column(f"SELECT t::text FROM ({query}) t") for name, query in _MORE_CONTENT.items()}
    tables = hopper.content() | more
    return Counter((name, _INCIDENTAL.sub("", row)) for name in tables for row in tables[name])


def source_of(seed, stories=STORIES):
    return list(stories)[seed % len(stories)]


class Arena:
    """A PostgreSQL cluster that nothing else uses, as rounds stop it."""

    stories = STORIES

    def __init__(self, folder, refuser):
        self._folder, self._refuser = folder, refuser
        self.cluster = mishaps.CrashingCluster(folder)
        self.happened = Counter()
        self._numbers = itertools.count()
        self._clean = {}

    def __enter__(self):
        self._server = self.cluster.start().rpartition("/")[0]
        self._administer("ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()", "CREATE DATABASE empty")
        with open_url(f"{self._server}/empty") as db:
            migrate(db)
        seated = self._new_hopper("seated", "empty")
        seated.load(write(self._folder / "members", members_from_elsewhere()))
        seated.db.close()
        return self

    def __exit__(self, *_):
        self.cluster.stop()

    def _administer(self, *statements):
        with open_url(f"{self._server}/postgres") as db:
            for statement in statements:
                db.execute(statement)

    def _new_hopper(self, name, template):
        self._administer(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY file_copy")
        return Hopper(f"{self._server}/{name}", self._folder / name, self._refuser)

    @contextmanager
    def round(self, source, seed, is_stormy=False):
        name = f"round_{next(self._numbers)}"
        hopper = self._new_hopper(name, "seated" if source in WITHOUT_MEMBERS else "empty")
        try:
            with Weather(random.Random(f"weather {seed}"), self.happened) as weather:
                given = (hopper, source, weather, random.Random(seed))
                yield self._stormy_round(*given) if is_stormy else Round(self, *given)
        finally:
            hopper.db.close()
            self._administer(f"DROP DATABASE {name} WITH (FORCE)")

    def _stormy_round(self, *given):
        return Round(self, *given)

    def clean_load(self, source):
        """Its content, and how many moments each command has."""
        if source not in self._clean:
            with self.round(source, 0) as clean:
                self._clean[source] = clean.load_once()
        return self._clean[source]

    def play(self, seed):
        """The rows that are missing and those that should not be there, and what was done."""
        expected, lengths = self.clean_load(source := source_of(seed, self.stories))
        with self.round(source, seed, is_stormy=True) as round_:
            for day in range(len(STORMY_DAYS)):
                round_.weather_a_day(day, lengths)
            round_.retry()
            found = content(round_.hopper)
        differences = [("missing", *row) for row in expected - found] + [("extra", *row) for row in found - expected]
        return differences, round_.log


class Round:
    #: Of the restarts, how many do not wait for the command's end.
    share_back_at_once = 0.5

    def __init__(self, arena, hopper, source, weather, chance):
        self.hopper, self.log = hopper, []
        self._story = arena.stories[source](hopper, weather)
        source = "openstates" if source == "mirror" else source
        self._arena, self._source, self._weather, self._chance = arena, source, weather, chance
        self.commands = [*(("ingest", source, *arguments) for arguments in self._story.reads), ("promote",)]
        if source not in ("fec", "usaspending"):
            self.commands.append(("score", "bills"))
            model = weather.enter_context(FakeOllama())
            model.serve(hopper)
            model.vouch(hopper)
            # So that a score of what the bill used to say shows.
            model.behave = lambda request: {"score": 1 + zlib.crc32(bill_in(request).encode()) % 90}

    def _begin(self, day):
        """Changes are stamped at the day's end, so that no run of that day has already read past them."""
        self.hopper.env["HOPPER_TODAY"] = STORMY_DAYS[day]
        self._weather.pending = [
            partial(change, datetime.fromisoformat(f"{STORMY_DAYS[day]}T23:59:5{second}Z"))
            for second, change in enumerate(self._story.changes[day])
        ]

    def _set_weather(self, share, **limits):
        self._weather.share = share
        for service in self.hopper.registry[self._source]["services"].values():
            service |= limits
        self.hopper.save_registry()

    def load_once(self):
        for day in range(len(STORMY_DAYS)):
            self._begin(day)
            self._weather.finish_changes()
        self.hopper.env["HOPPER_TODAY"] = CALM_DAY
        lengths = {}
        for command in self.commands:
            with mishaps.at_each_moment(lambda *_: None) as moments:
                self.hopper(*command)
            lengths[command] = next(moments)
        self._read_again()
        return content(self.hopper), lengths

    def weather_a_day(self, day, lengths):
        chance = self._chance
        self._begin(day)
        self._set_weather(
            chance.choice((0.03, 0.1, 0.3)), attempts=chance.choice((1, 2)), timeout_seconds=TIMEOUT_SECONDS
        )
        for command in self.commands:
            mishap = chance.choices((self._run, self._kill, self._restart, self._race), (3, 4, 1, 2))[0]
            # The second day has less to do.
            mishap(command, chance.randrange(lengths[command] * (4 - day) // 4))
        self._weather.finish_changes()

    def retry(self):
        """One run of each command must mend everything, and succeed."""
        self.hopper.env["HOPPER_TODAY"] = CALM_DAY
        self._set_weather(0, attempts=2, timeout_seconds=60)
        for command in self.commands:
            self._note("calm", command, result := self.hopper(*command, expect=None))
            assert result.status == 0, "\n".join(self.log)
        self._read_again()

    def _read_again(self):
        """A bill that has left the vendor's list goes only at the second reading."""
        with open_url(self.hopper.url) as db:
            unlisted = db.execute("SELECT FROM unlisted_bills").rowcount
        for command in self.commands if unlisted else ():
            self.hopper(*command)

    def _note(self, what, command, result, database_may_fail=False):
        said = result.err.strip()
        self.log.append(f"{self.hopper.env['HOPPER_TODAY']} {what}: {command} gave {result.status}. {said}")
        assert result.status in (0, 1, 3, mishaps.KILLED), "\n".join(self.log)
        # A deadlock, say.
        assert database_may_fail or "The database failed" not in said, "\n".join(self.log)

    def _run(self, command, _moment):
        self._note("storm", command, self.hopper(*command, expect=None))

    def _kill(self, command, moment):
        self._note(f"kill at {moment}", command, result := mishaps.kill(self.hopper, command, moment))
        self._arena.happened[f"kill of {command[0]}"] += result.status == mishaps.KILLED

    def _restart(self, command, moment):
        cluster = self._arena.cluster
        stop = self._chance.choice((cluster.stop, cluster.crash))
        is_back_at_once = self._chance.random() < self.share_back_at_once
        result, in_time = mishaps.restart(self.hopper, command, moment, cluster, stop, is_back_at_once)
        self._note(f"{stop.__name__} at {moment}", command, result, database_may_fail=True)
        self._arena.happened["restart"] += in_time

    def _race(self, command, _moment):
        commands = [command, self._chance.choice((command, *self.commands))]
        for command, result in zip(commands, mishaps.race(self.hopper, commands, self._chance), strict=True):
            self._note("race", command, result)
        self._arena.happened["race"] += 1
