"""The views that need no join. Every bill is constructed."""

import csv
import io

from tests.fakes.openstates import START, Bill, Vote, scraper_files, write_files, write_people

NAMES = ("Ada Quill", "Ben Peña")


def test_each_is_one_export_with_names_dates_and_parties(hopper):
    first = Vote("Third reading", "2026-02-03", "lower", {"Ada Quill": "yes", "Ben Peña": "no", "Zed Nobody": "yes"})
    second = Vote("Concur", "2026-02-10", "lower", {"Ada Quill": "no"})
    sponsors = (("Peña", True), ("Quill", False))
    bills = [
        Bill("HB 1", title="Rent", subjects=("Housing", "Courts"), sponsors=sponsors, votes=(first, second)),
        Bill("HB 2", title="Amends HB 1", votes=(Vote("Third reading", "2026-02-04", "lower", {"Ben Peña": "yes"}),)),
    ]
    hopper.load(write_people(hopper.home / "people"), write_files(hopper.home / "in", scraper_files(bills, START)))

    def sheet(view, columns, *filters):
        rows = csv.DictReader(io.StringIO(hopper("export", view, *filters).out))
        return ["|".join(row[name] for name in columns.split()) for row in rows]

    ada, ben = (hopper.one("SELECT party FROM mv_legislator_profiles WHERE display_name = %s", name) for name in NAMES)
    assert sheet("votes_wide", "title vote_date passed name party option", "--state", "AL", "--bill", "hb1") == [
        f"Rent|2026-02-03|true|Ada Quill|{ada}|yes",
        f"Rent|2026-02-03|true|Ben Peña|{ben}|no",
        "Rent|2026-02-03|true|Zed Nobody||yes",
        f"Rent|2026-02-10|false|Ada Quill|{ada}|no",
    ]
    days = ("--since", "2026-02-04", "--until", "2026-02-09")
    assert sheet("votes_wide", "identifier name", *days) == ["HB 2|Ben Peña"]
    assert sheet("sponsorships_wide", "identifier position role name party", "--topic", "housing") == [
        f"HB 1|1|primary|Ben Peña|{ben}",
        f"HB 1|2|cosponsor|Ada Quill|{ada}",
    ]
    assert sheet("bills_wide", "identifier sponsor_name sponsor_party sponsors subjects last_action") == [
        f"HB 1|Ben Peña|{ben}|Ben Peña; Ada Quill|Courts; Housing|Introduced",
        f"HB 2|Ada Quill|{ada}|Ada Quill||Introduced",
    ]
    assert "HB 9" in hopper("export", "votes_wide", "--bill", "AL HB 9", expect=2).err

    hopper.db.execute("UPDATE entities_bills SET hidden = true WHERE identifier = 'HB 1'")
    for view in ("bills_wide", "votes_wide", "sponsorships_wide"):
        assert hopper.column(f"SELECT identifier FROM {view}") == ["HB 2"]
