"""An earlier pipeline's database, read from CSV exports through a column map.

It has nothing to fetch and no registry entry, so it is in no list of sources to run, and ranks below them all.
"""

from hopper.core.jurisdictions import JURISDICTIONS
from hopper.sourcekit.formats import Format
from hopper.sourcekit.steps import Source
from hopper.sources.legacy.records import BILL, NAME, PERSON, TEXT
from hopper.sources.legacy.sessions import describe

__all__ = ["NAME", "SOURCE"]

# Only a map says what a file is, so no file is recognised here.
_EXPORTS = Format("exports", lambda _: False, lambda _: iter(()), (PERSON, BILL, TEXT))
SOURCE = Source(
    NAME, "Earlier database", (_EXPORTS,), (), tuple(JURISDICTIONS), describe, read_again_by="hopper import --map"
)
