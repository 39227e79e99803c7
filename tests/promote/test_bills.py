"""What promoting a bill writes. All fixtures are constructed."""

import psycopg
import pytest

from tests.builders import INTRODUCED, PASSED, REFERRED, bills, billstatus, person, roster
from tests.promote.promoting import LATER, events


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
    assert events(seated) == ["created", "status", "actions", "sponsors", "committees"]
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
