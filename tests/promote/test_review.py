"""`hopper review`: what it lists, and that a decision holds at once, through a rebuild, and no longer once undone."""

import pytest

from tests.fakes.openstates import Bill, Vote
from tests.people_files import key, new_york_member, ocd, person, role, write_bills, write_new_york, write_people

IDS = "SELECT id, people_slug FROM entities_legislators ORDER BY 1"


@pytest.fixture
def loaded(hopper, tmp_path):
    """Two Quills in one house, and Gus Thorn under two ids."""
    people = person(1, "Ada Quill"), person(2, "Bob Quill"), person(3, "Gus Thorn"), person(4, "Gus Thorn", role(3))
    vote = Vote("Third reading", "2026-02-03", "lower", {"Quill": "yes"})
    bills = (
        Bill("HB 1", sponsors=(("Quill", True),), votes=(vote,)),
        Bill("HB 2", sponsors=(("Quill", True), ("Thorn", False))),
        Bill("HB 3", sponsors=(("Speaker", True), ("Rules Committee", False))),
    )
    hopper.load(write_people(tmp_path / "people", *people), write_bills(tmp_path / "bills", *bills))
    return hopper


def open_names(hopper):
    return {entry["name"] for entry in hopper("review", "--json").json["names"]}


def linked(hopper, name, table="bill_sponsorships"):
    query = f"SELECT openstates_id FROM {table} JOIN entities_legislators l ON l.id = legislator_id WHERE name = %s"
    return hopper.column(query, name)


def assert_outlives_a_rebuild(hopper):
    hopper.assert_views_are_whole()
    before = hopper.content()
    hopper("promote", "--all-staging")
    assert hopper.content() == before


def test_the_list(loaded):
    listed = loaded("review", "--json").json
    assert [
        (n["name"], n["chamber"], n["sponsorships"], n["votes"], len(n["candidates"])) for n in listed["names"]
    ] == [
        ("Quill", None, 2, 0, 2),
        ("Quill", "lower", 0, 1, 2),
        ("Speaker", None, 1, 0, 0),
        ("Thorn", None, 1, 0, 2),
    ]
    [doubt] = listed["people"]
    assert (doubt["key"], doubt["candidates"]) == (key(3), [{"key": key(4), "name": "Gus Thorn"}])
    assert "ada-quill-" in loaded("review", "--state", "AL").out
    assert loaded("review", "--state", "TX").out == "Nothing to review.\n"


def test_link(loaded):
    before = loaded.content()
    slug = loaded.one("SELECT people_slug FROM person_keys WHERE key = %s", key(2))
    assert slug in loaded("review", "link", "AL", "quill", slug).out
    loaded("review", "link", "AL", "Speaker", "--nobody")
    assert (linked(loaded, "Quill"), linked(loaded, "Quill", "votes")) == ([ocd(2)] * 2, [ocd(2)])
    assert open_names(loaded) == {"Thorn"}
    assert [(d["subject"], d["key"]) for d in loaded("review", "decisions", "--json").json] == [
        ("Quill", key(2)),
        ("Speaker", None),
    ]
    assert_outlives_a_rebuild(loaded)
    loaded("review", "link", "AL", "Quill", ocd(1), "--chamber", "lower")
    assert (linked(loaded, "Quill"), linked(loaded, "Quill", "votes")) == ([ocd(2)] * 2, [ocd(1)])
    for name in ("Quill", "Speaker"):
        loaded("review", "link", "AL", name, "--undo")
    assert loaded.content() == before


def test_a_link_settles_the_open_uses_and_takes_linked_ones_only_if_told_to(hopper, tmp_path):
    people = person(1, "Ada King", role(1, "upper")), person(2, "Bob King"), person(3, "Cy King")
    in_senate = (("2026-01-13", "Introduced", "upper", ["introduction"]),)
    bills = Bill("SB 1", sponsors=(("King", True),), actions=in_senate), Bill("HB 1", sponsors=(("King", True),))
    hopper.load(write_people(tmp_path / "people", *people), write_bills(tmp_path / "bills", *bills))

    def link(*flags, expect=0):
        result = hopper("review", "link", "AL", "King", ocd(2), *flags, expect=expect)
        return result.out, sorted(linked(hopper, "King"))

    said, kings = link()
    assert (kings, "in 1 open use" in said, "(SB 1)" in said) == ([ocd(1), ocd(2)], True, True)
    said, kings = link("--override", "--dry-run")
    assert (kings, "in place of ada-king" in said) == ([ocd(1), ocd(2)], True)
    assert link("--override")[1] == [ocd(2), ocd(2)]
    assert_outlives_a_rebuild(hopper)


def test_a_name_that_is_linked_everywhere_is_taken_only_by_an_override(loaded, tmp_path):
    loaded.load(write_bills(tmp_path / "more", Bill("HB 9", sponsors=(("Ada Quill", True),))))
    assert "add --override" in loaded("review", "link", "AL", "Ada Quill", ocd(2), expect=2).err
    assert (linked(loaded, "Ada Quill"), loaded.count("link_decisions")) == ([ocd(1)], 0)


def test_merge(loaded):
    before, slugs = loaded.content(), loaded.column("SELECT slug FROM people ORDER BY 1")
    ids = loaded.rows(IDS)
    loaded("review", "merge", key(4), key(3))
    assert (linked(loaded, "Thorn"), loaded.count("mv_legislator_profiles")) == ([ocd(3)], 3)
    assert loaded("review", "--json").json["people"] == []
    assert key(4) in loaded("review", "decisions", "--state", "AL").out
    assert_outlives_a_rebuild(loaded)
    loaded("review", "merge", key(3), key(4), "--undo")
    assert (loaded.content(), loaded.column("SELECT slug FROM people ORDER BY 1")) == (before, slugs)
    assert loaded.count("people_aliases") == 0
    assert (loaded.count("legislator_aliases"), loaded.rows(IDS)) == (0, ids)


@pytest.mark.parametrize("excluded", ["", "NY"])
def test_split(hopper, tmp_path, excluded):
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = excluded
    native = write_new_york(tmp_path / "members.json", new_york_member(1, "Ada Quill", 1))
    hopper.load(native, write_people(tmp_path / "people", person(1, "Ada Quill", role(1, state="ny"))))
    before = hopper.content()
    hopper("review", "split", "nyleg_member:1", key(1))
    assert hopper.count("people WHERE NOT hidden") == (1 if excluded else 2)
    assert hopper.count("people WHERE external_ids ?& '{nyleg_member,openstates}'") == 0
    assert hopper("review", "--json").json["people"] == []
    assert_outlives_a_rebuild(hopper)
    hopper("review", "split", "nyleg_member:1", key(1), "--undo")
    assert hopper.content() == before


def test_a_decision_that_cannot_hold_is_refused_and_not_stored(loaded, tmp_path):
    loaded.load(write_people(tmp_path / "wy", person(9, None, role(9, state="wy"))))
    loaded("review", "merge", key(1), key(2))
    loaded("review", "split", key(1), key(3))
    for arguments, cause in (
        (("link", "AL", "Nobody", key(1)), "No such sponsor"),
        (("link", "AL", "Quill", "no-such-slug"), "Nobody has the key"),
        (("link", "AL", "Quill", key(9)), "never sat in AL"),
        (("link", "AL", "Quill"), "either a person or --nobody"),
        (("link", "AL", "Quill", "--undo"), "no such link"),
        (("split", key(1), ocd(1)), "the same record"),
        (("split", key(1), key(2), "--undo"), "no such split"),
        (("merge", key(2), key(3)), "earlier split"),
    ):
        assert cause in loaded("review", *arguments, expect=2).err
    assert len(loaded("review", "decisions", "--json").json) == 2


def test_excluding_the_only_state_held_is_not_taken_for_a_lack_of_members(loaded):
    [(state,)] = loaded.rows("SELECT DISTINCT jurisdiction FROM entities_bills")
    loaded.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = state
    for _ in range(2):
        loaded("promote")
    assert loaded.count("entities_bills WHERE NOT hidden") == 0


def test_a_link_to_one_chambers_member_leaves_a_namesakes_chamber_to_be_decided(hopper, tmp_path):
    def crossed(identifier, *chambers):
        actions = tuple(("2026-01-13", "Introduced", chamber, ["introduction"]) for chamber in chambers)
        return Bill(identifier, sponsors=(("Thorn", True), ("King", False)), actions=actions)

    people = person(1, "Ada King", role(1, "upper")), person(2, "Bob King"), person(3, "Gus Thorn")
    bills = crossed("SB 1", "upper", "lower"), crossed("HB 1", "lower", "upper")
    hopper.load(write_people(tmp_path / "people", *people), write_bills(tmp_path / "bills", *bills))
    kings = """SELECT identifier, openstates_id FROM bill_sponsorships s JOIN entities_bills b ON b.id = bill_id
               LEFT JOIN entities_legislators l ON l.id = legislator_id WHERE s.name = 'King'"""

    said = hopper("review", "link", "AL", "King", ocd(2)).out
    assert dict(hopper.rows(kings)) == {"HB 1": ocd(2), "SB 1": None}
    assert "in 1 open use" in said and "namesake" in said and open_names(hopper) == {"King"}
    hopper("review", "link", "AL", "King", ocd(1))
    assert dict(hopper.rows(kings)) == {"HB 1": ocd(2), "SB 1": ocd(1)}
    assert_outlives_a_rebuild(hopper)
    hopper("review", "link", "AL", "King", "--undo")
    assert dict(hopper.rows(kings)) == {"HB 1": None, "SB 1": None}
