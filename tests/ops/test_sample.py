import pytest

from hopper.ops.sample.generator import write_sample


def sample(folder, seed, bills=50):
    folder.mkdir()
    return write_sample(folder, bills, seed)


def test_the_seed_decides_the_bytes(tmp_path):
    one, same, other = (
        [path.read_bytes() for path in sample(tmp_path / name, seed)]
        for name, seed in zip("abc", (1, 1, 2), strict=True)
    )
    assert one == same != other


@pytest.mark.slow
def test_the_sample_loads_whole_and_passes_every_check(hopper, tmp_path):
    assert hopper.load(*sample(tmp_path / "sample", 1, 300)).counts("bill") == {"inserted": 300}
    assert hopper.count("entities_bills WHERE title LIKE 'Fictional %'") == 300
    assert hopper.count("bill_sponsorships WHERE legislator_id IS NULL") == 0
    assert hopper.count("campaign_contributions") == hopper.count("raw_fec_contributions") > 0
    assert hopper.count("votes") > hopper.count("votes WHERE legislator_id IS NULL") == 0
    assert hopper.count("meetings WHERE committee_id IS NOT NULL") == hopper.count("meeting_bills") == 4
    assert hopper.count("bill_committees WHERE committee_id IS NOT NULL") == 120
    assert hopper("check").err == ""
    hopper("score", "legislators")
    assert hopper.count("mv_finance_ideology_gap") >= 30
