"""`hopper prune`. All fixtures are constructed."""

import os
import time

from hopper.core import clock
from hopper.files.documents import MEGABYTE, Document
from hopper.ingest.raw import RawStore, sha256_of
from tests.builders import bills, billstatus, roster, write, zipped
from tests.ops.pruning import AFTER_THE_CONGRESS, NEWER

LATER = "2026-10-05"


def large_bill(number):
    """Too large for its bytes to be kept in the database."""
    return billstatus(number, extra=f"<!--{'x' * MEGABYTE}-->")


def removed(result):
    return {row["kind"]: row["updated"] for row in result.json[0]["counts"]}


def age(path, days):
    os.utime(path, (moment := time.time() - days * 86_400, moment))
    return path


def test_old_bodies_go_and_both_the_check_of_the_bytes_and_the_trace_hold(hopper, tmp_path):
    members = write(tmp_path / "roster.json", roster([1]))
    folder = write(tmp_path / "bills", {"1.xml": billstatus(1), "2.xml": large_bill(2)})
    hopper.load(members, folder)
    hopper.load(write(folder / "1.xml", billstatus(1, title="Renamed", stamp=NEWER)))
    # The same content in other bytes: its staged record still comes from the row before.
    hopper.load(write(folder / "1.xml", billstatus(1, title="Renamed", stamp=NEWER) + b"\n"))
    content = hopper.content()
    assert removed(hopper("prune", "--json")) == {}

    hopper.env["HOPPER_TODAY"] = LATER
    assert removed(hopper("prune", "--days", 90, "--json")) == {}
    counts = removed(hopper("prune", "--json"))

    assert (counts["raw_body"], counts["kept_file"], counts["raw_row"]) == (4, 1, 1)
    assert hopper.count("raw_ingest WHERE body IS NOT NULL OR kept_file IS NOT NULL") == 0
    assert not list((hopper.home / "files").iterdir())
    assert hopper.count("bill_staging s JOIN raw_ingest r ON r.id = s.raw_ingest_id") == 2
    assert hopper("import", members, folder, "--json").counts("bill") == {"unchanged": 2}
    assert hopper.count("raw_ingest") == 4, "the check of the bytes should have stopped every file"
    hopper("promote", "--all-staging")
    assert hopper.content() == content


def test_a_dry_run_counts_the_same_and_removes_nothing(hopper, tmp_path):
    hopper("import", write(tmp_path / "bills", {"1.xml": billstatus(1), "2.xml": large_bill(2)}))
    hopper.env["HOPPER_TODAY"] = LATER

    planned = removed(hopper("prune", "--dry-run", "--json"))

    assert hopper.count("raw_ingest WHERE body IS NOT NULL") == hopper.count("pipeline_runs") == 1
    assert len(list((hopper.home / "files").iterdir())) == 1
    assert planned == removed(hopper("prune", "--json")) == {"raw_body": 1, "kept_file": 1}


def test_the_first_run_and_each_steps_last_stay_and_a_quotas_current_period(hopper, tmp_path):
    for number in (1, 2, 3):
        hopper("import", write(tmp_path / f"{number}.xml", billstatus(number)))
    hopper.db.execute(
        "INSERT INTO quota_usage VALUES ('api', 'day', '2026-08-05', 9), ('api', 'month', '2026-10-01', 9)"
    )
    hopper.env["HOPPER_TODAY"] = LATER

    hopper("prune", "--days", 0)

    assert hopper.column("SELECT scope FROM pipeline_runs WHERE step = 'import' ORDER BY id") == ["1.xml", "3.xml"]
    assert hopper.column("SELECT period FROM quota_usage") == ["month"]


def test_an_open_dead_letter_keeps_its_file_and_a_resolved_one_goes(hopper, tmp_path):
    broken = write(tmp_path / "bills.zip", zipped(bills([1]))[:-30])
    hopper("import", broken, expect=1)
    hopper.env["HOPPER_TODAY"] = LATER
    hopper("prune")
    assert hopper.one("SELECT body FROM raw_ingest") == broken.read_bytes()

    hopper("import", write(broken, zipped(bills([1]))))
    hopper.env["HOPPER_TODAY"] = AFTER_THE_CONGRESS
    assert removed(hopper("prune", "--json"))["dead_letter"] == 1
    assert hopper.count("raw_ingest") == 1


def test_a_file_that_a_running_ingest_has_met_again_stays(hopper, tmp_path):
    path = write(tmp_path / "2.xml", large_bill(2))
    hopper("import", path)
    document = Document.at(path)
    store = RawStore(hopper.db, hopper.home)
    uncommitted = store.new_row(document, "again", "", sha256_of(document), clock.now())
    store.keep_body(uncommitted, document)
    hopper.env["HOPPER_TODAY"] = LATER

    hopper("prune")

    assert (hopper.home / "files" / uncommitted.kept_file).exists()


def test_leftovers_go_once_nothing_has_touched_them_for_a_day(hopper):
    storage = hopper.home / "prefect" / "storage"
    stale = [age(write(path, b"x"), 2) for path in (storage / "old", hopper.home / "downloads-a" / "part")]
    fresh = [write(path, b"x") for path in (storage / "new", hopper.home / "downloads-b" / "part")]
    for folder in hopper.home.glob("downloads-*"):
        age(folder, 2)

    assert removed(hopper("prune", "--json")) == {"download_folder": 1, "prefect_result": 1}
    assert [path.exists() for path in stale + fresh] == [False, False, True, True]
