"""The states' git mirror: real repositories on loopback, with constructed bills."""

import shutil
from dataclasses import replace
from datetime import timedelta

import pytest

from hopper.sources.openstates.scraper_output import skim
from tests.builders import write
from tests.fakes.git_mirror import FakeMirror, scrape
from tests.fakes.openstates import START, Bill, Vote, session_of_bills, write_people
from tests.fakes.openstates_server import FakeOpenStates
from tests.fakes.server import Answer

DAY = timedelta(days=1)
MARYLAND = [Bill("HB 1", "md", "2026")]
OPEN_LETTERS = "scrape_failures WHERE resolved_at IS NULL"


@pytest.fixture
def mirror(hopper, tmp_path):
    with FakeMirror(tmp_path / "mirror") as server:
        server.serve(hopper)
        yield server


def read(hopper, *flags, states="al", expect=0):
    return hopper("ingest", "openstates", "mirror", "--state", states, "--json", *flags, expect=expect)


def promote(hopper, tmp_path):
    write_people(tmp_path / "people")
    hopper.load(tmp_path / "people")


def test_only_a_new_head_is_fetched_and_only_what_differs_is_written(hopper, mirror, tmp_path):
    bills = session_of_bills()
    mirror.commit("al", scrape(bills))
    result = read(hopper, states="al,co")
    assert [result.counts(kind) for kind in ("bill", "state")] == [{"inserted": 3}, {"skipped": 1}]
    promote(hopper, tmp_path)
    before = hopper.row_versions()
    assert read(hopper).json[0]["counts"] == []

    mirror.commit("al", scrape(bills, START + DAY))
    result = read(hopper)
    assert (result.counts("bill"), result.counts("roll_call")) == ({"unchanged": 3}, {"unchanged": 3})
    hopper("promote")
    assert (mirror.downloads, hopper.row_versions()) == (["al", "al"], before)
    assert hopper.count("raw_ingest WHERE url LIKE '%legislation%'") == 1
    assert [path.name for path in hopper.home.iterdir()] == ["sources.yaml"]
    # The scrape confirms its bills as of its own day, though none was parsed, and the poll is months later.
    assert hopper.column("SELECT DISTINCT last_seen_at FROM mv_bills_list") == [START + DAY]

    mirror.commit("al", scrape([replace(bills[1], title="Amended")], START + 2 * DAY))
    assert read(hopper).counts("bill") == {"updated": 1}
    hopper("promote")
    assert hopper.count("mv_bills_list") == 3
    assert f"{mirror.url}/al-legislation!_data/al/bill_" in hopper("trace", "al/2026rs/SB2").out


def test_a_quiet_poll_needs_no_git_and_any_doubt_is_left_to_git(hopper, mirror):
    def asked_by_git():
        mirror.requests.clear()
        assert read(hopper, states="al,md").json[0]["status"] == "ok"
        return {asked.path[1:3] for asked in mirror.requests if asked.headers["User-Agent"].startswith("git/")}

    mirror.commit("al", scrape(session_of_bills()))
    mirror.commit("md", scrape(MARYLAND))
    assert (asked_by_git(), asked_by_git()) == ({"al", "md"}, set())
    mirror.commit("md", scrape(MARYLAND, START + DAY))
    assert (asked_by_git(), mirror.downloads) == ({"md"}, ["md"])
    mirror.fail("al-legislation", Answer("<html>Sign in</html>"), times=1)
    assert asked_by_git() == {"al"}
    mirror.fail("al-legislation", Answer("An answer that breaks off.", cut_at=2), times=1)
    assert asked_by_git() == {"al", "md"}


def test_the_latest_copy_wins_whether_or_not_it_was_known(hopper, mirror):
    first, second = [Bill("HB 1", title="First")], [Bill("HB 1", title="Second")]
    for files, title in (
        (scrape(first), "First"),
        (scrape(second, START + DAY) | scrape(first, START + 2 * DAY), "First"),
        (scrape(second, START + DAY), "First"),
        (scrape(first, START + 2 * DAY) | scrape(second, START + 3 * DAY), "Second"),
        (scrape(first, START + 4 * DAY), "First"),
    ):
        mirror.commit("al", files)
        read(hopper)
        assert hopper.column("SELECT detail_json ->> 'title' FROM bill_staging") == [title]


def test_a_state_that_fails_costs_one_line_and_one_letter_until_it_is_mended(hopper, mirror):
    good = scrape(session_of_bills())
    mirror.commit("al", good)
    read(hopper)
    mirror.commit("al", {name: b"<<<<<<< HEAD\n" + body for name, body in good.items()})
    mirror.commit("md", scrape(MARYLAND))
    for _ in range(2):
        [line] = read(hopper, states="al,md", expect=1).json[0]["problems"]
        assert line.startswith("Alabama: ")
        assert "6 of 6 files" in line and "git conflict markers" in line
    assert (mirror.downloads, hopper.count("bill_staging"), hopper.count(OPEN_LETTERS)) == (["al", "al", "md"], 4, 1)
    mirror.commit("al", good)
    assert read(hopper, states="al,md").counts("bill") == {"unchanged": 3}
    assert hopper.count(OPEN_LETTERS) == 0

    mirror.fail("al-legislation", Answer("", 503))
    assert "Alabama: git cannot read" in read(hopper, expect=1).out
    mirror.heal()
    mirror.commit("al", {"README.md": b"Nothing else."})
    assert "has no data" in read(hopper, expect=1).out
    shutil.rmtree(mirror.repository("al"))
    assert "is gone" in read(hopper, expect=1).out
    read(hopper, "--full")
    read(hopper)
    assert (hopper.count("bill_staging"), hopper.count(OPEN_LETTERS)) == (4, 0)


def test_a_few_bad_files_are_quarantined_until_a_commit_without_them(hopper, mirror):
    bills = [Bill(f"HB {number}") for number in range(1, 41)]
    mirror.commit("al", scrape(bills))
    read(hopper)
    undated = replace(bills[0], actions=(("soon", "Introduced", "lower", []),))
    mirror.commit("al", scrape([undated, *bills[1:]], START + DAY) | {"_data/al/bill_cut.json": b'{"title": "An'})
    result = read(hopper)
    assert (result.counts("bill"), result.counts("file")) == ({"unchanged": 39, "quarantined": 1}, {"quarantined": 1})
    mirror.commit("al", scrape(bills, START + 2 * DAY))
    assert (read(hopper).counts("bill"), hopper.count(OPEN_LETTERS)) == ({"unchanged": 40}, 0)


def test_the_setting_names_a_path_or_turns_it_off(hopper, mirror):
    mirror.commit("md", scrape(MARYLAND))
    hopper.env |= {"OPENSTATES_MIRROR": f"{mirror.folder}/{{state}}-legislation", "HOPPER_STATES": "md,wy"}
    assert hopper("ingest", "openstates", "bills", "--json").counts("bill") == {"inserted": 1}
    hopper.env["PATH"] = str(mirror.folder)
    assert "git, which is not installed" in read(hopper, states="md", expect=1).out
    for setting, said in (("OFF", "is off"), (str(mirror.folder), "with {state} in it")):
        hopper.env["OPENSTATES_MIRROR"] = setting
        assert said in read(hopper, expect=2).err
    hopper.env |= {"OPENSTATES_MIRROR": f"{mirror.folder}/{{state}}-misspelt", "HOPPER_STATES": ""}
    assert "no repository for any state" in hopper("ingest", "openstates", "mirror", expect=1).err


def test_a_host_that_does_not_answer_is_not_asked_for_every_state(hopper, tmp_path):
    with FakeMirror(tmp_path) as stopped:
        stopped.serve(hopper)
    lines = hopper("ingest", "openstates", "mirror", "--json", expect=1).json[0]["problems"]
    assert len(lines) == 4
    assert "49 more were not asked for" in lines[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scraped", "last_action", "has_votes", "from_api"),
    [
        (90, "2026-03-09", True, 1),
        (60, "2026-03-09", True, 90),
        (90, "2026-01-13", True, 90),
        (90, "2026-03-09", False, 90),
    ],
    ids=["whole", "cut short", "stale", "without votes"],
)
def test_the_api_skips_only_what_a_sound_scrape_holds(hopper, mirror, scraped, last_action, has_votes, from_api):
    with FakeOpenStates() as vendor:
        vendor.add(90)
        vendor.bills[0].actions = ((last_action, "Introduced", "lower", []),)
        vendor.bills[0].votes = (Vote("Passage", last_action, "lower", {"Quill": "yes"}),) * has_votes
        mirror.commit("al", scrape(vendor.bills[:scraped], START + 9 * DAY))
        vendor.bills[50].title, vendor.bills[50].updated_at = "Newer", START + 10 * DAY
        vendor.serve(hopper)("ingest", "openstates", "bills", "--state", "al")
    # The first page is what shows how much there is to read.
    assert hopper.count("bill_staging WHERE format = 'api'") == min(90, 20 + from_api)
    assert hopper.count("bill_staging WHERE detail_json ->> 'title' = 'Newer'") == 1


def test_a_fingerprint_leaves_out_only_what_a_scrape_makes_anew():
    def fingerprints(*when):
        files = scrape(session_of_bills(), *when)
        return [skim(name, body).fingerprint for name, body in files.items() if "jurisdiction_" not in name]

    assert fingerprints() == fingerprints(START + DAY)
    assert len(set(fingerprints())) == 6
    votes = [b'{"motion_text": "Passage", "bill": "~{\\"identifier\\": \\"HB %d\\"}"}' % number for number in (1, 2)]
    assert skim("", votes[0]) != skim("", votes[1])
    assert skim("", b"\xef\xbb\xbf" + votes[0]).fingerprint


def test_a_clone_is_imported_to_the_same_content(hopper, new_hopper, mirror, tmp_path):
    mirror.commit("al", files := scrape(session_of_bills()))
    read(hopper)
    other = new_hopper()
    clone = write(tmp_path / "clone", files | {"README.md": b"# Alabama", ".github/workflows/scrape.yml": b"on: push"})
    assert other("import", clone, "--json").json[0]["warnings"] == []
    for each in (hopper, other):
        promote(each, tmp_path)
    assert hopper.content() == other.content()
