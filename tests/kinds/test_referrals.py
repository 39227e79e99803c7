"""Which committees a bill was sent to, and which committee a name means."""

import pytest

from hopper.kinds.referrals.names import Committees, Known
from tests.committee_files import committee, write_committees
from tests.fakes.openstates import Bill
from tests.people_files import write_bills

KNOWN = [
    Known(id_, name, others, chamber, False, True)
    for id_, name, others, chamber in (
        ("h-jud", "Judiciary", (), "lower"),
        ("s-jud", "Judiciary", (), "upper"),
        ("h-ways", "Ways and Means", ("W&M",), "lower"),
        ("h-app", "Appropriations", (), "lower"),
        ("h-aging", "Aging, Select", (), "lower"),
        ("j-audit", "Audit", (), "joint"),
        ("s-rules", "Rules", (), "upper"),
        ("s-rules-2", "Rules", (), "upper"),
    )
]
STAYS = (
    "SELECT identifier, name, committee_id, referred_date::text, reported_date::text, pending "
    "FROM bill_committees JOIN entities_bills b ON b.id = bill_id ORDER BY 1, position"
)


@pytest.mark.parametrize(
    ("name", "chamber", "meant"),
    [
        ("Judiciary", "lower", "h-jud"),
        ("Senate Committee on Judiciary", "lower", "s-jud"),
        ("WAYS & MEANS (H)", None, "h-ways"),
        ("W&M", "lower", "h-ways"),
        ("Select Committee on Aging", "lower", "h-aging"),
        ("Joint Audit Committee", "upper", "j-audit"),
        ("Judiciary", None, None),
        ("Ways and Means", "upper", None),
        ("Ways and Means", None, None),
        ("Appropriations - Education", "lower", None),
        ("Select Committee on Judiciary", "lower", None),
        ("Judiciary Subcommittee", "lower", None),
        ("Rules", "upper", None),
    ],
)
def test_a_name_is_linked_only_where_it_is_certain(name, chamber, meant):
    committees = Committees("al", KNOWN)
    assert committees.link(name, committees.chamber_of(name, chamber)) == meant


def bill(number, *lines):
    days = (f"2026-02-{day:02}" for day in range(1, 28))
    return Bill(f"HB {number}", actions=tuple((day, *line) for day, line in zip(days, lines, strict=False)))


def referred(words, chamber="lower"):
    return words, chamber, ["referral-committee"]


def test_a_bill_is_followed_through_its_committees_and_a_doubt_goes_to_review(new_hopper, tmp_path):
    to_judiciary = referred("Referred to the Committee on Judiciary")
    reported, passed = ("Reported out", "lower", ["committee-passage"]), ("Passed", "lower", ["passage"])
    bills = write_bills(
        tmp_path / "bills",
        bill(1, to_judiciary),
        bill(2, to_judiciary, reported, passed, referred("Referred to Judiciary", "upper")),
        bill(3, to_judiciary, referred("Re-referred to Jud. Affairs")),
        bill(4, referred("Referred to the Committee of the Whole")),
    )
    staff = {"extras": {"staff": "A. Clerk, 334-555-0199"}}
    listed = committee(1, "Judiciary", **staff), committee(2, "Judiciary", "upper"), committee(3, "Judiciary")
    people, committees = write_committees(tmp_path / "people"), write_committees(tmp_path / "committees", *listed)
    hopper, at_once = new_hopper(), new_hopper()
    hopper.load(people, bills)
    assert hopper.count("bill_committees WHERE committee_id IS NULL") == 5
    hopper.load(committees)
    at_once.load(committees, bills)
    assert hopper.content() == at_once.content()
    assert hopper.rows(STAYS) == [
        ("HB 1", "Committee on Judiciary", "al-c1", "2026-02-01", None, True),
        ("HB 2", "Committee on Judiciary", "al-c1", "2026-02-01", "2026-02-02", False),
        ("HB 2", "Judiciary", "al-c2", "2026-02-04", None, True),
        ("HB 3", "Committee on Judiciary", "al-c1", "2026-02-01", None, False),
        ("HB 3", "Jud", None, "2026-02-02", None, True),
    ]
    assert hopper.count("bill_events WHERE kind = 'committees' AND NOT correction") == 0
    assert hopper.count("committee_staging WHERE raw_json::text LIKE '%%Clerk%%'") == 0
    assert not any(b"Clerk" in path.read_bytes() for path in hopper.home.rglob("*") if path.is_file())

    assert [row["name"] for row in hopper("review", "--json").json["committees"]] == ["Jud"]
    assert "no committee 'al-c9'" in hopper("review", "committee", "AL", "Jud", "al-c9", expect=2).err
    hopper("review", "committee", "AL", "jud", "al-c1")
    assert hopper.count("bill_committees WHERE committee_id IS NULL") == 0
    hopper("review", "committee", "AL", "Jud", "--undo")
    assert hopper.content() == at_once.content()
