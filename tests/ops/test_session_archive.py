"""The archive of a dormant session, and its thaw. All fixtures are constructed."""

import gzip
import json
from pathlib import Path

import pytest

from hopper.core.outcome import Outcome
from hopper.ingest import absences
from hopper.records import BillKey
from tests.builders import bills, billstatus, roster, write, zipped
from tests.fakes import nyleg, openstates
from tests.ops.pruning import AFTER_THE_CONGRESS, NEWER


@pytest.fixture
def closed_congress(new_hopper, tmp_path):
    """Makes Hoppers that hold three bills of a closed Congress. The third's sponsor is not known yet."""
    files = {"roster.json": roster([1, 2]), **bills([1, 2], cosponsors=[2]), **bills([3], sponsor=3)}
    folder = write(tmp_path / "first", files)

    def new():
        hopper = new_hopper()
        hopper.env["HOPPER_TODAY"] = AFTER_THE_CONGRESS
        hopper.load(folder)
        return hopper

    return new


def archive(hopper, *options):
    return Path(hopper("prune", "--archive", "US/119", "--json", *options).json[0]["file"])


def bill_content(hopper):
    return {
        name: rows
        for name, rows in hopper.content().items()
        if name not in ("people", "entities_legislators", "people_offices")
    }


def staging(hopper):
    return hopper.rows(
        """
        SELECT record_key, content_hash, coalesce(c.as_of, s.as_of), coalesce(c.copied_at, s.copied_at),
               s.fetched_at, retired_at, session_year, detail_json, path_inside, url, sha256
        FROM bill_staging s JOIN raw_ingest r ON r.id = raw_ingest_id
        LEFT JOIN staging_confirmations c ON c.staging_id = s.id ORDER BY 1
        """
    )


def vendor_deletes(hopper, identifier):
    absences.retire(hopper.db, "federal", [BillKey("us", "119", identifier)], Outcome("federal", "details"))


@pytest.mark.slow
def test_a_frozen_session_waits_and_thaws_into_what_it_would_have_been(closed_congress, tmp_path):
    hopper, never_archived = closed_congress(), closed_congress()
    before = bill_content(hopper)
    file = archive(hopper)
    assert hopper.count("bill_staging") == 0

    news = {
        "roster.json": roster([1, 2, 3]),
        **bills([1], title="Stale copy", stamp="2025-03-01T00:00:00Z"),
        **bills([2], title="Renamed", stamp=NEWER, cosponsors=[2]),
        **bills([4]),
    }
    folder = write(tmp_path / "news", news)
    never_archived.load(folder)
    waiting = hopper.load(folder)
    assert waiting.counts("bill") == {"skipped": 3}
    assert f"frozen until `hopper import {file}`" in waiting.out
    hopper("promote", "--all-staging")
    for excluded in ("us", ""):
        hopper.env["FEDERAL_PROMOTE_EXCLUDE_STATES"] = excluded
        hopper("promote")
    assert bill_content(hopper) == before

    assert hopper("import", file, "--json").counts("bill") == {"inserted": 1, "updated": 1, "skipped": 1}
    hopper("promote")
    assert hopper.content() == never_archived.content()
    assert bill_content(hopper) != before


def test_an_archive_carries_dates_retirement_and_origin_into_an_empty_database(closed_congress, new_hopper, tmp_path):
    hopper, empty = closed_congress(), new_hopper()
    vendor_deletes(hopper, "HR 2")
    hopper.load(write(tmp_path / "again.zip", zipped(bills([1], stamp=NEWER, cosponsors=[2]) | bills([4]))))
    assert hopper.count("staging_confirmations") == hopper.count("entities_bills WHERE hidden") == 1
    staged = staging(hopper)

    file = archive(hopper, "--out", tmp_path / "out").rename(tmp_path / "any name")
    empty.env["HOPPER_TODAY"] = AFTER_THE_CONGRESS
    empty.load(tmp_path / "first" / "roster.json", file)

    assert staging(empty) == staged
    assert empty.content() == hopper.content()
    assert empty("import", file, "--json").counts("bill") == {"unchanged": 4}


def test_every_source_and_kind_of_a_session_goes_and_comes_back_together(hopper, tmp_path):
    senator = nyleg.member(1, "Ann Alder")
    voted_on = nyleg.bill("S1", senator, votes=[nyleg.vote("2025-03-01", AYE=[senator])])
    replies = {
        "members": nyleg.page([senator], "member-sessions"),
        "list": nyleg.page([nyleg.list_entry(voted_on)], "bill-info"),
        "detail": nyleg.one(voted_on),
        "earlier session": nyleg.one(nyleg.bill("S1", senator, session=2023)),
    }
    scraped = openstates.scraper_files([openstates.Bill(number, "ny", "2025-2026") for number in ("S 1", "S 2")])
    hopper.env["HOPPER_TODAY"] = AFTER_THE_CONGRESS
    hopper.load(
        write(tmp_path / "nyleg", {name: json.dumps(reply).encode() for name, reply in replies.items()}),
        openstates.write_files(tmp_path / "scraped", scraped),
    )
    content, due = hopper.content(), hopper.rows("SELECT * FROM details_due")

    [archived] = hopper("prune", "--archive", "ny/2025", "--json").json

    assert {(row["source"], row["kind"]): row["read"] for row in archived["counts"]} == {
        ("nyleg", "bill"): 2,
        ("nyleg", "text"): 1,
        ("nyleg", "roll_call"): 1,
        ("openstates", "bill"): 2,
    }
    assert hopper.column("SELECT session FROM bill_staging UNION SELECT session FROM text_staging") == ["2023"]
    assert "without --source" in hopper("import", archived["file"], "--source", "nyleg", expect=1).err
    assert hopper.load(archived["file"]).counts("roll_call") == {"unchanged": 1}
    assert hopper.content() == content
    assert hopper.count("bill_staging WHERE list_json IS NOT NULL") == 1
    assert hopper.rows("SELECT * FROM details_due") == due


def test_a_deletion_while_frozen_takes_effect_at_the_thaw(closed_congress):
    hopper = closed_congress()
    file = archive(hopper)
    vendor_deletes(hopper, "HR 2")

    hopper.load(file)

    assert hopper.column("SELECT identifier FROM entities_bills WHERE hidden") == ["HR 2"]


def test_only_the_whole_and_latest_archive_thaws(closed_congress, tmp_path):
    hopper = closed_congress()
    earlier = archive(hopper)
    hopper.load(earlier)
    packed = archive(hopper).read_bytes()
    plain = gzip.decompress(packed)

    for damaged, cause in (
        (packed[:-20], "cut off or corrupt"),
        (gzip.compress(b"".join(plain.splitlines(keepends=True)[:-1])), "last line is missing"),
        (plain.replace(b"Example Act 1", b"Example Act 9"), "checksum"),
        (plain.replace(b'"version":1', b'"version":2', 1), "newer Hopper"),
    ):
        assert cause in hopper("import", write(tmp_path / "copy", damaged), expect=1).err
        assert (hopper.count("bill_staging"), hopper.count("session_archives")) == (0, 1)
    assert "stays frozen" in hopper("import", earlier).err

    hopper("import", write(tmp_path / "copy", plain.replace(b"\n", b"\r\n")))
    assert hopper.count("session_archives") == 0


def test_what_cannot_be_archived_is_refused_and_stays(closed_congress, tmp_path):
    hopper = closed_congress()
    assert "Choose from 119" in hopper("prune", "--archive", "us/99", expect=2).err
    assert "STATE/SESSION" in hopper("prune", "--archive", "119", expect=2).err
    assert "would be archived" in hopper("prune", "--archive", "us/119", "--dry-run").out
    blocked = write(tmp_path / "a file", b"")
    assert "Cannot write" in hopper("prune", "--archive", "us/119", "--out", blocked, expect=1).err

    hopper("import", write(tmp_path / "4.xml", billstatus(4)))
    assert "not promoted yet" in hopper("prune", "--archive", "us/119", expect=3).err
    hopper.env["HOPPER_TODAY"] = "2025-03-01"
    hopper("promote")
    assert "neither dormant nor closed" in hopper("prune", "--archive", "us/119", expect=3).err
    assert (hopper.count("bill_staging"), hopper.count("session_archives")) == (4, 0)

    hopper.db.execute("UPDATE sessions SET tier = 'dormant'")
    archive(hopper)
    assert "archived already" in hopper("prune", "--archive", "us/119", expect=3).err
