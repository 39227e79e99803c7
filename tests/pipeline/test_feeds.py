"""The watcher, against a fake GovInfo. The feeds and bills are constructed."""

import os
import signal
import subprocess
import sys
import time

import pytest

from hopper.core.errors import BadInput
from hopper.pipeline.polling import feeds, plan
from hopper.pipeline.polling.feed_items import read_items
from hopper.sourcekit.registry import Feed
from tests import builders
from tests.fakes import openstates, openstates_server
from tests.fakes.feeds import FakeFeeds, Timeline, item, rss
from tests.fakes.govinfo import FakeGovInfo
from tests.fakes.server import ERROR_PAGE, Answer

FEED = "rss/bills.xml"


class Watcher(Timeline):
    def announce(self, *numbers, congress=119):
        items = (item(guid=f"BILLS-{congress}hr{number}ih", title=f"H.R. {number} (IH)") for number in numbers)
        self.site.publish(FEED, rss(*items))

    def once(self, expect=0):
        return self.hopper("watch", "--once", "--json", expect=expect)

    def round(self):
        return self.call(feeds.watch_once)

    def bills(self):
        return self.hopper.column("SELECT identifier FROM mv_bills_list ORDER BY 1")

    def poll_is_due(self):
        return bool(self.call(lambda settings: plan.due_polls(self.hopper.db, settings, "active")))

    def polled(self):
        plan.record_poll(self.hopper.db, "federal", ["us"])


@pytest.fixture
def watcher(hopper, monkeypatch, tmp_path):
    """The feed has been read once, when it held HR 1. The vendor has HR 1 to HR 5."""
    with FakeFeeds() as site, FakeGovInfo() as vendor:
        watcher = Watcher(hopper, monkeypatch)
        watcher.site, watcher.vendor = site, vendor
        site.serve(hopper)
        hopper.point("federal", "bulk", vendor.url)
        hopper.env["HOPPER_STATES"] = "WY"
        hopper.load(builders.write(tmp_path / "roster.json", builders.roster([1])))
        for xml in builders.bills(range(1, 6)).values():
            vendor.publish(xml)
        watcher.announce(1)
        watcher.baseline = watcher.once()
        yield watcher


def test_the_first_read_is_a_baseline_and_a_new_item_fetches_only_its_bill(watcher):
    assert watcher.baseline.counts("feed_item") == {"skipped": 1}
    assert watcher.vendor.requests == []
    # The new item is behind the last one seen.
    watcher.announce(1, 3)
    assert watcher.once().counts("feed_item") == {"inserted": 1, "unchanged": 1}
    assert watcher.bills() == ["HR 3"]
    assert watcher.once().json == []
    assert len(watcher.vendor.requests) == 1
    assert {asked.path for asked in watcher.site.requests} == {f"/govinfo_feeds/{FEED}"}


def test_a_states_bills_come_from_open_states_in_batches_and_start_no_scraper(hopper, tmp_path):
    hopper.env |= {"HOPPER_STATES": "KS", "OPENSTATES_SCRAPER_COMMAND": "false"}
    with FakeFeeds() as site, openstates_server.FakeOpenStates() as vendor:
        site.serve(hopper)
        vendor.serve(hopper)
        vendor.add(30, state="ks", session="2025-2026")
        hopper.load(openstates.write_people(tmp_path, "ks"))
        hopper("watch", "--once")
        site.publish("ks_feeds", rss(*(item(title=f"HB {number}") for number in range(1, 26))))
        hopper("watch", "--once")
        assert (hopper.count("entities_bills"), len(vendor.asked_for("/bills"))) == (25, 2)


def test_an_item_names_its_own_congress(watcher):
    watcher.vendor.publish(builders.billstatus(2, congress=118))
    watcher.announce(2, congress=118)
    watcher.once()
    assert watcher.hopper.rows("SELECT session, identifier FROM entities_bills") == [("118", "HR 2")]


@pytest.mark.parametrize("sends_etags", [True, False])
def test_an_unchanged_feed_is_asked_for_conditionally_and_costs_no_work(watcher, sends_etags):
    watcher.site.sends_etags = sends_etags
    before = watcher.hopper.row_versions(), watcher.hopper.count("pipeline_runs")
    assert watcher.once().json == []
    assert watcher.site.requests[-1].headers["If-None-Match"]
    assert (watcher.hopper.row_versions(), watcher.hopper.count("pipeline_runs")) == before


def test_a_feed_is_read_at_the_interval_of_its_tier(watcher):
    for tier, minutes in (("dormant", 60), ("active", 15)):
        watcher.hopper("tier", "us", tier)
        watcher.site.requests.clear()
        for wait, reads in ((minutes - 1, 0), (1, 1)):
            watcher.wait(minutes=wait)
            watcher.round()
            assert len(watcher.site.requests) == reads


def test_an_item_wakes_a_dormant_legislature_and_an_overflow_calls_for_a_poll(watcher):
    watcher.polled()
    assert not watcher.poll_is_due()
    watcher.announce(2, 1)
    watcher.once()
    [congress] = watcher.hopper("status", "--json").json["jurisdictions"]
    assert (congress["tier"], congress["reason"]) == ("interim", "its feed had news on 2026-08-05")
    assert watcher.poll_is_due()

    watcher.polled()
    watcher.announce(3, 2)
    watcher.once()
    assert not watcher.poll_is_due()
    watcher.announce(5, 4)
    watcher.once()
    assert watcher.poll_is_due()


def test_a_bill_that_cannot_be_fetched_is_tried_again_after_its_item_has_left_the_feed(watcher):
    watcher.vendor.fail("119hr2", Answer(status=503))
    watcher.announce(3, 2, 1)
    watcher.once(expect=1)
    assert watcher.bills() == ["HR 3"]
    watcher.vendor.heal()
    watcher.announce(1)
    assert watcher.round() == []
    watcher.wait(minutes=5)
    watcher.round()
    assert watcher.bills() == ["HR 2", "HR 3"]
    assert watcher.hopper.count("feed_fetches") == len(watcher.hopper("failures", "--json").json) == 0


def test_a_bill_that_never_comes_is_left_to_polling_and_its_dead_letter(watcher):
    watcher.announce(99, 1)
    watcher.once(expect=1)
    assert watcher.hopper("failures", "--json").json == [], "a vendor may trail a feed by a day"
    for days, expect in ((1, 1), (2, 0)):
        watcher.wait(days=days)
        watcher.polled()
        watcher.once(expect)
    assert watcher.hopper.count("feed_fetches") == 0
    [letter] = watcher.hopper("failures", "--json").json
    assert "HR 99" in letter["location"]


def test_half_the_quota_is_kept_for_polling(watcher):
    watcher.hopper.point("federal", "bulk", watcher.vendor.url, quotas={"day": 2})
    for numbers in ((2, 1), (3, 2, 1)):
        watcher.announce(*numbers)
        result = watcher.once()
    assert watcher.bills() == ["HR 2"]
    assert "kept for polling" in result.json[-1]["problems"][0]
    assert watcher.round() == []
    watcher.wait(days=1)
    watcher.round()
    assert watcher.bills() == ["HR 2", "HR 3"]


def test_a_failing_feed_is_one_dead_letter_is_spared_and_loses_nothing(watcher):
    watcher.announce(2, 1)
    for fault in (Answer(status=404), ERROR_PAGE, Answer(rss(item(guid="BILLS-119hr2ih"))[:-10]), Answer("<other/>")):
        watcher.site.fail(FEED, fault, times=1)
        watcher.once(expect=1)
    [letter] = watcher.hopper("failures", "--json").json
    assert (letter["source"], letter["retry_count"]) == ("govinfo_feeds", 3)
    assert "not an RSS or Atom feed" in letter["error"]
    watcher.hopper("tier", "us", "active")
    watcher.wait(minutes=39)
    assert watcher.round() == []
    watcher.wait(minutes=1)
    watcher.round()
    assert watcher.bills() == ["HR 2"]
    assert watcher.hopper("failures", "--json").json == []


def test_a_feed_that_moves_starts_with_a_new_baseline(watcher):
    watcher.hopper.registry["govinfo_feeds"]["feeds"] = {"bills": {"path": f"new/{FEED}"}}
    watcher.hopper.save_registry()
    watcher.announce(3, 2)
    assert watcher.once().counts("feed_item") == {"skipped": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bill_pattern": "("}, "no regular expression"),
        ({"bill_pattern": r"\d+"}, "needs the groups"),
        ({"jurisdiction": "Kansas"}, "lower-case postal code"),
        ({"service": "other"}, "needs a service named other"),
    ],
)
def test_a_wrong_feed_entry_is_explained(hopper, change, cause):
    hopper.registry["ks_feeds"]["feeds"] = {"bills": change}
    hopper.save_registry()
    assert cause in hopper("watch", "--once", expect=2).err


def test_an_item_is_new_if_its_date_or_text_is_whatever_its_guid():
    same = {"guid": "bill-SB1", "title": "SB 1"}
    document = rss(item(**same), item(**same), item(**same, pubDate="Mon, 17 Feb 2025"), item(**same, description="x"))
    assert len({found.fingerprint for found in read_items(Feed("ks", ""), document.encode())}) == 3


def test_atom_and_a_stray_ampersand_are_read_but_a_file_name_is_not_opened(tmp_path):
    atom = b'<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>HB0007 Fish & game</title></entry></feed>'
    [found] = read_items(Feed("ks", ""), atom)
    assert found.bills == (("HB 7", None),)
    with pytest.raises(BadInput):
        read_items(Feed("ks", ""), bytes(builders.write(tmp_path / "feed.xml", atom)))


def test_the_loop_outlasts_a_database_fault_and_reports_it_once(watcher, monkeypatch):
    watcher.announce(2, 1)
    watcher.wait(hours=1)
    complaints, naps = [], []
    watcher.hopper.db.execute("ALTER TABLE feed_reads RENAME TO away")

    def nap(seconds):
        naps.append(seconds)
        if len(naps) == 2:
            watcher.hopper.db.execute("ALTER TABLE away RENAME TO feed_reads")
        if len(naps) == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(feeds, "sleep", nap)
    with pytest.raises(KeyboardInterrupt):
        watcher.call(lambda settings: feeds.watch(settings, lambda _: None, complaints.append))
    assert len(complaints) == 1
    assert watcher.bills() == ["HR 2"]


@pytest.mark.slow
def test_the_command_stops_cleanly_in_the_middle_of_a_fetch_and_forgets_nothing(watcher):
    watcher.announce(2, 1)
    watcher.hopper.db.execute("UPDATE feed_reads SET tried_at = '2026-01-01'")
    watcher.vendor.fail("119hr2", Answer(delay=60), times=1)
    command = [sys.executable, "-m", "hopper", "watch"]
    with subprocess.Popen(command, env=os.environ | watcher.hopper.env, stderr=subprocess.PIPE, text=True) as process:
        try:
            deadline = time.monotonic() + 60
            while not watcher.vendor.requests and process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.02)
            process.send_signal(signal.SIGTERM)
            _, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, "Traceback" in errors, len(watcher.vendor.requests)) == (0, False, 1)
    watcher.once()
    assert watcher.bills() == ["HR 2"]
