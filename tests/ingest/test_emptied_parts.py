"""A part that a newer copy leaves empty keeps its last value, in any order of loading. The files are constructed."""

from itertools import permutations

import pytest

from tests.builders import billstatus, roster, write

COPIES = (
    billstatus(stamp="2025-07-01T12:00:00Z", summary="<p>First.</p>", cosponsors=(2,)),
    billstatus(stamp="2025-07-02T12:00:00Z", summary="<p>Second.</p>", sponsor=None, cosponsors=(2,)),
    billstatus(stamp="2025-07-03T12:00:00Z", summary="", sponsor=None, cosponsors=(2, 3), actions=(), title="Newest"),
)


def sponsors(hopper):
    query = "SELECT role, district FROM bill_sponsorships JOIN entities_legislators ON id = legislator_id ORDER BY 2"
    return hopper.rows(query)


@pytest.mark.slow
def test_each_part_has_its_newest_value_whatever_the_order(new_hopper, tmp_path):
    files = [write(tmp_path / f"{number}.xml", copy) for number, copy in enumerate(COPIES)]
    members, contents = write(tmp_path / "roster.json", roster([1, 2, 3])), []
    for number, order in enumerate(permutations(files)):
        hopper = new_hopper()
        hopper("import", members)
        for batch in [order] if number % 2 else [[file] for file in order]:
            hopper("import", *batch)
        said = hopper("promote").err
        contents.append(hopper.content())
    assert all(content == contents[0] for content in contents)
    assert hopper.one("SELECT title, source_summary, status FROM entities_bills") == ("Newest", "Second.", "REFERRED")
    assert sponsors(hopper) == [("primary", "1"), ("cosponsor", "2"), ("cosponsor", "3")]
    assert "came without actions, lead sponsor, summary, so the last known value is kept: us/119/HR 1" in said

    versions = hopper.row_versions()
    hopper("import", *files, "--full")
    assert hopper.row_versions() == versions

    hopper.load(write(tmp_path / "whole.xml", billstatus(stamp="2025-07-04T12:00:00Z", sponsor=2, cosponsors=(1, 3))))
    assert (sponsors(hopper)[:2], hopper.count("bill_staging")) == ([("cosponsor", "1"), ("primary", "2")], 1)


def test_what_is_kept_goes_through_an_archive(hopper, tmp_path):
    hopper.env["HOPPER_TODAY"] = "2027-06-01"
    hopper.load(write(tmp_path / "in", {"roster.json": roster([1, 2, 3]), "a.xml": COPIES[0], "b.xml": COPIES[2]}))
    content = hopper.content()
    hopper("prune", "--archive", "us/119", "--out", tmp_path / "out")
    hopper("import", *(tmp_path / "out").iterdir())
    hopper("promote", "--all-staging")
    assert hopper.content() == content
    assert sponsors(hopper)[0] == ("primary", "1")
