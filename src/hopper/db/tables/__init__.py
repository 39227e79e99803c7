"""The public tables. Exports, the table reference, the readers' filters and the tests' snapshot follow from these."""

from hopper.db.tables import people, bills, money, analyses, views, staging  # noqa: I001 (the reference's order)
from hopper.db.tables.declaring import METADATA, facts_of

__all__ = ["METADATA", "analyses", "bills", "facts_of", "money", "people", "staging", "views"]
