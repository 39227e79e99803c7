"""Arizona keeps no history. Its scraper makes one from bare codes, which do not say what was voted on."""

from collections.abc import Iterable, Iterator

from hopper.sourcekit.formats import Json
from hopper.sources.openstates.fields import listed
from hopper.sources.openstates.labels import ON_A_MOTION


def relabelled(actions: Iterable[tuple[Json, str | None]]) -> Iterator[tuple[Json, str | None]]:
    """Until both chambers have passed a bill, any floor vote but a third reading is on a motion."""
    passed: set[str | None] = set()
    for row, chamber in actions:
        code, labels = row.get("description") or "", listed(row, "classification")
        is_in_committee = bool(listed(row, "related_entities"))
        if "reading-3" in labels:
            passed.update([chamber] if "passage" in labels else [])
        elif code.startswith("DPA") and is_in_committee:
            row = row | {"classification": ["committee-passage", "amendment-passage"]}
        elif code in ("PASSED", "FAILED") and len(passed) < 2 and not is_in_committee:
            row = row | {"classification": [ON_A_MOTION]}
        yield row, chamber
