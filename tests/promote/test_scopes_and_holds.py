"""What a promotion leaves for later: dry runs, limits, scopes and holds. All fixtures are constructed."""

from hopper.promote import bills as bill_promoter
from tests.builders import bills, billstatus, roster
from tests.promote.promoting import LATER


def test_a_dry_run_counts_and_writes_nothing(hopper, files):
    hopper("import", files(bills([1, 2]) | {"roster.json": roster([1])}))
    before = hopper.row_versions(), hopper.count("pipeline_runs")
    result = hopper("promote", "--dry-run", "--json")
    assert (result.counts("member"), result.counts("bill")) == ({"inserted": 1}, {"inserted": 2})
    assert (hopper.row_versions(), hopper.count("pipeline_runs")) == before


def test_limits_are_reported_when_hit(seated, files, monkeypatch):
    seated("import", files(bills(range(1, 8))))
    assert "--limit of 2 bills, with 5 to go" in seated("promote", "--limit", 2).err
    monkeypatch.setattr(bill_promoter, "SAFETY_MAXIMUM", 4)
    assert "safety maximum of 4 bills, with 1 to go" in seated("promote", "--limit", 0).err
    assert seated.count("entities_bills") == 6


def test_a_limited_rebuild_leaves_the_rest_for_the_next_promote(seated, files):
    seated.load(files(bills([1, 2, 3])))
    seated.db.execute("UPDATE entities_bills SET title = 'x'")
    seated("promote", "bills", "--all-staging", "--limit", 1)
    assert seated("promote", "--json").counts("bill") == {"updated": 2}


def test_scopes_leave_the_rest_pending(seated, files):
    seated("import", files({"a.xml": billstatus(congress=118), "b.xml": billstatus(congress=119)}))
    seated("promote", "--state", "ny", expect=3)
    assert seated.count("entities_bills") == 0
    seated("promote", "--session-year", 2024, "--skip-refresh")
    assert seated.column("SELECT session FROM entities_bills") == ["118"]
    assert seated.count("mv_bills_list") == 0
    assert "hopper refresh" in seated("check", expect=1).err


def test_losing_over_a_fifth_is_held_while_good_news_goes_through(seated, files):
    seated.load(files(bills(range(1, 6), cosponsors=[2, 3, 4])))
    seated("import", files(bills([1, 2], stamp=LATER) | bills([6])))
    refusal = seated("promote", expect=3).err
    assert "2 bills are held" in refusal
    assert "--force" in refusal
    assert (seated.count("entities_bills"), seated.count("bill_sponsorships")) == (6, 21)
    seated("promote", "--force")
    assert seated.count("bill_sponsorships") == 15


def test_a_small_loss_is_not_held(seated, files):
    seated.load(files(bills(range(1, 6), cosponsors=[2, 3, 4])))
    assert seated.load(files(bills([1], stamp=LATER))).counts("bill") == {"updated": 1}
    assert seated.count("bill_sponsorships") == 17
