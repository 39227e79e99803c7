"""The legislatures' files, and each one's procedure on constructed histories."""

import re
from datetime import date
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.legislatures import codes, legislature
from hopper.records import Action, Bill
from hopper.records.seats import districts_of
from hopper.records.sessions import known_sessions, session_title
from hopper.records.timeline import timeline_of

CHAMBERS = {"H": "lower", "S": "upper", "L": "legislature", "?": None}
HISTORIES = yaml.safe_load(Path(__file__).with_name("histories.yaml").read_text("utf-8"))


def test_every_legislature_has_a_whole_file_and_a_history():
    assert codes() == JURISDICTIONS.keys() == HISTORIES.keys()
    for code in codes():
        facts = legislature(code)
        assert ZoneInfo(facts.time_zone)
        assert facts.chambers.keys() in ({"upper", "lower"}, {"legislature"})
        assert all(chamber.presiding and districts_of(code, name) for name, chamber in facts.chambers.items())
        for pattern, cited in facts.procedure.law_numbers.items():
            assert re.compile(pattern).groups == cited.count("{}"), code


@pytest.mark.parametrize(("code", "case"), [(code, case) for code, cases in HISTORIES.items() for case in cases])
def test_a_history_comes_to_its_end(code, case):
    expected = dict(case)
    steps = (step.split(" ", 1) for step in expected.pop("steps"))
    bill = Bill(
        title=expected.pop("title", "A bill"),
        measure=expected.pop("measure", "bill"),
        chamber="legislature" if legislature(code).is_unicameral else "lower",
        actions=tuple(Action(date(2025, 3, day), line, CHAMBERS[by]) for day, (by, line) in enumerate(steps, 1)),
    )
    timeline = timeline_of(code, bill)
    letters = {chamber: letter for letter, chamber in CHAMBERS.items()}
    passed = " ".join(f"{letters[s.chamber]}{s.day.day}" for s in timeline.steps if s.counts_as == "PASSED")
    found = {"is": timeline.status, "passed": passed}
    assert {name: found[name] if name in found else getattr(timeline, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("code", "name", "title"),
    [
        ("us", "117", "117th Congress"),
        ("tx", "892", "89th Legislature, 2nd Called Session"),
        ("tx", "90R", "90th Legislature, Regular Session"),
        ("tx", "901", "90th Legislature, 1st Called Session"),
        ("tx", "2027X2", "90th Legislature, 2nd Called Session"),
        ("az", "58th-2nd-regular", "58th Legislature, 2nd Regular Session"),
        ("ca", "20232024 Special Session 2", "2023-2024 2nd Extraordinary Session"),
        ("ar", "2026F", "2026 Fiscal Session"),
        ("dc", "27", "Council Period 27"),
        ("fl", "2022A", "2022 Special Session A"),
        ("ga", "2025_26", "2025-2026 Regular Session"),
        ("nv", "2025Special36", "36th Special Session"),
        ("wi", "2026S1", "May 2026 Special Session"),
        ("co", "spring", "Session spring"),
    ],
)
def test_a_session_has_its_legislatures_name_for_it(code, name, title):
    assert session_title(code, name) == title


def test_no_two_known_sessions_have_one_title():
    for code in codes():
        titles = [session_title(code, name) for name in known_sessions(code)]
        assert sorted(titles) == sorted(set(titles)), code
