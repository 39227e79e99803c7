"""The public tables. Exports, the table reference, the readers' filters and the tests' snapshot follow from these."""

from hopper.db.tables import people, bills, committees, money, analyses, views, wide, staging  # noqa: I001 (in order)
from hopper.db.tables.declaring import METADATA, exportable, facts_of

__all__ = [
    "METADATA",
    "analyses",
    "bills",
    "committees",
    "exportable",
    "facts_of",
    "money",
    "people",
    "staging",
    "views",
    "wide",
]
