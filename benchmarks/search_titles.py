"""How often a law comes first when its short title is searched for, in the database that Hopper is set to use.

Usage: python benchmarks/search_titles.py [--congress 117]
"""

import argparse
import re
from collections.abc import Callable

from hopper.core.settings import load_settings
from hopper.db.connection import Connection, connect
from hopper.queries.filters import BillFilter
from hopper.queries.searching.results import search_bills

_LAWS = """
    SELECT b.id, array_agg(t.title ORDER BY t.title <> b.title, t.position)
    FROM entities_bills b JOIN bill_titles t ON t.bill_id = b.id AND t.kind = 'short'
    WHERE (jurisdiction, session, own_status) = ('us', %s, 'ENACTED') GROUP BY b.id ORDER BY b.id"""


def without_year(title: str) -> str:
    return re.sub(r",? (?:of |for fiscal year )?(?:19|20)\d\d\W*$", "", title, flags=re.IGNORECASE)


def with_typo(title: str) -> str:
    word = max(re.findall("[A-Za-z]+", title), key=len)
    return title.replace(word, word[:2] + word[3:4] + word[2:3] + word[4:], 1)


FORMS: dict[str, Callable[[str], str]] = {
    "as published": str,
    "without its year": without_year,
    "with a needless the": lambda title: f"the {without_year(title).lower()}",
    "with a typo": with_typo,
}


def measure(db: Connection, congress: int, form: str, every_title: bool = False) -> tuple[int, list[str]]:
    """How many were searched for, and those that did not put their law first. A law's own title is its first."""
    laws = db.execute(_LAWS, [str(congress)]).fetchall()
    asked = [(id_, FORMS[form](title)[:200]) for id_, titles in laws for title in titles[: None if every_title else 1]]
    firsts = ([bill.id for bill in search_bills(db, BillFilter(q=typed), limit=1).items] for _, typed in asked)
    return len(asked), [typed for (id_, typed), first in zip(asked, firsts, strict=True) if first != [id_]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--congress", type=int, default=117)
    parser.add_argument("--every-title", action="store_true", help="The short titles of earlier versions too.")
    options = parser.parse_args()
    with connect(load_settings()) as db:
        for form in FORMS:
            asked, missed = measure(db, options.congress, form, options.every_title)
            print(f"{form}: {asked - len(missed)} of {asked} first", *missed, sep="\n    ")


if __name__ == "__main__":
    main()
