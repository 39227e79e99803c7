"""What the first release stored and promised still holds. Its database is filled from constructed vendors."""

import random
from collections import Counter
from functools import partial

import pytest

from benchmarks.reuse_quality import write_exports
from tests import reuse_sample
from tests.builders import bills, billstatus, write
from tests.conftest import ROOT
from tests.fakes.ollama import FakeOllama
from tests.fakes.openstates import Bill, Vote
from tests.faults.stories import STORIES, members_from_elsewhere
from tests.faults.weather import Weather
from tests.people_files import key, ocd, person, role, write_bills, write_people
from tests.release import FIRST_RELEASE, Release, is_in_history

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not is_in_history(), reason=f"This clone lacks {FIRST_RELEASE}.")]

#: What nobody could make again from the vendors, and the names that other programs hold.
IRREPLACEABLE = {
    "people": "slug",
    "people_aliases": "alias, people_slug",
    "entities_legislators": "id, people_slug, jurisdiction, effectiveness_score",
    "legislator_aliases": "alias, legislator_id",
    "legislator_scores": "legislator_id, name, score",
    "entities_bills": "id, jurisdiction, session, identifier, hidden, prism_score, prism_summary",
    "bill_taxonomy": "bill_id, categories",
    "bill_events": "id, bill_id, kind, detail",
    "roll_calls": "id, bill_id",
    # LegiScan's versions have lost the vendor's id.
    "bill_texts": r"bill_id, source, regexp_replace(version, ' \(\d{6,}\)$', ''), text",
    "bill_sponsorships": "bill_id, legislator_id, role",
    "bill_actions": "bill_id, action_date, description",
    "votes": "roll_call_id, legislator_id, option",
    "campaign_contributions": "fec_sub_id, legislator_id, amount",
    "usaspending_district_summary": "state, district, fiscal_year, amount",
    "bill_similarities": "*",
}
REPORTS = (("review", "decisions"), ("searches",), ("failures",))


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release.built_in(tmp_path_factory.mktemp("release"))


def fill(hopper, run, folder, calm):
    named = {11: ("Ada Quill", 1), 12: ("Bob Quill", 2), 13: ("Gus Thorn", 3), 14: ("Gus Thorn", 3)}
    namesakes = [person(number, name, role(seat, state="wy")) for number, (name, seat) in named.items()]
    vote = Vote("Third reading", "2026-02-03", "lower", {"Ada Quill": "yes", "Bob Quill": "no"})
    doubtful = Bill("HB 90", "wy", "2026", sponsors=(("Quill", True), ("Thorn", False)), votes=(vote,))
    copies = {(state, "HB 1"): reuse_sample.bill(reuse_sample.prose("model")) for state in ("co", "oh")}
    run(
        "import",
        write(folder / "members", members_from_elsewhere()),
        write_people(folder / "namesakes", *namesakes),
        write_bills(folder / "doubtful", doubtful),
        write_exports(folder / "copies", copies),
        write(folder / "past", bills([1, 2], congress=117)),
    )
    run("import", write(folder / "broken.xml", billstatus(9).replace(b"2025-02-03", b"soon")), expect=1)
    run("promote")
    for source, story in STORIES.items():
        reads = story(hopper, calm).reads
        for read in reads:
            run("ingest", source, *read)
    del hopper.env["HOPPER_STATES"]
    calm.enter_context(FakeOllama()).serve(hopper)
    for command in (
        ("promote", "--force"),
        ("review", "link", "WY", "Quill", ocd(12)),
        ("review", "merge", key(13), key(14)),
        ("analyze", "reuse", "--no-summaries"),
        ("score", "bills"),
        ("score", "legislators"),
        ("searches", "add", "Examples", "--query", "example", "--state", "US"),
        ("prune", "--archive", "us/117", "--out", folder / "archives"),
        ("backup", folder / "backup.zip"),
    ):
        run(*command)


def rows_of(hopper, tables):
    return {name: set(hopper.column(f"SELECT t::text FROM (SELECT {tables[name]} FROM {name}) t")) for name in tables}


def lost(before, after):
    return {name: rows - after[name] for name, rows in before.items() if rows - after[name]}


def test_its_database_backup_and_archive_open_whole(release, new_hopper, tmp_path):
    upgraded, restored = new_hopper("template0"), new_hopper("template0")
    with Weather(random.Random(0), Counter()) as calm:
        fill(upgraded, partial(release.run, upgraded), tmp_path, calm)
    upgraded.db.execute("CREATE VIEW their_own AS SELECT id, expired FROM mv_bills_list")
    upgraded.db.execute("CREATE VIEW their_members AS SELECT id, bills_sponsored FROM mv_legislator_profiles")
    upgraded.db.execute("CREATE MATERIALIZED VIEW their_counts AS SELECT sum(bills) FROM mv_session_counts")
    columns = release.public_columns()
    stored = rows_of(upgraded, IRREPLACEABLE)
    assert [table for table, rows in stored.items() if not rows] == []
    sizes = {table: upgraded.count(table) for table in columns}
    reports = [release.run(upgraded, *report, "--json").json for report in REPORTS]
    assert all(reports)

    restored.env, restored.registry = upgraded.env | restored.env, upgraded.registry
    restored.save_registry()
    restored("restore", tmp_path / "backup.zip")
    first_backup = (tmp_path / "backup.zip").read_bytes()
    for hopper, status in ((upgraded, 0), (restored, 0), (new_hopper(), 3)):
        hopper("backup", write(tmp_path / "nightly.zip", first_backup), expect=status)
    for hopper in (upgraded, restored):
        for report, then in zip(REPORTS, reports, strict=True):
            now = hopper(*report, "--json").json
            assert [{name: new[name] for name in old} for old, new in zip(then, now, strict=True)] == then
        assert {table: size for table, size in sizes.items() if hopper.count(table) < size} == {}
        for table, typed in columns.items():
            query = "SELECT attname::text, atttypid::regtype::text FROM pg_attribute WHERE attrelid = %s::regclass"
            found = {
                (name, kind.replace("timestamp with time zone", "timestamptz"))
                for name, kind in hopper.rows(query, table)
            }
            assert set(typed) <= found, table
        for commands in ([], [("promote",)], [("import", *tmp_path.glob("archives/*")), ("promote", "--all-staging")]):
            for command in commands:
                hopper(*command)
            assert lost(stored, rows_of(hopper, IRREPLACEABLE)) == {}
            gained = [hopper.count(table) > 0 for table in ("meeting_bills", "bill_committees", "bill_documents")]
            assert gained == [bool(commands)] * 3
        assert hopper.count("session_archives") == 0
        hopper("check")
    assert upgraded.count("their_own WHERE expired NOTNULL") == upgraded.count("mv_bills_list")
    assert upgraded.one("SELECT sum(bills_sponsored) FROM their_members") == upgraded.count(
        "bill_sponsorships WHERE role = 'primary' AND legislator_id NOTNULL"
    )
    upgraded.db.execute("REFRESH MATERIALIZED VIEW their_counts")
    assert upgraded.one("TABLE their_counts") == upgraded.count("mv_bills_list")
    upgraded.assert_views_are_whole()
    assert upgraded.content() == restored.content()


def test_its_commands_settings_routes_and_deployments_still_exist(release):
    promised = release.public_names()
    assert {name.split()[0] for name in promised} >= {"command", "option", "setting", "route", "deployment"}
    assert promised - Release(ROOT).public_names() == set()


def test_its_migrations_are_unchanged(release):
    for path in release.tree.glob("sql/migrations/*.sql"):
        assert (ROOT / "sql/migrations" / path.name).read_text() == path.read_text()
