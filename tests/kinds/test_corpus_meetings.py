"""Real committees, calendars and referrals, against the known answers in the corpus's READMEs."""

import pytest

from tests.kinds.test_corpus_votes import extracted, load

pytestmark = pytest.mark.corpus

NOTICES = "bill_notices n JOIN entities_bills b ON b.id = bill_id WHERE jurisdiction = %s"


@pytest.fixture(scope="module")
def loaded(new_module_hopper, corpus, tmp_path_factory):
    hopper = new_module_hopper()
    people = extracted(tmp_path_factory.mktemp("people"), "/(nv|ks|tx)/", corpus / "openstates/people-current.tar.gz")
    datasets = (corpus / f"legiscan/json/{name}.tar.gz" for name in ("NV_2025", "TX_2025_special1"))
    congress = (
        corpus / "congress-legislators/legislators-current.json",
        *corpus.glob("congress-legislators/committees*"),
    )
    load(
        hopper,
        people,
        *corpus.glob("committees/*.gz"),
        corpus / "nation/ks.tar.xz",
        *datasets,
        *congress,
        corpus / "hearings",
    )
    return hopper


def test_the_committees(loaded):
    assert loaded.count("committee_staging WHERE source = 'openstates'") == 1_833
    seats = "SELECT count(DISTINCT c.id), count(*) FROM committees c JOIN committee_memberships ON committee_id = c.id"
    assert loaded.one(f"{seats} WHERE jurisdiction = 'nv'") == (27, 251)


def test_the_calendars(loaded):
    listed = f"SELECT count(*), count(DISTINCT (meeting_date, start_time, location, name)) FROM {NOTICES}"
    assert (loaded.one(listed, "nv"), loaded.one(listed, "tx")) == ((2_075, 593), (8, 5))
    unlinked = loaded.column("SELECT name FROM meetings WHERE committee_id IS NULL")
    assert [name.startswith("Joint Meeting of") for name in unlinked] == [True] * 7
    # It is listed twice that day, at 09:00 and with no time.
    [heard] = loaded("hearings", "--bill", "NV AB107", "--since", "2025-03-24", "--until", "2025-03-24", "--json").json[
        "items"
    ]
    assert heard["starts_at"] == "2025-03-24T09:00:00-07:00"


def test_the_federal_schedules(loaded):
    query = (
        "SELECT committee_id, (starts_at AT TIME ZONE 'UTC')::text, location FROM meetings WHERE jurisdiction = 'us'"
    )
    assert sorted(loaded.rows(query)) == [
        ("us-HSII24", "2023-03-24 13:00:00", "1324 Longworth House Office Building"),
        ("us-SSAS", "2026-09-17 13:30:00", "SVC-217"),
    ]


def test_referrals_that_are_read_from_the_wording_are_linked(loaded):
    query = "SELECT count(committee_id), count(*) FROM bill_committees JOIN entities_bills b ON b.id = bill_id"
    linked, referrals = loaded.one(f"{query} WHERE jurisdiction = 'ks'")
    assert linked > 0.9 * referrals > 500
