"""The donor lean on the FEC's real files, with Voteview's scores standing in for Hopper's own."""

import csv
from statistics import correlation

import pytest

from hopper import sql
from hopper.analysis.legislator_scores.donors import donor_leans

pytestmark = pytest.mark.corpus


def test_the_known_donor_leans(hopper, corpus):
    files = (corpus / f"fec/bulk/2020/{name}20.zip" for name in ("cm", "ccl", "pas2"))
    hopper.load(corpus / "fec/legislators-current.yaml.zip", *files)
    ids = dict(hopper.rows("SELECT bioguide_id, id FROM entities_legislators"))
    nominate = {
        ids[row["bioguide_id"]]: float(row["nominate_dim1"])
        for row in csv.DictReader((corpus / "fec/voteview/HS116_members.csv").read_text().splitlines())
        if row["nominate_dim1"] and row["bioguide_id"] in ids
    }
    found = donor_leans(hopper.rows(sql.statements("legislator_scores")["pac_gifts"]), nominate)
    leans = {id_: each.lean for id_, each in found.items() if each.lean is not None}
    assert len(leans) == 156
    assert [round(leans[ids[key]], 4) for key in ("P000197", "M000355", "H000874")] == [-0.0496, 0.0208, 0.0813]
    assert round(correlation(list(leans.values()), [nominate[id_] for id_ in leans]), 3) == 0.530
    totals = "SELECT contributions, amount FROM mv_campaign_money WHERE legislator_id = %s"
    assert hopper.one(totals, ids["M000355"]) == (31, 111_000)
