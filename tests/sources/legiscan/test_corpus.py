"""Real LegiScan data, against the known answers in the corpus's README.

`benchmarks/legiscan_merge.py` does the same for the large datasets, which would take minutes here.
"""

import json
import tarfile

import pytest

from hopper.sources.legiscan.votes_and_texts import TEXT

pytestmark = pytest.mark.corpus

COUNTED = ("entities_bills", "bill_sponsorships", "bill_actions", "roll_calls", "votes")


def load(hopper, *paths):
    hopper("import", *paths)
    hopper("promote", "--skip-refresh")
    hopper.db.execute("ANALYZE")


def test_kentucky_from_two_sources_is_one_set_of_bills_and_people(hopper, corpus, tmp_path):
    with tarfile.open(corpus / "openstates/people-current.tar.gz") as people:
        people.extractall(tmp_path, [member for member in people if "/ky/" in member.name], filter="data")
    load(hopper, corpus / "legiscan/json/KY_2025.tar.gz")
    assert [hopper.count(table) for table in COUNTED] == [1_441, 4_569, 10_030, 701, 47_405]
    ids = hopper.column("SELECT id FROM entities_bills ORDER BY id")

    load(hopper, tmp_path, corpus / "openstates/scrape/ky-2025RS.tar.gz")
    assert hopper.column("SELECT id FROM entities_bills WHERE source = 'openstates' ORDER BY id") == ids
    assert [hopper.count(table) for table in COUNTED] == [1_441, 4_569, 9_957, 701, 47_405]
    assert hopper.count("votes WHERE legislator_id IS NULL") == hopper.count("doubtful_people") == 0
    # Open States gives the second chamber's vote on these to the first.
    assert hopper.count("entities_bills WHERE identifier IN ('HB 9', 'SB 38') AND status = 'PASSED_BOTH'") == 2
    # One of LegiScan's 138 has since left, and Open States has the successor.
    assert hopper.one("SELECT count(*), count(*) FILTER (WHERE active) FROM entities_legislators") == (139, 138)


def test_small_datasets_give_their_known_answers(hopper, corpus):
    folder = corpus / "legiscan"
    load(hopper, folder / "json/TX_2025_special1.tar.gz", folder / "json/AL_2023_prefile.zip", *folder.glob("csv/OR*"))
    assert dict(hopper.rows("SELECT session, count(*) FROM entities_bills GROUP BY 1")) == {
        "891": 460,
        "2023rs": 72,
        "2025S1": 4,
    }
    assert [hopper.count(table) for table in COUNTED[1:]] == [876 + 72 + 4, 699 + 72 + 56, 25 + 10, 780 + 336]


def test_bills_that_changed_under_one_hash_are_updated(hopper, corpus):
    hashes = (
        "SELECT detail_json ->> 'bill_id', ARRAY[detail_json ->> 'change_hash', content_hash::text] FROM bill_staging"
    )
    hopper("import", corpus / "legiscan/api/getBill_2023-03_earlier.tar.gz")
    before = dict(hopper.rows(hashes))
    hopper("import", corpus / "legiscan/api/getBill_2023-03_later.tar.gz")
    after = dict(hopper.rows(hashes))
    changed = [id_ for id_, both in before.items() if after[id_] != both]
    assert (len(before), len(after)) == (280, 389)
    assert sum(after[id_][0] == before[id_][0] for id_ in changed) == 20
    # The README's 7, and Arizona's SB1694, whose old copy is among the later files too.
    assert len(changed) == 20 + 8


def test_a_pdf_that_is_drawn_with_a_negative_font_size_is_read(corpus):
    with tarfile.open(corpus / "legiscan/api/getBillText_2023-03.tar.gz") as replies:
        reply = json.load(replies.extractfile("bill_text_response_ID_S1071.json"))
    assert "{+(2) Instruction by school personnel" in TEXT.record(reply["text"] | {"jurisdiction": "id"}).text
