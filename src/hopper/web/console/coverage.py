"""How complete the promoted bills are."""

from collections import Counter, defaultdict

from hopper import sql
from hopper.db.connection import Connection, rows

_COUNTS = ("bills", "summaries", "texts", "scored", "naming_a_person", "resolved")


class Coverage:
    def __init__(self, db: Connection) -> None:
        self.by_source: dict[str, Counter[str]] = defaultdict(Counter)
        self.by_place: dict[str, Counter[str]] = defaultdict(Counter)
        #: The jurisdictions in which each source has a part in bills.
        self.places: dict[str, set[str]] = defaultdict(set)
        for row in rows(db, sql.statements("console")["coverage"]):
            counts = {name: row[name] for name in _COUNTS}
            self.by_source[row["source"]].update(counts, behind=0 if row["leads"] else row["bills"])
            if row["leads"]:
                self.by_place[row["jurisdiction"]].update(counts)
            self.places[row["source"]].add(row["jurisdiction"])
        for source, hidden in db.execute("SELECT source, count(*) FROM entities_bills WHERE hidden GROUP BY 1"):
            self.by_source[source]["hidden"] = hidden


def shares(counts: Counter[str]) -> dict[str, float | None]:
    """None where there is nothing to measure."""
    parts = {
        "Sponsor linked": ("resolved", "naming_a_person"),
        "With a summary": ("summaries", "bills"),
        "With text": ("texts", "bills"),
    }
    return {name: counts[part] / counts[whole] if counts[whole] else None for name, (part, whole) in parts.items()}
