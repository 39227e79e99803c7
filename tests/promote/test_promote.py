"""The promoter's gates, flags and invariants. All fixtures are constructed."""

import itertools
import os
import subprocess
import sys

import psycopg
import pytest

from hopper.promote import bill_batch
from hopper.promote import bills as bill_promoter
from tests.builders import INTRODUCED, PASSED, REFERRED, bills, billstatus, person, roster, write

LATER = "2025-09-01T00:00:00Z"


@pytest.fixture
def files(tmp_path):
    numbers = itertools.count()
    return lambda content: write(tmp_path / f"input-{next(numbers)}", content)


@pytest.fixture
def seated(hopper, files):
    hopper.load(files(roster(range(1, 11))))
    return hopper


def events(hopper):
    return hopper.column("SELECT kind FROM bill_events ORDER BY id")


def test_a_bill_reaches_every_canonical_table(seated, files):
    assert seated.load(files(billstatus(cosponsors=[2], actions=[INTRODUCED, REFERRED, PASSED]))).counts("bill") == {
        "inserted": 1
    }
    assert seated.one(
        "SELECT jurisdiction, session, identifier, prism_bill_id, source_summary, status, "
        "introduced_date::text, last_action_date::text, prism_score FROM entities_bills"
    ) == ("us", "119", "HR 1", "119-hr-1", "This bill sets an example.", "PASSED", "2025-02-03", "2025-06-10", None)
    assert seated.column("SELECT action_type FROM bill_actions ORDER BY position") == [
        "INTRODUCED",
        "REFERRED",
        "PASSED",
    ]
    assert seated.rows(
        "SELECT bioguide_id, role FROM bill_sponsorships JOIN entities_legislators ON id = legislator_id ORDER BY 1"
    ) == [("X000001", "primary"), ("X000002", "cosponsor")]
    assert seated.one("SELECT subject FROM bill_subjects") == "Commerce"
    assert seated.one("SELECT status FROM scoring_queue") == "pending"
    assert seated.one("SELECT has_bill_text, expired FROM mv_bills_list") == (False, False)
    assert seated.one("SELECT cosponsor_count, action_count FROM mv_bill_detail") == (1, 3)


@pytest.mark.parametrize("arguments", [[], ["federal"], ["federal", "bills"]])
def test_bills_are_refused_until_there_are_members(hopper, files, arguments):
    hopper("import", files(billstatus()))
    assert "`hopper ingest federal members`" in hopper("promote", *arguments, expect=3).err
    assert hopper.count("entities_bills") == 0
    assert hopper.load(files(roster([1]))).counts("bill") == {"inserted": 1}


def test_a_sponsor_is_linked_when_the_member_arrives(seated, files):
    seated.load(files(bills([1]) | bills([2], sponsor=50)))
    assert seated.one("SELECT name FROM bill_sponsorships WHERE legislator_id IS NULL") == "Member50, Sample"
    assert "50% of bills have a resolved sponsor" in seated("check").err
    seated("import", files(roster([person(50, "2023-01-03", "2025-05-01")])))
    seated("promote", "federal", "members")
    assert seated.count("bill_sponsorships WHERE legislator_id IS NULL") == 0
    assert "resolved sponsor" not in seated("check").err


def test_one_who_withdrew_and_rejoined_is_one_sponsor(seated, files):
    seated.load(files(billstatus(cosponsors=[(2, "2025-03-01"), 2, (3, "2025-04-01")])))
    withdrawn = seated.column(
        "SELECT withdrawn_date::text FROM bill_sponsorships WHERE role = 'cosponsor' ORDER BY name"
    )
    assert withdrawn == [None, "2025-04-01"]


def test_an_update_keeps_id_and_scores_and_leaves_events(seated, files):
    seated.load(files(billstatus()))
    seated.db.execute("UPDATE entities_bills SET prism_score = 5, prism_summary = 'By the model.'")
    seated.db.execute("UPDATE scoring_queue SET status = 'done'")
    bill_id = seated.one("SELECT id FROM entities_bills")

    moved = {"cosponsors": [2], "actions": [INTRODUCED, REFERRED, PASSED]}
    assert seated.load(files(billstatus(stamp=LATER, **moved))).counts("bill") == {"updated": 1}
    assert events(seated) == ["created", "status", "actions", "sponsors"]
    assert seated.one("SELECT status FROM scoring_queue") == "done"

    seated.load(files(billstatus(stamp="2025-10-01T00:00:00Z", summary="Reworded.", **moved)))
    assert seated.one("SELECT status FROM scoring_queue") == "pending"
    kept = seated.one("SELECT id, prism_score, prism_summary, source_summary FROM entities_bills")
    assert kept == (bill_id, 5, "By the model.", "Reworded.")


def test_the_scoring_queue_can_be_skipped(seated, files):
    seated.env["FEDERAL_SKIP_SCORING_QUEUE"] = "true"
    seated.load(files(billstatus()))
    assert seated.count("scoring_queue") == 0
    seated("check")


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


def test_pending_bills_expire_with_their_congress(seated, files):
    law = "<laws><item><type>Public Law</type><number>119-1</number></item></laws>"
    seated.load(files(bills([1]) | bills([2], extra=law)))
    seated.env["HOPPER_TODAY"] = "2027-01-04"
    seated("promote")
    assert seated.column("SELECT status FROM mv_bills_list WHERE outcome_unknown") == ["REFERRED"]
    seated.load(files(bills([1], stamp="2027-01-04T00:00:00Z")))
    assert seated.rows("SELECT status, expired FROM mv_bills_list ORDER BY identifier") == [
        ("REFERRED", True),
        ("ENACTED", False),
    ]
    assert seated.count("entities_legislators WHERE active") == 0


def test_a_refresh_rewrites_only_the_bills_that_changed(seated, files):
    seated.load(files(bills(range(1, 6))))
    versions = "SELECT identifier, xmin::text FROM bills_listed UNION SELECT identifier, xmin::text FROM bills_detailed"
    before = set(seated.rows(versions))
    seated.load(files(bills([2], stamp=LATER, title="Renamed", cosponsors=[2], actions=[INTRODUCED, REFERRED, PASSED])))
    assert [identifier for identifier, _ in set(seated.rows(versions)) - before] == ["HR 2"]
    assert seated.one("SELECT cosponsor_count, action_count FROM mv_bill_detail WHERE status = 'PASSED'") == (1, 3)
    seated.assert_views_are_whole()


def test_an_operators_trigger_fires_in_a_bulk_load_too(seated, files):
    seated.db.execute(
        "CREATE TABLE audit (); CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql "
        "AS 'BEGIN INSERT INTO audit DEFAULT VALUES; RETURN NULL; END';"
        "CREATE TRIGGER audit AFTER INSERT ON bill_actions FOR EACH ROW EXECUTE FUNCTION audit()"
    )
    seated.load(files(billstatus(actions=[REFERRED] * 1000)))
    assert seated.count("audit") == 1000


def test_a_bill_has_exactly_one_source_key(seated, files):
    seated.load(files(billstatus()))
    for change in ("nyleg_bill_id = 'S1-2025'", "prism_bill_id = NULL"):
        with pytest.raises(psycopg.errors.CheckViolation):
            seated.db.execute(f"UPDATE entities_bills SET {change}")


def test_outside_text_stays_text(seated, files):
    title = "Robert'); DROP TABLE people; -- \\N %s {0} \x9b31m [bold]"
    seated.load(files(billstatus(title=title)))
    assert seated.one("SELECT title FROM entities_bills") == title
    assert "\x9b" not in seated("trace", "HR1").out
