"""Real commits of the states' mirror, against the known answers in the corpus's snapshots.csv."""

import json

import pytest

from tests.fakes.git_mirror import FakeMirror, packed

pytestmark = pytest.mark.corpus

OPEN_LETTERS = "scrape_failures WHERE resolved_at IS NULL"


@pytest.fixture
def mirror(hopper, tmp_path):
    hopper.env["HOPPER_TODAY"] = "2026-08-25"
    with FakeMirror(tmp_path) as server:
        server.serve(hopper)
        yield server


def read(hopper, states, expect=0):
    return hopper("ingest", "openstates", "mirror", "--state", states, "--json", expect=expect)


def load_members(hopper, corpus, states):
    hopper("import", corpus / "openstates/people-current.tar.gz", "--state", states)


def test_georgias_bad_commit_harms_nothing_and_its_next_day_writes_nothing(hopper, mirror, corpus):
    load_members(hopper, corpus, "ga")
    mirror.commit("ga", packed(corpus / "nation/history/ga-day-before.tar.xz"))
    assert read(hopper, "ga").counts("bill") == {"inserted": 176}
    hopper("promote")
    before = hopper.row_versions()
    del before["scrape_failures"]

    mirror.commit("ga", packed(corpus / "nation/history/ga-conflict-markers.tar.xz"))
    [line] = read(hopper, "ga", expect=1).json[0]["problems"]
    assert ("912 of 912 files" in line, hopper.count(OPEN_LETTERS)) == (True, 1)

    mirror.commit("ga", packed(corpus / "nation/ga.tar.xz"))
    result = read(hopper, "ga")
    assert (result.counts("bill"), result.counts("roll_call")) == ({"unchanged": 176}, {"unchanged": 280})
    hopper("promote")
    assert before.items() <= hopper.row_versions().items()
    assert (hopper.count(OPEN_LETTERS), hopper.count("bill_actions")) == (0, 1_046)
    assert hopper.column("SELECT DISTINCT last_seen_at::date::text FROM mv_bills_list") == ["2026-08-22"]
    regular = hopper("coverage", "--state", "ga", "--json").json[0]["sessions"][0]
    assert (regular["name"], regular["gaps"][0]["kind"]) == ("2025_26", "not_held")


def test_utahs_auto_save_gives_each_bill_once(hopper, mirror, corpus):
    mirror.commit("ut", packed(corpus / "nation/history/ut-auto-save.tar.xz"))
    assert sum(read(hopper, "ut").counts("bill").values()) == 1_107
    query = "SELECT count(*), sum(jsonb_array_length(detail_json -> 'actions')) FROM bill_staging"
    assert hopper.one(query) == (1_021, 37_340)


def test_coverage_knows_that_alabama_has_no_votes_and_that_new_jersey_stops(hopper, mirror, corpus):
    load_members(hopper, corpus, "al,nj")
    mirror.commit("al", packed(corpus / "nation/al.tar.xz"))
    # The bills that moved last are enough to show where the data stops.
    jersey = {name: body for name, body in packed(corpus / "nation/nj.tar.xz").items() if "/bill_" in name}
    last_days = {
        name: max(row["date"] for row in json.loads(body)["actions"] or [{"date": ""}]) for name, body in jersey.items()
    }
    mirror.commit("nj", {name: jersey[name] for name in sorted(jersey, key=last_days.get)[-300:]})
    read(hopper, "al,nj")
    hopper("promote")
    assert hopper.count("bill_actions JOIN entities_bills b ON b.id = bill_id WHERE jurisdiction = 'al'") == 14_663
    printed = hopper("coverage", "--state", "al,nj").out
    assert "1,507" in printed
    assert "2026 Regular Session: No votes are held" in printed
    assert "222nd Legislature: Its data stops on January 28, 2026" in printed


def test_the_formatted_layout_is_read_whole(hopper, corpus):
    result = hopper("import", corpus / "nation/history/sc-formatted-layout.tar.xz", "--json")
    assert [result.counts(kind) for kind in ("bill", "roll_call", "text")] == [{"inserted": n} for n in (10, 2, 40)]
    assert (result.json[0]["warnings"], result.json[0]["quarantined"]) == ([], 0)
