"""Campaign money from constructed bulk files."""

import gzip
import os
import zipfile
from decimal import Decimal

import pytest

from hopper.db import views
from tests.builders import roster, tarred, write, zipped
from tests.datasets.gifts import GIFTS, reasons, traces, write_zips
from tests.fakes import fec
from tests.fakes.fec import PRIVATE, bulk_zip, campaign, member, oppexp, oth, pas2, text_file


def test_each_row_is_promoted_or_left_out_for_a_reason(hopper, tmp_path):
    senate_id, shared = "S0CA00001", "C00700001"
    masters = fec.masters([1, 2, 9])
    masters["ccl"] += [
        fec.ccl(1, candidate=senate_id),  # One committee under two of the member's ids must not double a gift.
        fec.ccl(1, "C00700002", "J"),
        fec.ccl(1, shared, "A"),
        fec.ccl(2, shared, "A"),
    ]
    gifts = [
        pas2(1, "1000.10"),
        pas2(2, "-.29", day=""),
        pas2(3, 6000, type_="24Z", day="99999999", candidate=fec.candidate_id(2)),
        pas2(4, 40, other="C00700003", candidate=senate_id, giver="C00900099"),
        pas2(5, 50, other=shared, candidate=fec.candidate_id(2)),
        pas2(6, 1, other=shared),
        pas2(7, 1, memo="X"),
        pas2(8, 1, type_="24E", other=fec.candidate_id(1), candidate=fec.candidate_id(1)),
        pas2(9, 1, type_="24C"),
        pas2(10, 1, giver="C00401224"),
        pas2(11, 1, text="Earmarked"),
        pas2(12, 1, to=9),
        pas2(13, 1, other="C00700002"),
    ]
    payments = [oppexp(1, "10.05"), oppexp(2, ".95"), oppexp(3, 5, memo="X"), oppexp(4, 7, spender=9)]
    hopper("import", *write_zips(tmp_path, **masters, pas2=gifts, oppexp=payments, oth=[oth(1, "1000.10")]))
    assert "hopper ingest federal members" in hopper("promote", "fec", expect=3).err

    hopper("import", write(tmp_path / "roster.json", roster([member(1, senate_id), member(2)])))
    planned = hopper("promote", "--dry-run", "--json")
    assert hopper.count("campaign_contributions") == 0
    result = hopper("promote", "--json")

    assert result.counts("contribution") == planned.counts("contribution") == {"inserted": 5, "skipped": 9}
    assert hopper.rows(GIFTS) == [(1, 4, Decimal("7039.81")), (2, 1, 50)]
    assert reasons(result, "contribution") == {
        "a memo entry, counted elsewhere": 1,
        "an independent expenditure": 1,
        "another file or route covers its cycle": 1,
        "not a contribution": 1,
        "not to a member of Congress": 2,
        "passed on by a conduit": 2,
        "to a committee of several members": 1,
    }
    assert hopper.rows("SELECT amount, in_kind, contribution_date FROM campaign_contributions WHERE over_limit") == [
        (6000, True, None)
    ]
    spent = hopper.rows("SELECT organization_id, legislator_id NOTNULL, amount, payments FROM committee_spending")
    assert sorted(spent) == [(campaign(1), True, 11, 2), (campaign(9), False, 7, 1)]
    assert hopper.count("raw_fec_contributions_2026") == 14
    assert "1 givers have no name: C00900099" in hopper("check").err

    before = hopper.row_versions()
    hopper("import", *tmp_path.glob("*.zip"), "--full")
    assert hopper("promote", "--json").counts("view") == {}
    assert hopper("promote", "money", "--all-staging", "--json").counts("contribution")["unchanged"] == 5
    assert hopper.row_versions() == before

    hopper("import", write(tmp_path / "more.json", roster([member(1, senate_id), member(2), member(9)])))
    hopper("promote", "federal", "members")
    assert hopper.rows(GIFTS)[-1] == (9, 1, 1)
    assert hopper.count("mv_campaign_money") == 3
    views.mark_stale(hopper.db)
    assert "mv_campaign_money" not in views.refresh(hopper.db)

    hopper.db.execute("DELETE FROM campaign_contributions WHERE amount = 50")
    assert "14 contributions staged, but 5 promoted and 8 excluded" in hopper("check", expect=1).err


def test_a_stray_linkage_gives_a_member_nobody_elses_money(hopper, tmp_path):
    rival, unlisted, unnamed, renewed = campaign(9), campaign(8), "C00700001", "C00700002"
    masters = fec.masters([1, 2, 9])
    masters["cn"] += [fec.cn(8), fec.cn(1).replace(fec.candidate_id(1), "H2CA00001").replace(campaign(1), renewed)]
    masters["cm"] += [fec.cm(renewed, "MEMBER1 AGAIN", "P", "H", "", "H2CA00001")]
    masters["ccl"] += [fec.ccl(1, committee) for committee in (rival, campaign(2), unlisted, unnamed, renewed)]
    gifts = [
        pas2(1, 1),
        pas2(2, 10, other=renewed, candidate="H2CA00001", day="01062025"),
        pas2(3, 100, other=rival, candidate=fec.candidate_id(1)),
        pas2(4, 1000, to=2),
        pas2(5, 5, other=rival, candidate=fec.candidate_id(9)),
        pas2(6, 5, other=rival),
        pas2(7, 5, other=unlisted),
        pas2(8, 5, other=unnamed, candidate=fec.candidate_id(9)),
    ]
    result = hopper.load(
        write(tmp_path / "roster.json", roster([member(1), member(2)])),
        *write_zips(tmp_path, **masters, pas2=gifts, oppexp=[oppexp(1, 7, spender=9)]),
    )
    assert hopper.rows(GIFTS) == [(1, 3, 111), (2, 1, 1000)]
    assert reasons(result, "contribution") == {"to a committee that may be another candidate's": 4}
    assert hopper.rows("SELECT legislator_id, last_date::text FROM committee_spending") == [(None, "2025-03-01")]
    dates = "SELECT DISTINCT first_date::text, last_date::text FROM mv_campaign_money"
    assert hopper.rows(dates) == [("2025-01-06", "2025-03-01")]


@pytest.mark.slow
def test_a_row_set_replaces_its_cycle_only_if_it_is_whole_and_newer(hopper, tmp_path):
    def load(lines, modified, expect=0, cut=None, cycle=2026, name="itpas2.txt"):
        path = write(tmp_path / name, text_file(lines)[:cut])
        os.utime(path, (modified, modified))
        return hopper("import", path, "--cycle", cycle, "--json", expect=expect)

    def promoted(*flags, expect=0):
        hopper("promote", "fec", "--skip-refresh", *flags, expect=expect)
        return dict(hopper.rows("SELECT cycle, sum(amount) FROM campaign_contributions GROUP BY 1"))

    kinds = {"corporate": ("U", "Q", "W"), "labour": ("B", "Q", "L"), "trade": ("B", "V", "T"),
             "membership": ("U", "N", "M"), "leadership": ("D", "Q", ""), "party": ("U", "Y", ""),
             "campaign": ("P", "S", ""), "super_pac": ("U", "O", "C"), "other": ("J", "N", "")}  # fmt: skip
    masters = fec.masters([1]) | {"cm": [fec.cm(f"C0000000{n}", kind, *kinds[kind]) for n, kind in enumerate(kinds)]}
    hopper("import", write(tmp_path / "roster.json", roster([member(1)])), *write_zips(tmp_path, **masters))
    hopper("promote", "members")
    gifts = [pas2(serial, 1, candidate=fec.candidate_id(1)) for serial in range(200)]
    load(gifts, 2000)
    assert "dates are of the 2026 cycle, not of 2028" in load(gifts[:3], 2000, cycle=2028, expect=1).out
    load(gifts[:3], 2000, name="pas228.txt")
    assert "Nothing was replaced" in load(gifts[3:], 2500, cycle=2028, expect=1).out
    load([oth(1, 1)], 2600, cycle=2028, expect=1)
    assert promoted("--cycle", 2028) == {2028: 3}
    assert promoted() == {2026: 200, 2028: 3}
    assert hopper.count("entities_organizations WHERE name = kind") == 9

    amended = [*gifts[:198], pas2(198, 2), pas2(500, 10), pas2(500, 10)]
    result = load(amended, 3000)
    assert result.counts("contribution") == {"inserted": 1, "updated": 1, "unchanged": 198, "skipped": 1}
    assert result.counts("removed_contribution") == {"updated": 1}
    assert load(gifts, 2500).counts("contribution") == {"skipped": 200}
    for cut in (-5, -40):
        assert "cut off in line 200" in load(gifts, 4000, expect=1, cut=cut).json[0]["problems"][0]
    assert "most of its rows" in load([f"{gift}.0" for gift in gifts], 4000, expect=1).json[0]["problems"][0]
    assert promoted()[2026] == 210

    # The good copy of a row that has gone bad stays, until a whole file comes.
    assert load([*amended[:199], pas2(500, "ten")], 5000).counts("contribution") == {"unchanged": 199, "quarantined": 1}
    assert (promoted()[2026], len(hopper("failures", "--json").json)) == (210, 1)
    load(gifts[:50], 6000)
    assert hopper("failures", "--json").json == []
    assert promoted(expect=3)[2026] == 210
    assert promoted("--force") == {2026: 50, 2028: 3}

    others = text_file(fec.cm(f"C0000010{n}") for n in range(9))
    assert "lacks 9 of the 9" in hopper("import", write(tmp_path / "cm.txt", others), "--cycle", 2026, expect=1).err
    assert hopper.count("raw_fec_committees WHERE name = 'labour'") == 1

    hopper("backup", tmp_path / "backup.zip")
    hopper("restore", tmp_path / "backup.zip", "--force")
    assert hopper.count("raw_fec_contributions_2028") == 3
    assert hopper.one("SELECT amount FROM mv_campaign_money") == 53
    assert hopper("promote", "fec", "--json").counts("contribution") == {}


def test_no_private_person_is_kept_anywhere(hopper, tmp_path):
    gifts = [
        *(pas2(serial, 1) for serial in range(40)),
        pas2(41, 77, type_="24Z", entity="IND", name=PRIVATE),
        pas2(42, 1, entity="ORG", name=PRIVATE, text=f"FOR {PRIVATE}"),
        pas2(43, 1, name=f"{PRIVATE}|JR"),
        pas2(44, PRIVATE),
    ]
    others = [oth(1, 1), oth(2, 1, type_="15J", entity="IND", name=PRIVATE), oth(3, 1, type_="15E", entity="")]
    payments = [oppexp(1, 1, purpose=PRIVATE), *(oppexp(2, 1, entity=e, name=PRIVATE) for e in ("IND", "CAN", ""))]
    plain = text_file(gifts)
    stored = zipped({"itpas2.txt": plain}, zipfile.ZIP_STORED)
    files = {
        "all.tar.gz": tarred({"roster.json": roster([member(1)]), "pas226.zip": stored}),
        "oth26.zip": bulk_zip("oth", others),
        "oppexp26.txt.gz": gzip.compress(text_file(payments)),
        "indiv26.zip": zipped({"itcont.txt": text_file(others[1:])}),
    }
    result = hopper("import", write(tmp_path / "good", files), "--json")
    assert result.counts("contribution") == {"inserted": 43, "skipped": 2, "quarantined": 2}
    assert result.counts("disbursement") == {"inserted": 1, "skipped": 3}
    assert hopper.count("raw_fec_contributions WHERE amount = 77") == 1

    unreadable = {
        "cut.zip": stored[:-30],
        "cut.tgz": tarred({"itpas2.txt": plain + os.urandom(5000)})[:-500],
        "no-cycle.txt": plain,
        "excel.csv": plain.replace(b"|", b";"),
        "export.csv": f'contributor_name,amount\n"{PRIVATE}",5\n'.encode(),
        "page.json": f'{{"results": [{{"contributor_name": "{PRIVATE}"'.encode(),
    }
    refused = hopper("import", write(tmp_path / "bad", unreadable), expect=1)
    assert "with --cycle" in refused.err
    hopper("import", write(tmp_path / "other" / "pas226.zip", stored), "--source", "federal", expect=1)

    text, blobs = traces(hopper)
    assert "ZZYZX" not in text + refused.err
    assert hopper.count("raw_ingest WHERE body NOTNULL OR kept_file NOTNULL") == 0
    assert blobs
    assert not any(b"ZZYZX" in blob for blob in blobs)
