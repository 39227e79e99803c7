"""When a source is late, or silent. All fixtures are constructed."""

from hopper.pipeline.polling.freshness import silent_sources


def test_data_from_files_is_neither_stale_nor_silent(scheduler, tmp_path):
    scheduler.load_actions(tmp_path, "2026-08-05")
    scheduler.wait(days=9)
    assert scheduler.status()["us"]["tier"] == "active"
    assert scheduler.ask(silent_sources) == []


def test_lateness_is_judged_by_tier(three_tiers):
    def late():
        return [line for line in three_tiers.ask(silent_sources) if "no successful poll" in line]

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
    [line] = three_tiers.ask(silent_sources)
    assert line.startswith("openstates has had no successful poll of Wyoming")


def test_a_lost_key_is_named(scheduler):
    scheduler.hopper.env |= {"NYLEG_API_KEY": "constructed-key", "HOPPER_STATES": "NY"}
    scheduler.poll()
    del scheduler.hopper.env["NYLEG_API_KEY"]
    scheduler.wait(days=3)
    assert "nyleg" not in scheduler.poll()
    [line] = scheduler.ask(silent_sources)
    assert "nyleg" in line and "Its key is not set" in line


def test_polls_that_bring_nothing_for_a_week_while_active_are_silent(scheduler, tmp_path):
    scheduler.load_actions(tmp_path, "2026-08-05")
    for days, expected in ((6, 0), (2, 1)):
        scheduler.wait(days=days)
        scheduler.poll()
        assert len(lines := scheduler.ask(silent_sources)) == expected
    assert "federal has brought nothing new" in lines[0]
    scheduler.wait(days=10)
    scheduler.poll()
    assert scheduler.status()["us"]["tier"] != "active"
    assert scheduler.ask(silent_sources) == lines
    assert "federal has brought nothing new" in scheduler.hopper("check").err
    scheduler.load_actions(tmp_path, "2026-08-23", bills=1, first=50)
    assert scheduler.ask(silent_sources) == []
