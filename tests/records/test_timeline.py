"""Order and status, on constructed histories."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopper.records import Action, ActionType, Bill, Status
from hopper.records.timeline import timeline_of

CHAMBERS = {"H": "lower", "S": "upper", "L": "legislature", "?": None}
BOTH = "H Passed; S Passed"
VETOED = f"{BOTH}; ? Sent to Governor; ? Vetoed"


def bill(*actions, **fields):
    return Bill(title="A bill", chamber="lower", actions=actions, **fields)


def status(history, jurisdiction="tx", **fields):
    """`history` is a list of steps, each a chamber's letter and a line: "H Passed; S Failed"."""
    steps = [step.split(" ", 1) for step in history.split("; ") if step]
    actions = [Action(date(2025, 1, day), line, CHAMBERS[by]) for day, (by, line) in enumerate(steps, 1)]
    return timeline_of(jurisdiction, bill(*actions, **fields)).status


@pytest.mark.parametrize(
    ("history", "expected"),
    [
        ("", "INTRODUCED"),
        ("H Introduced, referred to Rules", "REFERRED"),
        ("H Do pass; H Referred to Rules", "REPORTED"),
        ("H Passed; S Received from the House; S Referred to Finance", "PASSED"),
        ("H Passed; H Passed", "PASSED"),
        ("? Passed; ? Passed", "PASSED"),
        ("? Passed House; ? Passed Senate", "PASSED_BOTH"),
        ("H Passed; H Passed Both Houses", "PASSED_BOTH"),
        ("H Failed to pass; H Coauthor added", "FAILED"),
        ("H Failed to pass; H Passed", "PASSED"),
        ("H Passed; S Died in committee", "FAILED"),
        (f"{BOTH}; H Died in conference", "FAILED"),
        ("H Referred to Rules; H Withdrawn", "WITHDRAWN"),
        (f"{BOTH}; ? Sent to Governor", "SENT_TO_EXECUTIVE"),
        (f"{BOTH}; ? Signed by Governor; ? Line item veto", "ENACTED"),
        (f"{BOTH}; ? Sent to Governor; ? Certain items vetoed by Governor", "ENACTED"),
        (f"{VETOED}; H Referred to Rules; H Failed to pass notwithstanding the veto", "VETOED"),
        (f"{VETOED}; H Veto overridden; S Veto sustained", "VETOED"),
        (f"{VETOED}; H Veto overridden; S Veto overridden", "ENACTED"),
        (f"{VETOED}; L Veto overridden", "ENACTED"),
    ],
)
def test_a_bills_status(history, expected):
    assert status(history) == expected


@pytest.mark.parametrize(
    ("jurisdiction", "measure", "history", "expected"),
    [
        ("tx", "resolution", "H Adopted", "ADOPTED"),
        ("tx", "concurrent resolution", "H Adopted", "PASSED"),
        ("tx", "concurrent resolution", "H Adopted; S Adopted; ? Signed by the Governor", "ADOPTED"),
        ("tx", "joint resolution", BOTH, "ADOPTED"),
        ("ky", "joint resolution", BOTH, "PASSED_BOTH"),
        ("il", "joint resolution", "H Adopted; H Adopted Both Houses", "ADOPTED"),
        ("ny", "bill", "H Passed; S DIED IN SENATE; H REFERRED TO CODES", "REFERRED"),
        ("ne", "bill", "? Passed on Final Reading", "PASSED_BOTH"),
        ("dc", "bill", "? Vetoed by the Mayor; ? Veto overridden", "ENACTED"),
    ],
)
def test_the_kind_of_measure_and_legislature_count(jurisdiction, measure, history, expected):
    assert status(history, jurisdiction, measure=measure) == expected


@pytest.mark.parametrize(
    ("history", "stated", "expected"),
    [
        ("", Status.ENACTED, "ENACTED"),
        ("H Passed; S Referred to Codes", Status.REFERRED, "PASSED"),
        ("H Passed; S Died in committee", Status.PASSED, "FAILED"),
        ("H Withdrawn", Status.FAILED, "WITHDRAWN"),
        (VETOED, Status.ENACTED, "VETOED"),
        ("H Passed", Status.WITHDRAWN, "WITHDRAWN"),
        (f"{VETOED}; L Veto overridden", Status.VETOED, "ENACTED"),
    ],
)
def test_a_stated_status_is_a_floor_that_outweighs_no_plain_line(history, stated, expected):
    assert status(history, stated_status=stated) == expected


@pytest.mark.parametrize(
    ("measure", "line", "label", "expected"),
    [
        ("bill", "Passed over", "PASSED", "INTRODUCED"),
        ("bill", "Senator Smith withdrawn as a coauthor", "WITHDRAWN", "INTRODUCED"),
        ("bill", "Sent to the Governor", "PASSED", "SENT_TO_EXECUTIVE"),
        ("bill", "Enacted", "PASSED", "PASSED"),
        ("bill", "Motion to Adopt - Adopted", "AMENDED", "INTRODUCED"),
        ("bill", "Motion to Adopt - Adopted", "PASSED", "INTRODUCED"),
        ("resolution", "Motion to Adopt - Adopted", "AMENDED", "ADOPTED"),
    ],
)
def test_a_loose_label_is_kept_but_misleads_no_status(measure, line, label, expected):
    action = Action(None, line, "lower", (ActionType(label),))
    timeline = timeline_of("wi", bill(action, measure=measure))
    assert (timeline.steps[0].type, timeline.status) == (label, expected)


def test_a_label_that_its_wording_contradicts_is_no_milestone():
    action = Action(None, "AMENDMENT #6 - WITHDRAWN", "lower", (ActionType.WITHDRAWN,))
    assert timeline_of("dc", bill(action)).steps[0].counts_as == ActionType.OTHER


def test_of_several_vendor_types_the_furthest_is_taken():
    action = Action(None, "Do pass as amended", None, (ActionType.REPORTED, ActionType.AMENDED))
    assert timeline_of("ca", bill(action)).steps[0].type == ActionType.REPORTED


@pytest.mark.parametrize(
    ("published", "expected"),
    [
        ("1a 2b 2c 3d", "abcd"),
        ("3d 2c 2b 1a", "abcd"),
        ("1a 4e 3d 3c 2b", "abcde"),
        ("1a 3d 3c 2b", "abcd"),
        ("0a 1b 0c 2d", "abcd"),
        ("2d 0c 1b 0a", "abcd"),
        ("0a 0b", "ab"),
    ],
)
def test_actions_come_oldest_first(published, expected):
    """Each action is a day of the month (0 for undated) and a letter."""
    actions = [Action(date(2025, 1, int(day)) if int(day) else None, name) for day, name in published.split()]
    assert "".join(step.action.description for step in timeline_of("al", bill(*actions)).steps) == expected


@pytest.mark.parametrize("step", [1, -1])
def test_a_history_of_one_day_is_ordered_by_its_stages(step):
    actions = [Action(date(2025, 1, 1), line) for line in ("Introduced", "Referred to Rules", "Withdrawn")]
    assert timeline_of("ne", bill(*actions[::step])).status == "WITHDRAWN"


@given(st.lists(st.builds(Action, st.none() | st.dates(), st.text())))
def test_every_action_is_kept_and_dates_never_fall(actions):
    ordered = [step.action for step in timeline_of("al", bill(*actions)).steps]
    assert sorted(map(id, ordered)) == sorted(map(id, actions))
    dates = [action.date for action in ordered if action.date]
    assert dates == sorted(dates)
