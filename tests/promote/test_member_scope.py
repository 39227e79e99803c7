"""A small change to members reads one legislature's records, and ends as a reading of everyone's would."""

import pytest

from hopper.kinds.people import identity
from tests.people_files import person, role, write_people

ALABAMA = [person(n) for n in range(1, 7)]
GEORGIA = [person(n, None, role(n, state="ga")) for n in range(11, 17)]
MOVER = person(20, None, role(20, start="2011-01-01", end="2015-01-01"), role(20, state="ga", start="2019-01-01"))


@pytest.fixture
def read(hopper, tmp_path, monkeypatch):
    """Loads the people given, and returns how many records each attempt at them compared."""
    hopper.load(write_people(tmp_path / "first", *ALABAMA, *GEORGIA, MOVER))
    sizes, resolve = [], identity.resolve

    def watched(records, *decisions):
        sizes.append(len(records := list(records)))
        return resolve(records, *decisions)

    def load(*people):
        monkeypatch.setattr(identity, "resolve", watched)
        hopper.load(write_people(tmp_path / "later", *people))
        tried, content = list(sizes), hopper.content()
        hopper("promote", "--all-staging")
        assert hopper.content() == content
        return tried

    return load


def test_a_new_address_reads_its_legislature_and_those_who_have_left_it(hopper, read):
    assert read(person(1, email="one@legislature.example"), *ALABAMA[1:]) == [7]
    assert hopper.count("people WHERE contact ->> 'email' = 'one@legislature.example'") == 1


def test_someone_who_also_sat_elsewhere_is_worked_out_from_all_records(read):
    assert read(*GEORGIA, MOVER | {"email": "mover@legislature.example"}) == [7, 13]


def test_a_newcomer_is_compared_with_everyone(read):
    assert read(*ALABAMA, person(7)) == [14]
