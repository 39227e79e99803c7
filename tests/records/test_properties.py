"""What holds for any bill number, any history and any order of loads."""

import random
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.records import Action, ActionType, Bill, Status
from hopper.records.identifiers import normalise_identifier
from hopper.records.timeline import timeline_of
from tests import builders, people_files
from tests.fakes import legiscan, nyleg, openstates
from tests.faults.specimens import files_of

repeatable = settings(derandomize=True, deadline=None, database=None)
states = st.sampled_from(sorted(JURISDICTIONS))
prefixes = st.sampled_from(("H", "S", "A", "HB", "SB", "AB", "HR", "AR", "HJR", "HJ", "SCR", "SC", "HJRES", "LD"))
numbers = st.integers(1, 99_999)


@repeatable
@given(st.sampled_from(("co", "in", "mi", "ny", "ri", "us")), st.text() | st.text("HSBJRA .-0125", max_size=70))
def test_any_text_is_refused_or_gets_a_spelling_that_stays(state, printed):
    try:
        normal = normalise_identifier(state, printed)
    except BadInput:
        return
    assert normal == normal.strip() != ""
    assert normalise_identifier(state, normal) == normal


@repeatable
@given(states, prefixes, numbers, st.sampled_from(("", ".", ". ", " ")), st.integers(0, 3), st.booleans())
def test_dots_spaces_zeros_and_case_make_no_other_bill(state, prefix, number, between, zeros, lower):
    printed = f" {between.join(prefix)}{between}{'0' * zeros}{number}\n"
    normal = normalise_identifier(state, printed.lower() if lower else printed)
    assert normal == normalise_identifier(state, f"{prefix} {number}")
    # The number and the chamber survive, so two bills never get one name. California's Assembly says House.
    assert normal.endswith(f" {number}") and (normal[0] == prefix[0] or (state, prefix) == ("ca", "AR"))


_LINES = {
    "Introduced": ActionType.INTRODUCED,
    "Referred to Rules": ActionType.REFERRED,
    "Do pass": ActionType.REPORTED,
    "Passed": ActionType.PASSED,
    "Failed to pass": ActionType.FAILED,
    "Withdrawn": ActionType.WITHDRAWN,
    "Sent to Governor": ActionType.SENT_TO_EXECUTIVE,
    "Vetoed": ActionType.VETOED,
    "Veto overridden": ActionType.VETO_OVERRIDDEN,
    "Signed by Governor": ActionType.SIGNED,
}
SIGNING, NO_NEWS = ("Signed by Governor", None), ("Fiscal note filed", "lower")
steps = st.tuples(st.sampled_from(list(_LINES)), st.sampled_from(("lower", "upper", None)))
histories = st.lists(steps, max_size=8)


def status(history, arrange=list, measure="bill", labelled=False):
    actions = [
        Action(date(2025, 1, 1) + timedelta(day), line, chamber, (_LINES[line],) if labelled else ())
        for day, (line, chamber) in enumerate(history)
    ]
    return timeline_of("tx", Bill(title="t", chamber="lower", measure=measure, actions=tuple(arrange(actions)))).status


@repeatable
@given(histories, st.randoms(), st.integers(0, 8))
def test_status_ignores_the_vendors_order_its_labels_and_lines_that_say_nothing(history, chance, place):
    assert (
        status(history)
        == status(history, lambda actions: chance.sample(actions, len(actions)))
        == status(history, labelled=True)
        == status([*history[:place], NO_NEWS, *history[place:]])
        == status([step for step in history for step in (step, step)])
    )


@repeatable
@given(histories, histories)
def test_only_a_veto_outweighs_a_signature_and_it_makes_no_resolution_a_law(before, after):
    is_vetoed = any("Veto" in line for line, _ in before + after)
    assert status([*before, SIGNING, *after]) in (Status.ENACTED, *[Status.VETOED] * is_vetoed)
    assert status([*before, SIGNING, *after], measure="resolution") is not Status.ENACTED


@repeatable
@given(histories)
def test_no_outcome_is_made_up(history):
    lines = {line for line, _ in history}
    passed_in = {chamber or "lower" for line, chamber in history if line == "Passed"}
    grounds = {
        Status.PASSED: passed_in,
        Status.PASSED_BOTH: len(passed_in) == 2,
        Status.ENACTED: lines & {"Signed by Governor", "Veto overridden"},
        Status.VETOED: lines & {"Vetoed", "Veto overridden"},
        Status.FAILED: "Failed to pass" in lines,
        Status.WITHDRAWN: "Withdrawn" in lines,
    }
    assert grounds.get(status(history), True)


def rival_accounts(chance):
    """Three sources' files on New York's bills, each as of two days, and disagreeing at random."""
    names = {1: "Ada Quill", 3: "Cy Thorn"}
    senators = {number: nyleg.member(number, name) for number, name in names.items()}
    people = [people_files.person(n, name, people_files.role(n, "upper", "ny")) for n, name in names.items()]
    yield {"members.json": nyleg.page(list(senators.values()), "member-sessions")}
    yield people_files.yaml_files(people, "ny")

    def accounts():
        for number in chance.sample(range(1, 5), 3):
            days = [f"2025-0{month}-08" for month in range(1, chance.randint(2, 4))]
            lines = list(zip(days, ("Referred to Finance", "Reported", "Passed Senate"), strict=False))
            yield (
                number,
                f"Title {chance.randrange(9)}",
                lines,
                chance.choice(list(names)),
                chance.choice(("", "Gist.")),
            )

    for day in (1, chance.choice((1, 2))):
        at = openstates.START + timedelta(day)
        yield {
            f"{number}.json": nyleg.one(
                nyleg.bill(f"S{number}", senators[by], title=title, actions=lines, summary=gist)
            )
            for number, title, lines, by, gist in accounts()
        }
        bills = [
            openstates.Bill(
                f"S {number}", "ny", "2025-2026", title, abstract=gist, sponsors=((names[by].split()[1], True),),
                actions=[(*line, "upper", []) for line in lines],
            )
            for number, title, lines, by, gist in accounts()
        ]  # fmt: skip
        yield chance.choice((openstates.scraper_files, openstates.json_files, openstates.csv_files))(bills, at)
        session = legiscan.Session("ny", 2025, flags={"year_end": 2026})
        for number, title, lines, by, _ in accounts():
            added = session.add(
                f"S{number:05}", title=title, history=[(*line, "S") for line in lines], sponsors=((by, 1),)
            )
            added.id = number
        yield legiscan.archive(session.json_files(), at)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_loads_ends_as_one_load_of_them_all(new_hopper, tmp_path, seed):
    chance = random.Random(seed)
    archives = [
        files if isinstance(files, bytes) else legiscan.archive(files_of(files)) for files in rival_accounts(chance)
    ]
    paths = [builders.write(tmp_path / f"{place}.zip", body) for place, body in enumerate(archives)]
    at_once, piecemeal = new_hopper(), new_hopper()
    at_once("import", *paths)
    at_once("promote", "--skip-refresh")

    # One file comes twice. A gate may refuse, or hold a loss, until the end.
    for path in chance.sample([*paths, chance.choice(paths)], len(paths) + 1):
        piecemeal("import", path)
        if chance.random() < 0.6:
            assert piecemeal("promote", "--skip-refresh", expect=None).status in (0, 3)
    piecemeal("promote", "--skip-refresh", "--force")

    assert piecemeal.content() == at_once.content()
    assert at_once.count("entities_bills") == 4 and at_once.count("bill_sponsorships WHERE legislator_id > 0")
