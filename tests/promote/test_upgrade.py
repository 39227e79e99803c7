"""New rules reach what is already staged, as corrections. The bills are constructed."""

import pytest

from hopper.promote import upgrade
from tests.builders import INTRODUCED, PASSED, REFERRED, bills, roster, write

EVENTS = (
    "SELECT identifier, kind, correction FROM bill_events JOIN entities_bills b ON b.id = bill_id "
    "WHERE kind <> 'created' ORDER BY 1, 2"
)


@pytest.fixture
def upgraded(hopper, tmp_path, monkeypatch):
    """As if an older release had made other rows of the same records."""
    files = {"roster.json": roster([1]), **bills([1, 2]), "old": bills([9], congress=117)}
    hopper.load(write(tmp_path / "in", files))
    hopper("prune", "--archive", "us/117", "--out", tmp_path / "out")
    hopper.db.execute(
        "UPDATE entities_bills SET status = 'ENACTED', source_summary = 'Misread.', url = 'https://wrong.example';"
        "UPDATE people SET display_name = 'Misread'; UPDATE scoring_queue SET status = 'done'"
    )
    monkeypatch.setattr(upgrade, "fingerprint", lambda: "a later release")
    return hopper


def test_the_next_promote_corrects_without_news_or_scoring(upgraded, tmp_path):
    assert "have not been applied to 2 bills" in upgraded("check").err
    moved = bills([2], actions=(INTRODUCED, REFERRED, PASSED), stamp="2025-08-01T00:00:00Z")
    upgraded.load(write(tmp_path / "news", moved))
    assert upgraded.one("SELECT display_name FROM people") == "Sample Member1"
    events = upgraded.rows(EVENTS)
    assert [event for event in events if event[0] == "HR 1"] == [
        ("HR 1", kind, True) for kind in ("details", "status", "summary")
    ]
    assert ("HR 2", "status", False) in events
    assert upgraded.count("scoring_queue WHERE status = 'pending'") == 1
    written = upgraded.row_versions()
    upgraded("promote")
    assert upgraded.row_versions() == written


def test_a_frozen_session_is_named_until_it_is_thawed(upgraded, tmp_path):
    [archive] = (tmp_path / "out").iterdir()
    upgraded("promote")
    assert (
        f"us 117 is frozen, and was promoted under older rules. Run `hopper import {archive}`" in upgraded("check").err
    )
    upgraded.load(archive)
    assert ("HR 9", "status", True) in upgraded.rows(EVENTS)
    assert "older rules" not in upgraded("check").err
    assert upgraded.count("scoring_queue WHERE status = 'pending'") == 0
