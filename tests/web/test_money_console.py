"""The console's panels and staging page for money."""

import re

from tests.builders import roster, write
from tests.console import words
from tests.datasets.gifts import write_zips
from tests.fakes import fec


def test_money_waits_for_its_files_and_its_members(hopper, console, prefect, tmp_path):
    assert console.step("fec-promote-money") == (False, "Ingest first.")
    console.act("sources/usaspending/steps/ingest-districts")

    hopper("import", *write_zips(tmp_path, **fec.masters([1]), pas2=[fec.pas2(1, 5), fec.pas2(2, 5, memo="X")]))
    assert "members of Congress first" in console.act("sources/fec/steps/promote-money", expect=409)

    hopper("import", write(tmp_path / "roster.json", roster([fec.member(1)])))
    hopper("promote", "members", "--skip-refresh")
    staging = console.page("staging/fec/bill/")
    assert re.search(r"raw_fec_contributions 2026 pas2 [^_]* 2 ?($|raw_)", words(staging.find(".//table")))
    assert "1 skipped: a memo entry" in console.click(staging, "See what promoting money")
    assert hopper.count("campaign_contributions") == 0

    console.act("sources/fec/steps/promote-money")
    assert [run["deployment"] for run in prefect.runs] == ["usaspending:ingest-districts", "promote:fec-money"]
