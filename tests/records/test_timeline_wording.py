"""Constructed lines, in the manner of the legislatures' clerks."""

import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopper.records import Action, ActionType, Bill
from hopper.records.timeline import timeline_of
from hopper.records.timeline.reading import read
from hopper.records.timeline.wording import type_from_wording
from hopper.sources.openstates.labels import types_of
from tests import clerks_lines

LINES = {
    "INTRODUCED": ["Filed", "Intro., P1C.", "Passed First Reading", "Received from the House", "Radicado"],
    "REFERRED": [
        "Re-ref Com On Rules",
        "To Finance",
        "First Reading Judiciary",
        "Referred to Elections and Constitutional Amendments",
        "Withdrawn from Committee on Rules; re-referred to Finance",
        "Passed Second Reading as amended and referred to WAM",
    ],
    "REPORTED": [
        "Do pass",
        "From committee: Do pass as amended.",
        "Reported back, do not pass",
        "Committee Executive Action--Bill Passed",
        "Committee Report: Inexpedient to Legislate",
        "Reptd Fav",
    ],
    "AMENDED": ["Amendment H-12 adopted.", "(H) AM NO 3 ADOPTED UC", "Floor Amendment Passed", "(S) Amended"],
    "PASSED": [
        "Read third time. Passed. (Ayes 38. Noes 0.)",
        "Third Reading Passed - No Amendments",
        "Senate passed Sub A in concurrence",
        "Second reading, passed, yeas 80 nays 12",
        "Ought to Pass: MA VV",
        "Introduced and adopted",
        "Signed by Speaker",
        "Aprobado por el Senado en Votación Final",
    ],
    "FAILED": [
        "Failed to pass",
        "Did not pass",
        "Do pass motion failed",
        "Motion for passage failed",
        "Committee failed to recommend passage",
        "Bill was not passed",
        "Third Reading - Lost",
        "Ought to Pass: MF RC 170-190",
        "Indefinitely postponed",
        "Died in committee; companion bill passed, see SB 2 (Ch. 2025-1)",
    ],
    "WITHDRAWN": [
        "3/4/25: WITHDRAWN",
        "Withdrawn at sponsor’s request",
        "RECOMMIT, ENACTING CLAUSE STRICKEN",
    ],
    "SENT_TO_EXECUTIVE": ["Pres. To Gov. 6/1/2025", "Signed by Speaker and sent to Governor"],
    "SIGNED": ["Governor Approved", "SIGNED CHAP.12", "Item vetoed, signed by Governor."],
    "VETOED": ["Vetoed by Governor", "Pocket Veto"],
    "VETO_OVERRIDDEN": ["Motion to override veto prevailed", "Passed notwithstanding the Governor's veto"],
    "ENACTED": ["Public Act . . . . 104-0001", "LAW W/O GOV SIGNATURE", "Pub. Ch. 12"],
    "OTHER": [
        "Not concurred",
        "Senate concurred",
        "Motion to table failed",
        "Motion to recommit failed",
        "Motion to suspend rules adopted",
        "Smith MO7 Indefinitely postpone filed",
        "Smith MO8 that LB1 becomes law notwithstanding the objections of the Governor filed",
        "Veto sustained",
        "Motion to override veto failed",
        "Governor Line Item Veto",
        "Amendment withdrawn",
        "Amendment 2 not adopted",
        "Smith FA12 withdrawn",
        "Withdrawn from committee",
        "Representative Smith withdrawn as a coauthor",
        "Not signed by Governor",
        "Not approved by Governor",
        "Not vetoed",
        "Not reported out of committee",
        "Emergency clause adopted",
        "2nd Reading Passed",
        "Passed over",
        "Comp. became Pub. Ch. 12",
        "",
    ],
}


@pytest.mark.parametrize(("line", "expected"), [(line, type_) for type_ in LINES for line in LINES[type_]])
def test_a_line_gets_its_type(line, expected):
    assert (type_from_wording(line) or "OTHER") == expected


def test_the_rules_read_other_legislatures_lines():
    expected = dict(clerks_lines.lines())
    assert {line: type_from_wording(line) or "OTHER" for line in expected} == expected


@pytest.mark.parametrize(
    ("state", "lines", "status"),
    [
        ("me", ["Report READ and ACCEPTED. READ ONCE.", "READ A SECOND TIME and PASSED TO BE ENGROSSED"], "REPORTED"),
        ("me", ["PASSED TO BE ENGROSSED", "PASSED TO BE ENACTED"], "PASSED"),
        ("ok", ["Passed House", "Engrossed, signed, to Senate"], "PASSED"),
        ("la", ["Passed House", "Finally passed, ordered to the Senate."], "PASSED"),
    ],
)
def test_a_step_on_the_way_is_not_counted_as_a_further_passage(state, lines, status):
    bill = Bill(title="", chamber="lower", actions=tuple(Action(None, line) for line in lines))
    assert timeline_of(state, bill).status == status


@settings(max_examples=10)
@given(st.text(), st.text())
def test_only_the_start_of_a_long_line_is_read(tail, other_tail):
    start = "motion to amend the committee report " * 10
    assert type_from_wording(start + tail) == type_from_wording(start + other_tail)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([], ()),
        (["reading-2", "filing", "a-new-label"], ()),
        (["reading-3", "passage"], ("PASSED",)),
        (["referral-committee", "introduction"], ("INTRODUCED", "REFERRED")),
        (["amendment-failure", "failure"], ("OTHER",)),
        (["executive-veto", "executive-veto-line-item"], ("OTHER",)),
        (["executive-signature", "executive-veto-line-item"], ("SIGNED",)),
    ],
)
def test_labels_give_the_same_types_in_any_order(labels, expected):
    assert types_of(labels) == types_of(reversed(labels)) == expected


@pytest.mark.corpus
def test_wording_agrees_with_the_labelled_milestones(corpus):
    right = total = 0
    with (corpus / "actions/actions.csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            if labelled := set(types_of(row["classification"].split("|"))) - {ActionType.OTHER}:
                total += int(row["count"])
                right += int(row["count"]) * (read(row["state"], row["description"], (), True).type in labelled)
    assert right / total > 0.96
