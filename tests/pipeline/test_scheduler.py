"""What the scheduler polls, and when. The bills are constructed."""

from datetime import UTC, datetime, timedelta

import pytest

from hopper.db import ledger
from hopper.pipeline.polling import plan
from tests import builders
from tests.fakes.feeds import Timeline

ALL = {"federal": ("us",), "openstates": ("ks", "tx", "wy")}


class Scheduler(Timeline):
    def ask(self, function, *arguments):
        return self.call(lambda settings: function(self.hopper.db, settings, *arguments))

    def due(self, tick="active"):
        return {poll.source: poll.states for poll in self.ask(plan.due_polls, tick)}

    def polled(self, source, *states):
        self.call(lambda _: plan.record_poll(self.hopper.db, source, states))

    def poll(self, tick="active"):
        due = self.due(tick)
        for source, states in due.items():
            self.polled(source, *states)
        return due

    def status(self):
        return {row.pop("jurisdiction"): row for row in self.ask(plan.overview)}

    def load_actions(self, folder, day, bills=20, first=1, congress=119):
        actions = [(day, "Introduced in House", "1000")]
        files = builders.bills(range(first, first + bills), actions=actions, congress=congress)
        self.hopper.load(builders.write(folder / day, {"roster.json": builders.roster([1]), **files}))
        self.ask(plan.update_tiers)

    def spend(self, requests):
        self.hopper.db.execute("DELETE FROM quota_usage")
        query = "INSERT INTO quota_usage VALUES ('openstates.api', 'day', date_trunc('day', %s), %s)"
        self.hopper.db.execute(query, [self.now, requests])


@pytest.fixture
def scheduler(hopper, monkeypatch):
    """On 5 August 2026, when none of these three states is expected to sit."""
    hopper.env |= {"OPENSTATES_API_KEY": "constructed-key", "HOPPER_STATES": "KS,TX,WY"}
    return Scheduler(hopper, monkeypatch)


@pytest.fixture
def three_tiers(scheduler):
    scheduler.hopper("tier", "WY", "active")
    scheduler.hopper("tier", "Texas", "interim")
    return scheduler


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
    scheduler.ask(plan.update_tiers)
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


def test_data_from_files_is_neither_stale_nor_silent(scheduler, tmp_path):
    scheduler.load_actions(tmp_path, "2026-08-05")
    scheduler.wait(days=9)
    assert scheduler.status()["us"]["tier"] == "active"
    assert scheduler.ask(plan.silent_sources) == []


def test_lateness_is_judged_by_tier(three_tiers):
    def late():
        return [line for line in three_tiers.ask(plan.silent_sources) if "no successful poll" in line]

    three_tiers.poll()
    three_tiers.wait(hours=5)
    assert late() == []
    three_tiers.wait(days=3)
    [texas, wyoming] = late()
    assert texas.startswith("openstates has had no successful poll of Texas since 2026-08-05 12:00")
    assert "Wyoming" in wyoming
    three_tiers.poll()
    assert late() == []


def test_a_source_that_never_once_succeeds_is_late(three_tiers):
    three_tiers.due()
    three_tiers.wait(hours=7)
    three_tiers.due()
    [line] = three_tiers.ask(plan.silent_sources)
    assert line.startswith("openstates has had no successful poll of Wyoming")


def test_a_lost_key_is_named(scheduler):
    scheduler.hopper.env |= {"NYLEG_API_KEY": "constructed-key", "HOPPER_STATES": "NY"}
    scheduler.poll()
    del scheduler.hopper.env["NYLEG_API_KEY"]
    scheduler.wait(days=3)
    assert "nyleg" not in scheduler.poll()
    [line] = scheduler.ask(plan.silent_sources)
    assert "nyleg" in line and "Its key is not set" in line


def test_polls_that_bring_nothing_for_a_week_while_active_are_silent(scheduler, tmp_path):
    scheduler.load_actions(tmp_path, "2026-08-05")
    for days, expected in ((6, 0), (2, 1)):
        scheduler.wait(days=days)
        scheduler.poll()
        assert len(lines := scheduler.ask(plan.silent_sources)) == expected
    assert "federal has brought nothing new" in lines[0]
    scheduler.wait(days=10)
    scheduler.poll()
    assert scheduler.status()["us"]["tier"] != "active"
    assert scheduler.ask(plan.silent_sources) == lines
    assert "federal has brought nothing new" in scheduler.hopper("check").err
    scheduler.load_actions(tmp_path, "2026-08-23", bills=1, first=50)
    assert scheduler.ask(plan.silent_sources) == []
