"""JMESPaths that would find a field's known value in one JSON record."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from hopper.repair.candidates import Candidate, old_ways
from hopper.repair.cases import NAME_FIELDS, Case, Known, part_key, unmatched
from hopper.repair.page_text import bill_number, leaves
from hopper.repair.patterns import BETWEEN_NAMES
from hopper.repair.routes import BRITTLE
from hopper.sourcekit.site_layouts import LIST_FIELDS, ROW_FIELDS, Selector
from hopper.sources.defined.pages import text_of

Path = tuple[str | int, ...]


def json_candidates(case: Case, field: str, known: Known, old: Sequence[Selector]) -> Iterator[Candidate]:
    found = [(path, text) for path, leaf in leaves(case.page.root) if (text := text_of(leaf))]
    if field in ROW_FIELDS:
        yield from _rows(case, field, known, found, {part for one in old for part in one.row_parts})
        return
    ways = [Candidate(0, Selector()), *old_ways(old)]
    if field in NAME_FIELDS:
        ways += [Candidate(1, Selector(split=split)) for split in BETWEEN_NAMES]
    for path, text in found:
        if field in LIST_FIELDS:
            is_there = known.value[0] in text or not unmatched(field, known.value, [text])[1]
        elif field == "identifier":
            is_there = bill_number(text, case.jurisdiction) == bill_number(known.value, case.jurisdiction)
        else:
            is_there = part_key(field, text) == part_key(field, known.value) or known.value in text
        every = field in LIST_FIELDS
        cost = len(path) + BRITTLE * (not every and any(isinstance(step, int) for step in path))
        for extra, way in ways if is_there else ():
            yield Candidate(cost + extra, Selector(path=_written(path, every), pattern=way.pattern, split=way.split))


def _rows(case: Case, field: str, known: Known, found: list[tuple[Path, str]], wanted: set[str]) -> Iterator[Candidate]:
    main, *others = ROW_FIELDS[field]
    probe: dict[str, Any] = max(filter(case.shows_row, known.value), key=len)
    for path, text in found:
        indexes = [number for number, step in enumerate(path) if isinstance(step, int)]
        if not indexes or part_key(main, text) != part_key(main, probe[main]):
            continue
        row = path[: indexes[-1] + 1]
        inside = [(other[len(row) :], text) for other, text in found if other[: len(row)] == row]
        places = {
            part: [other for other, text in inside if part_key(part, text) == part_key(part, probe[part])]
            for part in (main, *others)
            if part in probe and part in wanted
        }
        for choice in product(*places.values()):
            parts = {part: Selector(path=_written(at, False) or "@") for part, at in zip(places, choice, strict=True)}
            yield Candidate(len(path), Selector(path=_written(row, every=True), parts=parts))


def _written(path: Path, every: bool) -> str:
    steps = (
        ("[]" if every else f"[{step}]")
        if isinstance(step, int)
        else f".{step if re.fullmatch(r'[A-Za-z_][A-Za-z0-9_]*', step) else json.dumps(step)}"
        for step in path
    )
    return "".join(steps).removeprefix(".")
