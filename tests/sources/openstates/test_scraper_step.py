"""Open States' scrapers, run by Hopper."""

import shlex
import sys

import pytest

from tests.fakes import openstates as fake
from tests.fakes.openstates import Bill
from tests.sources.openstates.steps import ingest, staged

SCRAPER = """
import os, shutil, sys
prepared, state, datadir = sys.argv[1:]
assert not {"DATABASE_URL", "NYLEG_API_KEY", "HOPPER_HOME"} & os.environ.keys() and not os.listdir(datadir)
shutil.copytree(f"{prepared}/{state}", f"{datadir}/{state}")
sys.exit(f"unknown session, key={os.environ['NEW_YORK_API_KEY']}" if state == "md" else 0)
"""


@pytest.fixture
def scraper(hopper, tmp_path):
    """A stand-in for os-update that writes its files for any state, and then fails for Maryland."""
    (script := tmp_path / "os update.py").write_text(SCRAPER)
    prepared = fake.write_files(tmp_path / "out", fake.scraper_files([*fake.session_of_bills(), Bill("HB 1", "md")]))
    command = shlex.join([sys.executable, str(script), str(prepared)])
    hopper.env |= {"OPENSTATES_SCRAPER_COMMAND": command + " {state} {datadir}", "NYLEG_API_KEY": "a-secret-key"}


def test_only_a_scraper_that_ends_well_is_staged(hopper, scraper):
    result = ingest(hopper, "--state", "md,al", step="scrape", expect=1)
    assert "The MD scraper ended with exit status 1 (unknown session, key=***)" in result.out
    assert staged(hopper) == {"al/2026rs": 3}
    assert not list(hopper.home.glob("scrape-*"))


def test_the_scraper_runs_by_default_only_once_it_is_set_and_the_dump_never(hopper, vendor, scraper):
    vendor.add(1)
    steps = [outcome["step"] for outcome in ingest(hopper, "--state", "al", step="bills").json]
    assert steps == ["ingest api", "ingest scrape"]
    del hopper.env["OPENSTATES_SCRAPER_COMMAND"]
    assert [outcome["step"] for outcome in ingest(hopper, step="bills").json] == ["ingest api"]


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("", "OPENSTATES_SCRAPER_COMMAND is not set"),
        ("os-update {state}", "Name the states"),
        ("./no-such-scraper al", "Cannot run ./no-such-scraper"),
        ("os-update 'al", "Correct its quotes"),
    ],
)
def test_a_scraper_command_that_cannot_run(hopper, command, said):
    hopper.env["OPENSTATES_SCRAPER_COMMAND"] = command
    assert said in ingest(hopper, step="scrape", expect=2).err
