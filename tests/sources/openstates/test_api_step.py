"""Open States' bills from its API and its session zips."""

from datetime import timedelta

import pytest

from tests.fakes.openstates import START
from tests.fakes.server import Answer
from tests.sources.openstates.steps import ingest, staged


def cursors(hopper):
    return dict(hopper.rows("SELECT scope, cursor FROM poller_watermarks"))


def states_asked(vendor):
    return [asked.get("jurisdiction") for asked in vendor.asked_for("/bills")]


def test_only_states_that_changed_are_asked_again(hopper, vendor):
    vendor.add(45)
    vendor.add(2, state="md", session="2026")
    assert ingest(hopper).counts("bill")["inserted"] == 47
    assert hopper.rows("SELECT session, total FROM vendor_counts ORDER BY 2") == [("2026", 2), ("2026rs", 45)]
    assert ingest(hopper).counts("bill") == {"unchanged": 2}
    vendor.requests.clear()
    assert ingest(hopper).counts("bill") == {}
    assert len(vendor.requests) == 1
    vendor.bills[3].title, vendor.bills[3].updated_at = "Amended", vendor.later()
    assert ingest(hopper).counts("bill") == {"updated": 1, "unchanged": 1}
    assert states_asked(vendor) == ["al"]


def page_of(total):
    return Answer({"results": [], "pagination": {"per_page": 20, "page": 1, "max_page": 1, "total_items": total}})


@pytest.mark.parametrize(("total", "times"), [(0, 1), (0, 2), (3, 1)])
def test_an_empty_page_moves_no_cursor(hopper, vendor, total, times):
    vendor.add(1)
    ingest(hopper)
    before = cursors(hopper)
    vendor.add(2)
    vendor.fail("/bills", page_of(total), times)
    for _ in range(times):
        ingest(hopper, expect=1 if total else 0)
    assert cursors(hopper) == before
    if times == 2:
        ingest(hopper)
        assert len(states_asked(vendor)) == 3
        hopper.env["HOPPER_TODAY"] = "2026-08-06"
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 3}


def test_a_bill_that_arrives_later_with_the_last_stamp(hopper, vendor):
    vendor.add(2)
    ingest(hopper)
    last = vendor.bills[-1].updated_at
    vendor.add(1, updated_at=last)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 3}
    vendor.add(1, updated_at=last)
    vendor.add(1)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 5}


@pytest.mark.parametrize(
    ("stamp", "spoilt"), [(None, {3, 20, 45}), (None, range(1, 26)), ("soon", {20}), ("2099-01-01T00:00:00", {20})]
)
def test_a_bill_without_a_usable_stamp_stops_no_walk(hopper, vendor, stamp, spoilt):
    def spoil(results):
        for bill in results:
            if int(bill["identifier"].split()[1]) in spoilt:
                bill["updated_at"] = stamp

    vendor.add(45)
    vendor.after_page = spoil
    ingest(hopper)
    vendor.add(1)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 45 if stamp == "soon" else 46}


def test_a_renamed_field_fails_the_run_and_loses_nothing(hopper, vendor):
    vendor.add(1)
    ingest(hopper)
    before = cursors(hopper), hopper.rows("SELECT format, content_hash FROM bill_staging")
    vendor.add(1)
    for name, holder in (
        ("sponsorships", lambda bill: bill),
        ("subject", lambda bill: bill),
        ("actions.description", lambda bill: bill["actions"][0]),
        ("actions.organization.classification", lambda bill: bill["actions"][0]["organization"]),
    ):

        def rename(results, name=name, holder=holder):
            for fields in map(holder, results):
                fields["renamed"] = fields.pop(name.rpartition(".")[2])

        vendor.after_page = rename
        assert f"its bills lack {name}." in ingest(hopper, expect=1).out
    assert (cursors(hopper), hopper.rows("SELECT format, content_hash FROM bill_staging")) == before


def test_a_bill_that_changes_in_mid_walk_hides_no_other(hopper, vendor):
    vendor.add(50)

    def change_the_first(_):
        vendor.bills[0].title, vendor.bills[0].updated_at = "Amended", vendor.later()
        vendor.after_page = lambda _: None

    vendor.after_page = change_the_first
    counts = ingest(hopper).counts("bill")
    assert (counts["inserted"], counts["updated"]) == (50, 1)


@pytest.mark.parametrize(("later", "changing"), [(0, 1), (30, 1), (30, 21)])
def test_a_bill_that_leaves_a_tie_in_mid_walk_hides_no_other(hopper, vendor, later, changing):
    vendor.add(45, updated_at=START)
    vendor.add(later)

    def change_the_first_then_others(_):
        if vendor.requests[-1].get("updated_since"):
            for bill in vendor.bills[:1] + vendor.bills[45 : 44 + changing]:
                bill.updated_at = vendor.later()
            vendor.after_page = lambda _: None

    vendor.tie_break = lambda bill, asked: int(bill.identifier.split()[1])
    vendor.after_page = change_the_first_then_others
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 45 + later}


def test_more_than_a_page_of_bills_with_one_stamp(hopper, vendor):
    vendor.add(45, updated_at=START)
    vendor.add(3)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 48}


@pytest.mark.parametrize("settles", [True, False])
def test_a_tie_that_is_reordered_between_pages_loses_nothing_silently(hopper, vendor, settles):
    vendor.add(30, updated_at=START)

    def tie_break(bill, asked):
        unsettled = asked.get("page") == "2" and (not settles or len(vendor.asked_for("page=2&")) == 1)
        return int(bill.identifier.split()[1]) * (-1 if unsettled else 1)

    vendor.tie_break = tie_break
    result = ingest(hopper, expect=0 if settles else 1)
    assert staged(hopper) == {"al/2026rs": 30 if settles else 20}
    assert ("keeps leaving out" in result.out) is not settles


def test_a_spent_quota_pauses_and_the_next_day_resumes_even_inside_a_tie(hopper, vendor):
    vendor.add(30)
    vendor.add(30, updated_at=vendor.later())
    vendor.requests_left_today = 3
    assert ingest(hopper).json[0]["status"] == "paused"
    assert staged(hopper) == {"al/2026rs": 39}
    vendor.requests_left_today = 3
    assert ingest(hopper).json[0]["status"] == "ok"
    assert staged(hopper) == {"al/2026rs": 60}


def test_hopper_counts_its_own_requests(hopper, vendor):
    vendor.add(100)
    hopper.point("openstates", "api", f"{vendor.url}/api", quotas={"day": 3})
    assert [ingest(hopper).json[0]["status"] for _ in range(2)] == ["paused", "paused"]
    assert len(vendor.requests) == 3


def test_no_state_starves(hopper, vendor):
    for state, session in (("al", "2026rs"), ("md", "2026"), ("ri", "2026")):
        vendor.add(70, state=state, session=session)
    for _day in range(3):
        vendor.requests_left_today = 3
        ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 39, "md/2026": 39, "ri/2026": 39}


def test_a_backfill_goes_by_zip_and_the_api_goes_on_from_there(hopper, vendor):
    vendor.add(200)
    vendor.export("al", "2026rs", at=vendor.later(hours=5))
    vendor.add(2, updated_at=vendor.later(hours=6))
    assert ingest(hopper).counts("bill") == {"inserted": 202}
    assert len(vendor.asked_for("/api/")) == 2
    assert "X-API-KEY" not in vendor.asked_for("/data/")[0].headers


def test_a_bill_that_changed_while_the_zip_was_being_made_is_not_missed(hopper, vendor):
    vendor.add(1)
    vendor.export("al", "2026rs", at=vendor.later(minutes=30))
    vendor.add(1)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 2}


@pytest.mark.parametrize(("changes", "zips"), [(25, 0), (150, 1)])
def test_only_a_big_delta_goes_by_zip(hopper, vendor, changes, zips):
    vendor.add(1)
    ingest(hopper)
    vendor.add(changes)
    vendor.export("al", "2026rs", at=vendor.later(hours=5))
    vendor.requests.clear()
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 1 + changes}
    assert (len(vendor.asked_for("/data/")), len(vendor.asked_for("/bills"))) == (zips, 2 - zips)


def test_a_zip_that_is_gone_fails_the_run_and_the_api_stands_in(hopper, vendor):
    vendor.add(5)
    vendor.export("al", "2026rs", at=vendor.later(hours=5))
    vendor.files.clear()
    assert "HTTP 403" in ingest(hopper, expect=1).out
    assert staged(hopper) == {"al/2026rs": 5}


def test_a_zip_that_is_cut_off_moves_no_cursor(hopper, vendor):
    vendor.add(5)
    vendor.export("al", "2026rs", at=vendor.later(hours=5))
    vendor.files = {path: body[:-100] for path, body in vendor.files.items()}
    assert "cut off or corrupt" in ingest(hopper, expect=1).out
    assert cursors(hopper) == {}


def test_one_failing_state_stops_no_other(hopper, vendor):
    vendor.add(2)
    vendor.add(2, state="md", session="2026")
    vendor.fail("jurisdiction=al", Answer("Bad gateway", 502))
    ingest(hopper, expect=1)
    assert list(cursors(hopper)) == ["md/2026"]
    vendor.heal()
    assert ingest(hopper).counts("bill")["inserted"] == 2


def test_cursors_can_be_rewound_and_bypassed(hopper, vendor):
    vendor.add(10)
    ingest(hopper)
    reached = cursors(hopper)
    since = (START + timedelta(minutes=8)).strftime("%Y-%m-%dT%H:%M:%S")
    assert ingest(hopper, "--since", since).counts("bill") == {"unchanged": 3}
    assert ingest(hopper, "--full").counts("bill") == {"unchanged": 10}
    hopper.db.execute("UPDATE poller_watermarks SET cursor = %s", [since])
    assert ingest(hopper).counts("bill") == {"unchanged": 3}
    assert cursors(hopper) == reached


@pytest.mark.parametrize(
    ("flags", "since_year", "sessions"),
    [
        ((), "", {"al/2026rs", "tx/89R", "tx/892"}),
        (("--state", "al"), "2025", {"al/2026rs", "al/2025rs"}),
        (("--session-year", "2023"), "", {"al/2023rs", "tx/88"}),
    ],
)
def test_the_sessions_in_scope(hopper, vendor, flags, since_year, sessions):
    for name in ("al/2023rs", "al/2025rs", "al/2026rs", "tx/88", "tx/89R", "tx/892"):
        vendor.add(1, state=name[:2], session=name[3:])
    hopper.env["HOPPER_SINCE_YEAR"] = since_year
    ingest(hopper, *flags)
    assert staged(hopper).keys() == sessions


def test_a_new_year_brings_the_new_session_and_late_news_of_the_old(hopper, vendor):
    vendor.add(1)
    ingest(hopper)
    hopper.env["HOPPER_TODAY"] = "2027-02-01"
    vendor.add(1)
    vendor.add(1, session="2027rs")
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 2, "al/2027rs": 1}


def test_a_first_run_in_january_reads_last_years_session_too(hopper, vendor):
    hopper.env["HOPPER_TODAY"] = "2027-01-04"
    for session in ("2025rs", "2026rs", "2027rs"):
        vendor.add(1, session=session)
    ingest(hopper)
    assert staged(hopper) == {"al/2026rs": 1, "al/2027rs": 1}


def test_named_bills(hopper, vendor):
    vendor.add(5)
    assert ingest(hopper, "--state", "al", "--bill", "hb02").counts("bill") == {"inserted": 1}
    assert cursors(hopper) == {}
    assert "has no AL HB 9" in ingest(hopper, "--state", "al", "--bill", "HB 9", expect=1).out
    assert "Name the state" in ingest(hopper, "--bill", "HB 2", expect=2).err
