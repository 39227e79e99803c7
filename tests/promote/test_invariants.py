"""Any order, crash or race ends the same. All fixtures are constructed."""

import itertools
import os
import subprocess
import sys

import pytest

from hopper.promote import bill_batch
from hopper.promote import bills as bill_promoter
from tests.builders import bills, billstatus, person, roster
from tests.promote.promoting import LATER, events


def test_a_rebuild_writes_nothing_unless_something_is_wrong(seated, files):
    seated.load(files(bills([1, 2, 3], cosponsors=[2])))
    content, versions = seated.content(), seated.row_versions()
    assert seated("promote", "--all-staging", "--json").counts("bill") == {"unchanged": 3}
    assert seated.row_versions() == versions
    for damage in (
        "DELETE FROM bill_actions WHERE position = 2; UPDATE entities_bills SET title = 'x'",
        "UPDATE people SET bio = 'x'",
        "TRUNCATE people, entities_bills CASCADE",
    ):
        seated.db.execute(damage)
        seated("promote", "--all-staging")
        assert seated.content() == content
        seated.assert_views_are_whole()


@pytest.mark.slow
def test_every_order_of_loads_ends_the_same(new_hopper, files):
    inputs = [
        files(roster([1, 2, 3])),
        files(bills([1, 2], cosponsors=[2, 9])),
        files(
            bills([2, 3], cosponsors=[2, 3, 9], stamp=LATER)
            | {"r.json": roster([person(9, "2023-01-03", "2025-05-01")])}
        ),
    ]
    endings = []
    for order in itertools.permutations(inputs):
        hopper = new_hopper()
        for path in order:
            hopper("import", path)
            hopper("promote", "--skip-refresh", expect=None)
        endings.append(hopper.content())
    assert len(endings[0]["bill_sponsorships"]) == 11
    assert all(ending == endings[0] for ending in endings)


def test_a_crash_loses_one_batch_and_the_next_run_finishes(seated, new_hopper, files, monkeypatch):
    path = files(bills(range(1, 6)))
    seated("import", path)
    batches = itertools.count(1)
    record_events = bill_batch.BillBatch._record_events

    def crash_in_the_second(batch, *rest):
        if next(batches) == 2:
            raise RuntimeError("the power failed")
        record_events(batch, *rest)

    with monkeypatch.context() as patch, pytest.raises(RuntimeError):
        patch.setattr(bill_promoter, "_BATCH_BILLS", 2)
        patch.setattr(bill_batch.BillBatch, "_record_events", crash_in_the_second)
        seated("promote")
    assert seated.count("entities_bills") == 2
    assert seated("status", "--json").json["runs"][-1]["status"] == "failed"
    assert seated("promote", "--json").counts("bill") == {"inserted": 3}
    unharmed = new_hopper()
    unharmed.load(files(roster(range(1, 11))), path)
    assert seated.content() == unharmed.content()


def test_a_record_that_changes_during_promotion_stays_pending(seated, files, monkeypatch):
    seated("import", files(billstatus(title="First")))
    newer = files(billstatus(title="Second", stamp=LATER))
    write_bills = bill_batch.BillBatch._write_bills

    def import_meanwhile(*arguments):
        seated("import", newer)
        return write_bills(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(bill_batch.BillBatch, "_write_bills", import_meanwhile)
        seated("promote")
    assert seated.one("SELECT title FROM entities_bills") == "First"
    seated("promote")
    assert seated.one("SELECT title FROM entities_bills") == "Second"


@pytest.mark.slow
def test_two_processes_at_once_land_each_bill_once(seated, files):
    path = files(bills(range(1, 601)))
    for command in (["import", path], ["promote"]):
        both = [
            subprocess.Popen([sys.executable, "-m", "hopper", *command], env=os.environ | seated.env) for _ in range(2)
        ]
        assert [process.wait() for process in both] == [0, 0]
    assert events(seated) == ["created"] * 600
