"""Figures that a reporter could misread. Every bill and person is constructed."""

from tests.fakes.openstates import Bill, Vote
from tests.people_files import person, role, write_bills, write_people
from tests.reading import client_of, words


def test_a_law_counts_once_beside_its_twin_and_a_party_once_whatever_its_partners(hopper):
    law = [("2025-06-10", "SUBSTITUTED FOR A2", "lower", []), ("2025-07-01", "SIGNED CHAP.5", "upper", [])]
    twin = [("2025-06-10", "SUBSTITUTED BY S1", "lower", [])]
    bills = [Bill(number, "ny", "2025-2026", actions=its) for number, its in (("S 1", law), ("A 2", twin))]
    parties = ("Democratic", "Democratic/Working Families")
    people = [person(n, None, role(n, state="ny"), party=[{"name": party}]) for n, party in enumerate(parties, 1)]
    hopper.load(write_people(hopper.home / "people", *people), write_bills(hopper.home / "bills", *bills))
    assert hopper.count("entities_bills WHERE status = 'ENACTED'") == 2
    with client_of(hopper) as client:
        page = words(client, "/states/ny/")
        assert "Enacted 1 Substituted 1" in page and "2&nbsp;Democratic" in page
        [gap] = client.get("/api/votes?state=ny").json()["notes"]
        assert gap.startswith("No roll call is held for New York") and gap in words(client, "/votes/?state=ny")


def test_one_chambers_override_is_not_told_as_the_vetos_end(hopper):
    history = [
        ("2026-06-19", "Vetoed by Governor", "executive", ["executive-veto"]),
        ("2026-08-01", "Veto overridden", "upper", ["veto-override-passage"]),
    ]
    people = write_people(hopper.home / "people", person(1, None, role(1, "upper", "nh")))
    hopper.load(people, write_bills(hopper.home / "bills", Bill("SB 1", "nh", "2026", actions=history)))
    assert "NH SB 1  override by a chamber  Vetoed" in hopper("moved").out
    with client_of(hopper) as client:
        assert "The veto still stands" in words(client, "/moved/")
        assert "the veto still stands" in words(client, "/bills/nh/2026/SB1/")
        assert 'good"' not in client.get("/moved/").text + client.get("/bills/nh/2026/SB1/").text


def test_a_seat_with_two_holders_hides_nobody_elses_absence(hopper):
    names = [f"Gus Oak{letter}" for letter in "abcdefghijklmnopqrstuv"]
    people = [person(n, name, role(min(n, 21), "upper", "de", "2025-01-01")) for n, name in enumerate(names, 1)]
    rolls = {"2026-02-03": names[:-2] + names[-1:], "2026-02-04": names[1:-1]}
    votes = tuple(Vote("Passage", day, "upper", dict.fromkeys(roll, "yes")) for day, roll in rolls.items())
    bill = Bill("SB 1", "de", "153", sponsors=(), votes=votes)
    hopper.load(write_people(hopper.home / "people", *people), write_bills(hopper.home / "bills", bill))
    counts = hopper.rows(
        "SELECT roll_calls, missed FROM mv_legislator_votes JOIN entities_legislators l ON l.id = legislator_id "
        "ORDER BY people_slug"
    )
    assert counts == [(2, 1), *[(2, 0)] * 19, (1, 0), (1, 0)]


def test_a_vote_without_a_tally_is_not_nil_to_nil(hopper):
    bill = Bill("SB 1", "de", "153", sponsors=(), votes=(Vote("Agreed to by voice", "2026-02-03", "upper", {}),))
    people = write_people(hopper.home / "people", person(1, None, role(1, "upper", "de")))
    hopper.load(people, write_bills(hopper.home / "bills", bill))
    [line] = [line for line in hopper("bill", "DE SB 1").out.splitlines() if "by voice" in line]
    assert "0" not in line.split()
    with client_of(hopper) as client:
        assert "Agreed to by voice Its source counts no yeas or nays." in words(client, "/bills/de/153/SB1/")


def test_of_namesakes_those_who_sit_are_offered_first(hopper):
    gone = [
        person(n, f"{name} Oak", role(n, "upper", "de", "2011-01-01", "2013-01-01"))
        for n, name in enumerate(("Abe", "Ben", "Cal"), 1)
    ]
    hopper.load(write_people(hopper.home / "people", *gone, person(4, "Zoe Oak", role(4, "upper", "de"))))
    with client_of(hopper) as client:
        assert "could be zoe-oak" in client.get("/api/votes?member=Oak").json()["detail"]
