"""Congress's real roll calls, against their known answers and Voteview's."""

import csv
import gzip
import io
import json
import re
import tarfile

import pytest
from msgspec.structs import replace

from benchmarks.ideology import correlations
from hopper.files.documents import Document
from hopper.files.unpacking import unpack
from hopper.sourcekit.formats import Raw
from hopper.sources.federal import SOURCE
from tests.kinds.test_corpus_votes import extracted, load

pytestmark = pytest.mark.corpus

CAST = "votes v JOIN roll_calls r ON r.id = roll_call_id LEFT JOIN entities_legislators l ON l.id = legislator_id"


def voteview(corpus, name):
    with tarfile.open(corpus / "roll-calls/voteview-117.tar.gz") as archive:
        [entry] = [entry for entry in archive if entry.name.endswith(name)]
        return list(csv.DictReader(io.TextIOWrapper(archive.extractfile(entry))))


@pytest.fixture(scope="module")
def congress(new_module_hopper, corpus, tmp_path_factory):
    hopper, rosters = new_module_hopper(), corpus / "congress-legislators"
    bill = extracted(tmp_path_factory.mktemp("bill"), "117hr5376", corpus / "govinfo/billstatus-117.tar.gz")
    # Three members came and went between the two rosters.
    with gzip.open(rosters / "legislators-historical.csv.gz", "rt") as lines:
        header, *rows = lines
    (bill / "former.csv").write_text("".join([header, *rows[-400:]]))
    votes = corpus / "roll-calls/unitedstates-117.tar.gz"
    hopper.load(*rosters.glob("legislators-current-202[12]*"), bill, votes)
    return hopper


def test_the_117th(congress):
    counted = (
        "SELECT count(*), count(*) FILTER (WHERE filed_under !~ '^no bill'), count(*) FILTER (WHERE required = '2/3'), "
        "count(*) FILTER (WHERE NOT passed AND yes_count > no_count), count(tie_breaker), bool_and(complete) "
        "FROM roll_calls GROUP BY chamber ORDER BY chamber"
    )
    assert congress.rows(counted) == [(998, 958, 391, 10, 0, True), (949, 380, 3, 26, 26, True)]
    positions = f"SELECT count(*), count(DISTINCT voter_key) FROM {CAST} GROUP BY r.chamber ORDER BY r.chamber"
    assert congress.rows(positions) == [(429_750, 456), (94_898, 102)]
    # He died before the Congress met, and is on its first quorum call but on no roster.
    assert congress.rows(f"SELECT name, number FROM {CAST} WHERE legislator_id IS NULL") == [("Letlow", 1)]
    final = (
        "SELECT yes_count, no_count, passed, tie_breaker_option FROM roll_calls "
        "WHERE bill_id NOTNULL AND (chamber, number) IN (('upper', 325), ('lower', 420)) ORDER BY vote_date"
    )
    assert congress.rows(final) == [(50, 50, True, "yes"), (220, 207, True, None)]


def test_the_senate_agrees_with_voteview(congress, corpus):
    people = {row["icpsr"]: row["bioguide_id"] for row in voteview(corpus, "members.csv") if row["chamber"] == "Senate"}
    options = {"1": "yes", "6": "no", "7": "present", "9": "not voting"}
    theirs = {
        (int(row["rollnumber"]), people[icpsr], options[row["cast_code"]])
        for row in voteview(corpus, "S117_votes.csv")
        if (icpsr := row["icpsr"].removesuffix(".0")) in people
    }
    ours = congress.rows(
        "SELECT dense_rank() OVER (ORDER BY extract(year FROM vote_date), number), bioguide_id, option "
        f"FROM {CAST} WHERE r.chamber = 'upper'"
    )
    assert set(ours) - theirs == {(528 + 355, "S000148", "no")}


def test_ideal_points_agree_with_nominate(congress, corpus):
    congress("score", "legislators")
    found = correlations(congress.db, sorted((corpus / "fec/voteview").glob("*.csv")), "vote_ideology_score")
    for chamber, members in (("lower", 428), ("upper", 100)):
        assert found[chamber, "all"][0] >= members
        for group, least in (("all", 0.97), ("Republicans", 0.85), ("Democrats", 0.6)):
            assert found[chamber, group][1] >= least, (chamber, group)
    assert congress.count("entities_legislators WHERE vote_ideology_score NOTNULL") > 540


def test_the_119th_from_the_chambers_and_legiscan_in_either_order(new_hopper, corpus, tmp_path):
    dataset = extracted(tmp_path / "legiscan", "/(people|vote)/", corpus / "legiscan/json/US_119.tar.gz")
    voted_on = {json.loads(path.read_bytes())["roll_call"]["bill_id"] for path in dataset.rglob("vote/*.json")}
    with tarfile.open(corpus / "legiscan/json/US_119.tar.gz") as archive:
        for entry in (entry for entry in archive if entry.isfile() and "/bill/" in entry.name):
            body = archive.extractfile(entry).read()
            if int(re.search(rb'"bill_id": ?(\d+)', body)[1]) in voted_on:
                (path := dataset / entry.name).parent.mkdir(exist_ok=True)
                path.write_bytes(body)
    own = [corpus / f"roll-calls/{name}-119.tar.gz" for name in ("house", "senate", "unitedstates")]
    one, other = new_hopper(), new_hopper()
    for hopper, loads in ((one, (own, [dataset])), (other, ([dataset], own))):
        load(hopper, corpus / "congress-legislators/legislators-current.json", *loads[0])
        first = set(hopper.column("SELECT id FROM roll_calls"))
        load(hopper, *loads[1])
        assert first < set(hopper.column("SELECT id FROM roll_calls"))
    calls = (
        "SELECT to_jsonb(r) - '{id,bill_id,session_id}'::text[], bill_id IS NULL, "
        "(SELECT sum(hashtext(concat(name, option, party))) FROM votes WHERE roll_call_id = id) "
        "FROM roll_calls r ORDER BY filed_under, roll_call_key"
    )
    assert one.rows(calls) == other.rows(calls)
    # LegiScan's 114 Senate votes are all among the Senate's own. Of its 166 in the House, the corpus has 13.
    assert one.rows("SELECT chamber, source, count(*) FROM roll_calls GROUP BY 1, 2 ORDER BY 1, 2") == [
        ("lower", "federal", 75), ("lower", "legiscan", 153), ("upper", "federal", 659),
    ]  # fmt: skip
    options = f"SELECT coalesce(choice, option), count(*) FROM {CAST} WHERE (source, r.chamber) = ('federal', 'lower')"
    assert dict(one.rows(f"{options} GROUP BY 1")) == {
        "yes": 17_369 + 2_789, "no": 6_115 + 4_042, "present": 436, "not voting": 1_257,
        "Johnson (LA)": 218, "Jeffries": 215, "Emmer": 1,
    }  # fmt: skip


def test_the_chambers_own_files_and_their_conversions_give_the_same_roll_calls(corpus):
    def read(*names):
        for name in names:
            for document in unpack(Document.at(corpus / f"roll-calls/{name}-119.tar.gz")):
                [format_] = [each for each in SOURCE.formats if each.recognises(document)]
                for raw in (piece for piece in format_.split(document) if isinstance(piece, Raw)):
                    call = SOURCE.shapes[raw.shape].record(raw.payload)
                    votes = {(vote.key, vote.option, vote.party, vote.choice) for vote in call.votes}
                    yield raw.key, (raw.identifier, replace(call, votes=(), fidelity=0), votes)

    originals, conversions = dict(read("house", "senate")), dict(read("unitedstates"))
    assert len(originals) == 80
    assert originals == {key: conversions[key] for key in originals}
