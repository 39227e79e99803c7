"""A pending bill expires only if it was seen after its session adjourned. The bills are constructed."""

from datetime import UTC, datetime
from unittest.mock import patch

import pytest

from hopper.pipeline.polling.plan import record_poll
from tests.builders import bills, roster, write
from tests.reading import client_of

ENDINGS = "SELECT expired, outcome_unknown, count(*) FROM mv_bill_detail GROUP BY 1, 2 ORDER BY 1"
BEFORE, AFTER = "2025-07-01T12:00:00Z", "2027-02-01T12:00:00Z"


@pytest.fixture
def adjourned(hopper, tmp_path):
    hopper.env["HOPPER_TODAY"] = "2027-03-01"
    hopper.load(write(tmp_path / "early", {"roster.json": roster([1]), **bills([1, 2, 3], stamp=BEFORE)}))
    return hopper


def test_a_bill_that_nothing_has_confirmed_is_not_expired(adjourned, tmp_path):
    assert adjourned.rows(ENDINGS) == [(False, True, 3)]
    assert adjourned.one("SELECT max(last_seen_at) FROM mv_bills_list") == datetime(2025, 7, 1, 12, tzinfo=UTC)
    with client_of(adjourned) as client:
        assert "no source has shown this bill since Jul 1, 2025" in client.get("/bills/1/").text
        found = {
            status: client.get(f"/api/bills?status={status}").json()["items"]
            for status in ("expired", "outcome_unknown")
        }
        adjourned.db.execute("UPDATE entities_bills SET status = 'SENT_TO_EXECUTIVE' WHERE id = 2")
        assert "when a source last showed it, on Jul 1, 2025" in client.get("/bills/2/").text
    assert [len(items) for items in found.values()] == [0, 3]

    adjourned.load(write(tmp_path / "one", bills([1], stamp=AFTER)))
    assert adjourned.rows(ENDINGS) == [(False, True, 2), (True, False, 1)]


def test_a_whole_dataset_confirms_its_unchanged_bills_without_writing_them(adjourned, tmp_path):
    adjourned.load(write(tmp_path / "one", bills([1], stamp=AFTER)))
    written = adjourned.row_versions()
    adjourned.load(write(tmp_path / "whole", bills([1], stamp=AFTER) | bills([2, 3], stamp=BEFORE)))
    assert adjourned.rows(ENDINGS) == [(True, False, 3)]
    assert adjourned.row_versions() == written


def test_a_complete_poll_confirms_once_what_it_brought_is_promoted(adjourned, tmp_path):
    adjourned("import", write(tmp_path / "news", bills([4])))
    with patch.dict("os.environ", adjourned.env):
        record_poll(adjourned.db, "federal", ["us"])
    assert adjourned.rows(ENDINGS) == [(False, True, 3)]
    adjourned("promote")
    assert adjourned.rows(ENDINGS) == [(True, False, 4)]
