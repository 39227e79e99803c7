"""The calendar against real action dates, and the feed reader against real feeds."""

import gzip
import runpy
from collections import Counter
from pathlib import Path

import pytest

from hopper.core.settings import Settings
from hopper.pipeline.polling.feed_items import read_items
from hopper.sourcekit.registry import Feed, load_registry
from tests.fakes.feeds import FakeFeeds

pytestmark = pytest.mark.corpus


def test_the_calendar_saves_most_polls_on_quiet_days_and_delays_few_actions(corpus):
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "calendar_replay.py"))
    replays = benchmark["replay_folder"](corpus / "openstates/scrape")
    pooled = benchmark["pool"](replays.values())
    assert len(replays) == 14
    assert pooled.quiet_saving >= 0.7
    # Polling less is no merit by itself.
    assert pooled.delay_at(0.95) == 0
    assert max(pooled.delays) < 7 * 24


@pytest.fixture
def document(corpus):
    def read(name):
        body = (corpus / "feeds" / name).read_bytes()
        return gzip.decompress(body) if name.endswith(".gz") else body

    return read


@pytest.fixture
def named(document):
    """For each item of a file, the bills that the shipped entry finds in it."""

    def read(source, feed, name):
        items = read_items(load_registry(Settings())[source].feeds[feed], document(name))
        assert len({item.fingerprint for item in items}) == len(items)
        return [",".join(bill.identifier for bill in item.bills) for item in items]

    return read


def test_iowa(named):
    bills = named("ia_feeds", "bills", "ia-bills-2026-07-14.xml.gz")
    assert (len(set(bills)), bills[0], all(bills)) == (4224, "HF 437", True)
    kinds = Counter(bill.split()[0] for bill in bills)
    assert [kinds[kind] for kind in ("HF", "SF", "HSB", "SSB")] == [1855, 1167, 629, 440]
    amended = named("ia_feeds", "amendments", "ia-amendments.xml")
    assert (len(amended), amended[:2]) == (1313, ["", "SF 2506"])
    assert amended.count("") == 216


def test_texas(named):
    assert named("tx_feeds", "house", "tx-house-filed.xml") == [*(f"HB {n}" for n in range(1216, 1246)), "HCR 20"]
    assert named("tx_feeds", "senate", "tx-senate-filed-empty.xml") == [""]


def test_kansas_repeats_its_guids_but_every_item_counts(named):
    bills = named("ks_feeds", "bills", "ks-bills.excerpt.xml")
    assert Counter(bills) == {"SB 403": 2, "HB 2010": 2, "SB 98": 4, "HCR 5003": 3}


def test_wisconsin(named):
    bills = named("wi_feeds", "introduced", "wi-introduced.excerpt.xml")
    assert (len(bills), bills[:3], all(bills)) == (6, ["SB 1", "AB 1", "AB 1233"], True)


def test_govinfo(document):
    items = read_items(load_registry(Settings())["govinfo_feeds"].feeds["bills"], document("govinfo-bills.excerpt.xml"))
    assert [len(item.bills) for item in items] == [1] * 8
    assert items[4].bills == (("SCONRES 40", 119),)


def test_a_users_own_feed_may_name_many_bills_in_one_item(document):
    pattern = r">(?P<type>[A-Za-z.]+)(?P<number>\d+)</a> \[(?P<congress>\d+)"
    [item] = read_items(
        Feed("us", "", bill_in="description", bill_pattern=pattern), document("congress-most-viewed.xml")
    )
    assert (len(item.bills), item.bills[0]) == (10, ("HR 6509", 119))


def test_the_two_iowa_days_differ_in_one_bill(hopper, document):
    hopper.env |= {"OPENSTATES_API_KEY": "constructed-key", "HOPPER_STATES": "IA"}
    # With no quota to spend, the bill stays in the queue, where it can be seen.
    hopper.registry["openstates"]["services"]["api"]["quotas"] = {"day": 0}
    with FakeFeeds() as site:
        site.serve(hopper)
        counts = []
        for day in (14, 15):
            site.publish("IowaBills.xml", document(f"ia-bills-2026-07-{day}.xml.gz"))
            counts.append(hopper("watch", "--once", "--json").counts("feed_item"))
    assert counts == [{"skipped": 4224}, {"inserted": 1, "unchanged": 4223}]
    assert hopper.rows("SELECT jurisdiction, bills FROM feed_fetches") == [("ia", ["SR 104"])]
