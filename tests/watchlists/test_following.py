"""What a list follows, and what it takes for news. Every bill is constructed."""

from datetime import date

import pytest

from hopper.kinds.bills.additions import new_actions
from tests.builders import write
from tests.fakes.openstates import Vote
from tests.people_files import key, person, role, write_people
from tests.watchlists.desk import bill, passed, step


def test_each_line_is_added_or_reported_and_a_bill_can_be_waited_for(desk):
    old = [bill(number, session="2023rs", filed="2023-03-07") for number in ("HB 1", "HB 8", "HB 9")]
    special = bill("SB 1", session="2026s1", filed="2026-01-20")
    desk.on("2026-02-01", *old, special, bill("HB 1", "Rent"), bill("SB 1"))
    typed = ("hb1: ask Ada", "SB 1", "HB 8", "2023 HB 8", "HF 2", "rent", "ZZ/HB 1", "HB 1")
    reports = desk("add", "Desk", *typed, "--state", "AL", "--json", expect=1).json
    assert [report["fate"][:3] for report in reports] == ["add", "not", "not", "add", "not", "not", "not", "alr"]
    assert [report["detail"] for report in reports[:5]] == [
        "AL HB 1 (2026rs): Rent",
        "It fits AL SB 1 (2026rs), AL SB 1 (2026s1). Name one of them.",
        "AL 2026rs, 2026s1 has no HB 8. An older session has AL HB 8 (2023rs). Correct it, or wait for it to be filed.",
        "AL HB 8 (2023rs), in a session that has closed: An act",
        "AL 2026rs, 2026s1 has no HF 2. Its numbers start with SB, HB. Correct it, or wait for it to be filed.",
    ]

    desk("add", "desk", "AL HB 9: =soon", "AL HB 10", "AL 2027 HB 1", "--wait")
    desk.on("2026-02-02", bill("HB 10", session="2023rs", filed="2023-03-07"), bill("HB 9", "Fees", "2026-02-02"))
    assert desk.news("Desk") == {"HB 9": ["New bill, introduced Feb 2, 2026. Status: Introduced"]}
    shown = desk("show", "Desk", "--json").json
    assert [(each["bill"], each["note"]) for each in shown["bills"]] == [
        ("HB 9", "=soon"), ("HB 1", "ask Ada"), ("HB 8", None),
    ]  # fmt: skip
    assert [each["follows"] for each in shown["entries"]] == ["AL HB 10 (2026)", "AL HB 1 (2027)"]

    sheet = write(desk.hopper.home / "desk.csv", desk("show", "Desk", "--csv").out.encode())
    desk("add", "Copy", "--from", sheet, "--wait")
    assert desk("show", "Copy", "--csv").out == sheet.read_bytes().decode()
    assert "fits AL HB 1 (2026rs) (no. 1), AL HB 1 (2027)" in desk("remove", "Desk", "HB 1", expect=2).err
    desk("remove", "Desk", "AL 2027 HB 1", "hb9")
    desk("delete", "Copy")
    [left] = desk("--json").json
    assert (left["name"], left["bills"], left["waiting"]) == ("Desk", 2, 1)


@pytest.mark.slow
def test_bills_twins_searches_and_sponsors_bring_news_and_the_past_brings_none(desk):
    desk("add", "Search", "--query", "SB 53 or SB 79")
    desk("add", "Topic", "--topic", "housing", "--state", "AL")
    thorn = (("Thorn", True),)
    first = [bill("HB 1"), bill("HB 2", "Tenant rights", "2026-02-01"), bill("SB 53"), bill("SB 54", sponsors=thorn)]
    desk.on("2026-02-01", *first)
    desk("add", "Bills", "AL HB 1")
    desk("add", "Thorn", "--sponsor", "Sen. Thorn")
    # The rest of a first load, an old session, and a vote that was never fetched before.
    old_vote = Vote("Third reading", "2026-01-14", "lower", {"Ada Quill": "yes"})
    old = bill("SB 79", "Tenant rights", "2023-03-07", session="2023rs", sponsors=thorn)
    desk.on("2026-02-02", bill("HB 3", "Tenant fees"), old, desk.moved("HB 1", votes=(old_vote,)))
    desk.on("2026-02-02", desk.moved("SB 79", passed("2023-04-01")))
    assert [desk.news(name) for name in ("Search", "Topic", "Bills", "Thorn")] == [{}] * 4

    vote = Vote("Third reading", "2026-02-03", "lower", {"Ada Quill": "yes", "Ben Peña": "excused"})
    desk.on(
        "2026-02-04",
        desk.moved("HB 1", passed("2026-02-03"), votes=(old_vote, vote)),
        bill("SB 7", "Eviction notices", "2026-02-03", companion="HB 1"),
        bill("SB 79", filed="2026-02-03", sponsors=thorn),
        desk.moved("SB 53", step("2026-02-03")),
        desk.moved("SB 54", title="Another title"),
    )
    new = ["New bill, introduced Feb 3, 2026. Status: Introduced"]
    assert desk.news("Bills") == {
        "HB 1": [
            "Status: Passed one chamber (was: Introduced)",
            "House vote, Feb 3, 2026: passed, 1-0. Third reading",
            "Feb 3, 2026: Motion to Read a Third Time and Pass - Adopted",
        ],
        "SB 7": new,
    }
    assert "AL SB 7 (2026 Regular Session, companion of HB 1): Eviction notices" in desk.hopper("digest", "Bills").out
    assert desk.news("Search") == {"SB 53": ["Feb 3, 2026: Read for the second time"], "SB 79": new}
    assert (desk.news("Topic"), desk.news("Thorn")) == ({"SB 7": new}, {"SB 79": new})

    # Hopper was off for two months. Meanwhile the list gains a bill whose own news is older.
    desk.on("2026-04-10", desk.moved("SB 54", step("2026-02-05")), desk.moved("HB 2", step("2026-02-05")))
    desk("add", "Bills", "AL HB 2")
    assert desk.news("Thorn")["SB 54"] == ["Feb 5, 2026: Read for the second time"]
    desk.on("2026-04-10", desk.moved("SB 7", step("2026-04-10")))
    desk.hopper.db.execute("UPDATE bill_events SET correction = true WHERE id = (SELECT max(id) FROM bill_events)")
    assert {number: len(lines) for number, lines in desk.news("Bills").items()} == {"HB 1": 3, "SB 7": 1}


@pytest.mark.slow
def test_a_sponsor_is_followed_through_a_merge_its_undoing_and_a_rebuild(desk):
    hopper = desk.hopper
    twins = [person(13, "Gus Wren", role(9)), person(14, "Augustus Finch", role(10))]
    hopper("import", write_people(hopper.home / "more", *twins))
    desk.on(
        "2026-02-01", bill("HB 1", sponsors=(("Gus Wren", True),)), bill("HB 2", sponsors=(("Augustus Finch", True),))
    )
    for name, sponsors in {"Wren": ["Wren"], "Finch": ["Finch"], "Both": ["Wren", "Finch"]}.items():
        desk("add", name, *(f"--sponsor={sponsor}" for sponsor in sponsors))

    def followed():
        return [
            [each["bill"] for each in desk("show", name, "--json").json["bills"]] for name in ("Wren", "Finch", "Both")
        ]

    hopper("review", "merge", key(13), key(14))
    assert followed() == [["HB 1", "HB 2"]] * 3
    hopper("review", "merge", key(13), key(14), "--undo")
    hopper("promote", "--all-staging")
    assert followed() == [["HB 1"], ["HB 2"], ["HB 1", "HB 2"]]


def action(position, day, words, kind="OTHER"):
    return position, date(2026, 2, day), words, "lower", kind, kind, None


HELD = [action(1, 1, "Introduced", "INTRODUCED"), action(2, 3, "Pending", "REFERRED")]


@pytest.mark.parametrize(
    ("now", "same_source", "gained"),
    [
        ([HELD[0], action(2, 2, "Heard"), action(3, 3, "Pending", "REFERRED")], True, ["Heard"]),
        ([*HELD, action(3, 3, "Pending", "REFERRED")], True, ["Pending"]),
        ([HELD[0], action(2, 4, "Pending", "REFERRED")], True, []),
        ([HELD[0], action(2, 3, "Pending in committee", "REFERRED")], True, []),
        ([HELD[0], action(2, 3, "Reported", "REPORTED")], True, ["Reported"]),
        (
            [action(1, 1, "Filed"), action(2, 1, "Read"), action(3, 3, "Sent"), action(4, 4, "Passed")],
            False,
            ["Passed"],
        ),
    ],
)
def test_an_action_that_is_only_reworded_is_not_new(now, same_source, gained):
    detail = new_actions(HELD, now, {"last_action_date": date(2026, 2, 3)}, same_source)
    assert [each["description"] for each in detail["new"]] == gained
