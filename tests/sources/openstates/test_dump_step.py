"""Open States' monthly dump. All fixtures are constructed."""

import pytest

from tests.fakes import openstates as fake
from tests.fakes.openstates import Bill
from tests.sources.openstates.steps import ingest, staged


@pytest.fixture(scope="module")
def dump(tmp_path_factory, new_module_hopper):
    others = [Bill("HB 1", session="2023rs"), Bill("HB 1", "md", "2026", text="Text"), Bill("HR 1", "us", "119")]
    path = tmp_path_factory.mktemp("dump") / "public.pgdump"
    return fake.write_dump(path, [*fake.session_of_bills(), *others], new_module_hopper())


def test_a_dump_file_is_read_whole(hopper, dump):
    assert hopper("import", dump, "--json").counts("bill") == {"inserted": 5, "skipped": 1}


def test_a_dump_file_is_filtered_on_request(hopper, dump):
    result = hopper("import", dump, "--state", "AL", "--session-year", "2023", "--json")
    assert result.counts("bill") == {"inserted": 1, "skipped": 5}
    assert staged(hopper) == {"al/2023rs": 1}


def test_the_dump_falls_back_a_month_is_filtered_and_is_fetched_once(hopper, vendor, dump):
    vendor.files["postgres/monthly/2026-07-public.pgdump"] = dump.read_bytes()
    result = ingest(hopper, "--state", "al", step="dump")
    assert (result.counts("bill"), result.counts("text")) == ({"inserted": 3, "skipped": 3}, {"inserted": 1})
    ingest(hopper, "--state", "al", step="dump")
    assert len(vendor.asked_for("2026-07")) == 1
    ingest(hopper, "--session-year", "2023", step="dump")
    assert staged(hopper) == {"al/2026rs": 3, "al/2023rs": 1}


def test_no_dump(hopper, vendor):
    assert "no dump for 2026-08 or 2026-07" in ingest(hopper, step="dump", expect=1).out


def test_a_dump_that_is_cut_off_stages_nothing(hopper, dump, tmp_path):
    (path := tmp_path / "cut.pgdump").write_bytes(dump.read_bytes()[:-200])
    assert "cut off or corrupt" in hopper("import", path, "--json", expect=1).out
    assert staged(hopper) == {}
