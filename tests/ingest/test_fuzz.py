"""Mutated files of every format: each ends as records or a dead letter, and promote takes whatever was staged."""

import itertools
import os
import random
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from hopper.ingest import intake
from hopper.sources.catalog import BUILT_IN
from tests.builders import roster, tarred, write, zipped
from tests.fakes import fec, nyleg, openstates, site
from tests.faults.mutation import mutate, mutate_bytes
from tests.faults.specimens import MAKERS, files_of, openstates_bills
from tests.faults.stories import STORIES
from tests.faults.weather import Weather
from tests.people_files import person, yaml_files
from tests.sources import test_old_database as old_database

pytestmark = pytest.mark.slow

FIRST_SEED = int(os.environ.get("HOPPER_FUZZ_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("HOPPER_FUZZ_ROUNDS", 1)))
MUTANTS_OF_EACH = 5
STAGING = ("member", "committee", "bill", "text", "roll_call", "meeting")


@pytest.fixture
def seated(hopper, tmp_path, refuser):
    site.define(hopper, SimpleNamespace(url=refuser), "defined", lists=site.LISTS, recognise="Sample Legislature")
    senators = {"ny.json": nyleg.page([nyleg.member(1, "Sample Member1")], "member-sessions")}
    files = {
        "roster.json": roster(map(fec.member, (1, 2, 3))),
        **yaml_files([person(1), person(2)]),
        **files_of(senators),
    }
    hopper("import", write(tmp_path / "members", files))
    hopper("promote", "members", "--skip-refresh")
    return hopper


@pytest.fixture(scope="module")
def dump(new_module_hopper, tmp_path_factory):
    path = tmp_path_factory.mktemp("dump") / "dump"
    return openstates.write_dump(path, openstates_bills(5), new_module_hopper()).read_bytes()


@pytest.fixture
def readings(monkeypatch):
    """How each file went, by its name."""
    found, take = {}, intake.Intake.take

    def watched(self, document, *arguments, **options):
        try:
            found[document.name] = take(self, document, *arguments, **options)
        except Exception as error:
            error.add_note(f"while reading {document.name}")
            raise
        return found[document.name]

    monkeypatch.setattr(intake.Intake, "take", watched)
    return found


def specimens(times):
    numbers = itertools.count(10)
    for source, make in MAKERS.items():
        for name in list(make(10)) * times:
            n = next(numbers)
            yield f"{n} {source} {name}", files_of(make(n)[name])


def test_the_specimens_are_sound_and_leave_no_format_out(seated, dump, tmp_path, monkeypatch):
    met, recognise = set(), intake.recognise

    def watched(*arguments):
        if found := recognise(*arguments):
            met.add((found[0].name, found[1].name))
        return found

    monkeypatch.setattr(intake, "recognise", watched)
    seated("import", write(tmp_path / "in", {name: zipped(files) for name, files in specimens(1)} | {"dump": dump}))
    assert seated("failures", "--json").json == []
    every = {(source.name, format_.name) for source in BUILT_IN.values() for format_ in source.formats}
    assert every - met == {("fec", "spreadsheet")}, "This one is known only to be refused."


def survive(hopper, *command):
    """A traceback would be raised here."""
    said = hopper(*command, expect=None).err
    assert "The database failed" not in said, said[-2000:]


def mutant(files, chance):
    """The first file is what the specimen is about, and the others give it a bill or a person to belong to."""
    if chance.random() < 0.05:
        return mutate_bytes(chance.choice((zipped, tarred))(files), chance)
    name = chance.choice(list(files)) if len(files) > 2 else next(iter(files))
    files = files | {name: mutate(files[name], chance)}
    return zipped(files)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_input_ends_as_a_record_or_a_dead_letter(seated, dump, readings, tmp_path, seed):
    chance = random.Random(seed)
    mutants = {name: mutant(files, chance) for name, files in specimens(MUTANTS_OF_EACH)}
    mutants["dump"] = mutate_bytes(dump, chance)
    paths = [write(tmp_path / name, body) for name, body in mutants.items()]

    for command in (("import", *paths), ("promote", "--force", "--no-fetch-detail"), ("failures", "retry"), ("check",)):
        survive(seated, *command)

    assert len(readings) == len(paths)
    assert [name for name, read in readings.items() if not (read.contents or read.faults or read.incomplete)] == []
    assert seated.count("scrape_failures") > len(paths) / 10 < seated.count("entities_bills")
    for kind in STAGING:
        waiting = f"{kind}_staging WHERE merged_at IS NULL AND jurisdiction IN ('us', 'al', 'ny')"
        assert seated.column(f"SELECT record_key FROM {waiting}") == []


@pytest.mark.parametrize("seed", SEEDS)
def test_no_reply_breaks_a_step_and_no_old_table_its_import(seated, tmp_path, seed):
    """Steps read replies too, for their paging marks and for what to fetch next."""
    chance, happened = random.Random(seed), Counter()
    with Weather(
        chance, happened, {"mutated": lambda given: replace(given, body=mutate(given.body, chance))}
    ) as weather:
        weather.share = 0.3
        for source, story in STORIES.items():
            for arguments in story(seated, weather).reads:
                survive(seated, "ingest", source, *arguments)
    tables = {"people": old_database.PEOPLE, "bills": old_database.BILLS, "texts": old_database.TEXTS}
    for name, table in tables.items():
        path = old_database.exports(tmp_path / name)
        write(path.with_name(f"{name}.csv"), mutate(mutate(table.encode(), chance), chance))
        survive(seated, "import", "--map", path)
    survive(seated, "promote", "--force", "--no-fetch-detail")
    assert happened["mutated"] > len(STORIES)
