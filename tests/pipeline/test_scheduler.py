"""What the scheduler polls, and when. The bills are constructed."""

from datetime import UTC, datetime, timedelta

import pytest

from hopper.db import ledger
from hopper.pipeline.polling.tiers import update_tiers

ALL = {"federal": ("us",), "openstates": ("ks", "tx", "wy")}


def test_what_has_never_been_polled_is_due_at_once_best_source_first(scheduler):
    assert scheduler.status()["tx"]["next_poll_at"] == scheduler.now
    assert list(scheduler.poll().items()) == list(ALL.items())
    assert scheduler.due() == {}
    assert scheduler.status()["tx"] == {
        "tier": "dormant",
        "reason": "no action in 45 days",
        "last_poll_at": scheduler.now,
        "next_poll_at": scheduler.now + timedelta(days=7),
    }


def test_each_tick_polls_its_tier_and_catches_up_the_slower_ones(three_tiers):
    three_tiers.poll()
    three_tiers.wait(minutes=55)
    assert three_tiers.poll("active") == {"openstates": ("wy",)}
    three_tiers.wait(hours=22)
    assert three_tiers.poll("active") == {"openstates": ("wy",)}
    assert three_tiers.poll("interim") == {"openstates": ("tx",)}
    three_tiers.wait(days=7)
    assert three_tiers.poll("active") == {"federal": ("us",), "openstates": ("wy", "tx", "ks")}


def test_the_longest_waiting_goes_first_within_a_tier(scheduler):
    for state in ("tx", "wy", "ks"):
        scheduler.polled("openstates", state)
        scheduler.wait(hours=1)
    scheduler.wait(days=7)
    assert scheduler.due()["openstates"] == ("tx", "wy", "ks")


def test_the_registry_sets_intervals_and_order(scheduler):
    scheduler.hopper.registry["openstates"] |= {"poll_interval_dormant": "3h", "priority": 1}
    scheduler.hopper.save_registry()
    assert list(scheduler.poll()) == ["openstates", "federal"]
    scheduler.wait(hours=3)
    assert list(scheduler.due()) == ["openstates"]


def test_keys_and_exclusion_lists_choose_the_source(scheduler):
    scheduler.hopper.env["HOPPER_STATES"] = "NY,TX"
    assert scheduler.due() == {"federal": ("us",), "openstates": ("ny", "tx")}
    scheduler.hopper.env["NYLEG_API_KEY"] = "constructed-key"
    assert scheduler.due() == {"federal": ("us",), "nyleg": ("ny",), "openstates": ("tx",)}
    scheduler.hopper.env["OPENSTATES_PROMOTE_EXCLUDE_STATES"] = "NY,TX"
    assert scheduler.due() == {"federal": ("us",), "nyleg": ("ny",)}
    assert list(scheduler.status()) == ["us", "ny"]


def test_a_run_of_the_default_scope_counts_only_for_the_states_in_it(scheduler):
    scheduler.polled("openstates")
    scheduler.hopper.env["HOPPER_STATES"] = "KS,TX,WY,UT"
    assert scheduler.due()["openstates"] == ("ut",)


@pytest.mark.parametrize(
    ("spent", "expected"), [(124, ("wy", "tx", "ks")), (125, ("wy", "tx")), (249, ("wy",)), (250, None)]
)
def test_a_short_quota_goes_to_the_busiest_tiers(three_tiers, spent, expected):
    three_tiers.spend(spent)
    assert three_tiers.due().get("openstates") == expected


def test_no_quota_is_held_back_where_nothing_is_busier(scheduler):
    scheduler.spend(249)
    assert scheduler.due() == ALL


def test_a_source_is_skipped_while_it_ingests_but_not_for_one_bill_or_a_dead_run(scheduler):
    db = scheduler.hopper.db
    with ledger.recording(db, "federal", "ingest billstatus"):
        with ledger.recording(db, "federal", "ingest billstatus", "bills=HR 1"):
            pass
        assert list(scheduler.due()) == ["openstates"]
    db.execute("INSERT INTO pipeline_runs (source, step, started_at) VALUES ('federal', 'ingest details', now())")
    with ledger.recording(db, "openstates", "ingest bills", "states=tx; bills=HB 1"):
        assert scheduler.due() == ALL


def test_a_long_read_of_texts_holds_up_no_poll(scheduler):
    with ledger.recording(scheduler.hopper.db, "openstates", "ingest texts"):
        assert scheduler.due() == ALL


def test_a_legislature_wakes_with_its_actions_and_sleeps_without_them(scheduler, tmp_path):
    def tiers():
        return scheduler.status()["us"]["tier"], scheduler.hopper.column("SELECT tier FROM sessions ORDER BY name")

    scheduler.load_actions(tmp_path, "2024-03-01", first=100, congress=118)
    assert tiers() == ("dormant", ["dormant"])
    scheduler.load_actions(tmp_path, "2026-08-03")
    assert tiers() == ("active", ["dormant", "active"])
    before = scheduler.hopper.row_versions()
    scheduler.ask(update_tiers)
    assert scheduler.hopper.row_versions() == before

    for days, expected in ((10, "interim"), (35, "dormant")):
        scheduler.wait(days=days)
        scheduler.due()
        assert tiers() == (expected, ["dormant", expected])
    scheduler.hopper("tier", "us", "active")
    assert tiers() == ("active", ["dormant", "active"])
    assert scheduler.hopper("tier", "us", "auto", "--json").json[0]["tier"] == "dormant"


def test_a_legislature_about_to_convene_is_polled_daily_with_no_data_and_no_promote(scheduler):
    scheduler.now = datetime(2026, 12, 28, 6, tzinfo=UTC)
    scheduler.poll()
    scheduler.wait(days=1)
    assert scheduler.due("interim") == ALL
    assert scheduler.status()["tx"]["reason"] == "usually convenes around 2027-01-10"


def test_the_tier_command_names_a_wrong_state_or_tier(hopper):
    assert "'ZZ' is not a state" in hopper("tier", "ZZ", "active", expect=2).err
    assert "dormant" in hopper("tier", "TX", "busy", expect=2).err
