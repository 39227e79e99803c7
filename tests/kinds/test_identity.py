"""One person across ids and sources, whatever the order of loading."""

from tests import builders
from tests.people_files import key, merged_with, new_york_member, ocd, person, role, write_new_york, write_people

PEOPLE = (
    "SELECT array_agg(key ORDER BY key) FROM person_keys JOIN people ON slug = people_slug "
    "WHERE NOT hidden AND key NOT LIKE 'nyleg_person%' GROUP BY slug ORDER BY 1"
)


def in_new_york(number, name, district, **dates):
    return person(number, name, role(district, state="ny", **dates), image="https://legislature.example/photo.jpg")


def load_both_ways(new_hopper, one, other):
    first, second = new_hopper(), new_hopper()
    for hopper, paths in ((first, (one, other)), (second, (other, one))):
        for path in paths:
            hopper.load(path)
    assert first.content() == second.content()
    return first


def test_people_are_matched_by_seat_and_name(new_hopper, tmp_path):
    native = write_new_york(
        tmp_path / "members.json",
        new_york_member(1, "Robert Quill", 1),
        new_york_member(2, "Ines Pena", 2),
        new_york_member(3, "Cleo Marsh", 3),
        new_york_member(4, "Gus Thorn", 4),
        new_york_member(5, "Eve Wren", 5),
        new_york_member(6, "Ned Oak Jr.", 6),
    )
    theirs = write_people(
        tmp_path / "people",
        in_new_york(1, "Bob Quill", 1),
        # A compound surname, and dates that are wrong.
        in_new_york(2, "Inés Peña-Ortiz", 2, end="2019-01-01"),
        # The seat has passed from one of a family to another.
        in_new_york(3, "Cleo Marsh", 3, start="2025-06-01"),
        in_new_york(13, "Hal Marsh", 3, end="2025-03-01"),
        # Perhaps it has here too, so this is left for review.
        in_new_york(4, "Una Thorn", 4),
        in_new_york(5, "Eve Wren", 55),
        in_new_york(6, "Ned Oak Sr.", 6, end="2010-01-01"),
    )
    hopper = load_both_ways(new_hopper, native, theirs)
    assert [keys for keys in hopper.column(PEOPLE) if len(keys) > 1] == [
        [f"nyleg_member:{n}", key(n)] for n in (1, 2, 3)
    ]
    assert hopper.rows("SELECT key, candidate_keys FROM doubtful_people ORDER BY 1") == [
        (f"nyleg_member:{n}", [key(n)]) for n in (4, 6)
    ]


def test_open_states_gives_congress_its_ids_and_nothing_else(new_hopper, tmp_path):
    def in_congress(number):
        seat = {"type": "lower", "jurisdiction": "ocd-jurisdiction/country:us/government", "district": f"CA-{number}"}
        bioguide = {"scheme": "bioguide", "identifier": builders.bioguide(number)}
        return person(number, "Another Spelling", seat, other_identifiers=[bioguide])

    roster = builders.write(tmp_path / "roster.json", builders.roster([1, 2]))
    theirs = write_people(tmp_path / "people", in_congress(1), in_congress(3), person(4))
    hopper = load_both_ways(new_hopper, roster, theirs)
    assert hopper.rows(
        "SELECT display_name, jurisdiction, openstates_id FROM people "
        "LEFT JOIN entities_legislators ON slug = people_slug AND active ORDER BY 1"
    ) == [("Sample Member1", "us", ocd(1)), ("Sample Member2", "us", None), ("Sample Member4", "al", ocd(4))]


def test_someone_who_changes_house_is_one_person(new_hopper, tmp_path):
    native = write_new_york(tmp_path / "members.json", new_york_member(1, "Ada Quill", 9, "SENATE"))
    write_new_york(earlier := tmp_path / "earlier.json", new_york_member(2, "Ada Quill", 1, session=2023))
    roles = role(1, state="ny", end="2025-01-01"), role(9, "upper", "ny", start="2025-01-01")
    hopper = new_hopper()
    hopper.load(native, earlier)
    hopper.load(write_people(tmp_path / "people", person(1, "Ada Quill", *roles)))
    assert hopper.column(PEOPLE) == [["nyleg_member:1", "nyleg_member:2", key(1)]]
    assert hopper.one("SELECT chamber, district, active FROM entities_legislators") == ("upper", "9", True)


def test_a_merged_id_is_followed_and_leaves_an_alias(new_hopper, tmp_path):
    before = write_people(
        tmp_path / "before",
        person(1, "Ada Quill", role(1, start="2018-11-07")),
        person(2, "A. Quill", role(1, start="2026-01-01")),
    )
    after = write_people(
        tmp_path / "after", person(1, "Ada Quill", role(1, start="2018-11-07", end="2025-05-01"), **merged_with(2))
    )
    hopper = new_hopper()
    hopper.load(before)
    [(kept, kept_id), (lost, lost_id)] = hopper.rows("SELECT people_slug, id FROM entities_legislators ORDER BY id")
    assert hopper.column("SELECT reason FROM doubtful_people") == ["same seat and name under another id"]
    hopper.load(after)
    # The file that was merged away still says that she sits, and has the later date.
    assert hopper.one("SELECT id, people_slug, openstates_id, active FROM entities_legislators") == (
        kept_id, kept, ocd(1), False,
    )  # fmt: skip
    assert hopper.one("SELECT alias, people_slug FROM people_aliases") == (lost, kept)
    assert hopper.one("SELECT alias, legislator_id FROM legislator_aliases") == (lost_id, kept_id)
    assert hopper.count("doubtful_people") == 0
    assert load_both_ways(new_hopper, before, after).content() == hopper.content()


def test_namesakes_get_slugs_of_their_own_which_outlast_a_new_name(hopper, tmp_path):
    hopper.load(write_people(tmp_path, person(1, "Ada Quill"), person(2, "Ada Quill")))
    slugs = hopper.column("SELECT slug FROM people ORDER BY 1")
    hopper.load(write_people(tmp_path, person(1, "Ada Thorn", role(1, start="2022-11-09"))))
    assert hopper.column("SELECT slug FROM people ORDER BY 1") == slugs
    assert hopper.column("SELECT display_name FROM people ORDER BY 1") == ["Ada Quill", "Ada Thorn"]


def test_a_later_exclusion_hides_members_but_still_fills_gaps(hopper, tmp_path):
    native = write_new_york(tmp_path / "members.json", new_york_member(1, "Ada Quill", 1))
    theirs = write_people(tmp_path / "people", in_new_york(1, "Ada Quill", 1), in_new_york(2, "Gus Thorn", 2))
    hopper.load(native, theirs)
    whole = hopper.content()
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "NY"
    result = hopper("promote", "--json")
    assert result.counts("member") == {"skipped": 2}
    assert "exclusion list" in result.out
    assert hopper.rows("SELECT party, hidden FROM entities_legislators ORDER BY district") == [
        ("Independent", False),
        ("Independent", True),
    ]
    assert hopper.one("SELECT supplement_json FROM nyleg_member_staging") == {
        "key": key(1),
        "party": "Independent",
        "image": "https://legislature.example/photo.jpg",
    }
    hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = ""
    hopper("promote")
    assert hopper.content() == whole
    versions = hopper.row_versions()
    hopper.load(native, theirs)
    assert hopper.row_versions() == versions
