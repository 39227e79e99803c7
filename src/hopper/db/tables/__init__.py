"""The public tables. Exports, the table reference, the readers' filters and the tests' snapshot follow from these."""

from hopper.db.tables import people, bills, money, analyses, views, wide, staging  # noqa: I001 (the reference's order)
from hopper.db.tables.declaring import METADATA, exportable, facts_of

__all__ = ["METADATA", "analyses", "bills", "exportable", "facts_of", "money", "people", "staging", "views", "wide"]
