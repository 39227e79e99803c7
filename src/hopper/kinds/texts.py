"""Promotes the texts of a batch of bills, and the diffs between their versions."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import date
from itertools import pairwise
from typing import Any

from psycopg.types.json import Jsonb

from hopper.core.phrases import in_number_order
from hopper.db.connection import copy_in
from hopper.db.sync import Children, Row
from hopper.files.text.diff import compare
from hopper.kinds.declarations import Changes, Kind, Writing
from hopper.kinds.staged import Staged, best_first
from hopper.records import Text

_TEXTS = Children("bill_texts", ("bill_id", "source", "version", "position", "version_date", "url", "text"))
_DIFF_COLUMNS = ("bill_id", "source", "version", "previous_version", "words_added", "words_removed", "diff")
_DIFF_SIZES = Children("bill_versions", _DIFF_COLUMNS[:-1])


def merge_texts(records: list[Staged[Text]]) -> list[Staged[Text]]:
    """The best rendering of each version of each source: oldest first, and the best source last."""
    chosen: dict[str, dict[str, Staged[Text]]] = {}
    for staged in sorted(best_first(records), key=lambda staged: (staged.rank, staged.source, -staged.record.fidelity)):
        chosen.setdefault(staged.source, {}).setdefault(staged.record.version, staged)
    return [staged for versions in reversed(chosen.values()) for staged in _oldest_first(list(versions.values()))]


def _oldest_first(versions: list[Staged[Text]]) -> list[Staged[Text]]:
    """Dates decide only where every version has one."""
    all_dated = all(staged.record.date for staged in versions)

    def age(staged: Staged[Text]) -> tuple[date | None, int, date, str, str]:
        text = staged.record
        numbers_in_order = in_number_order(text.version)
        return text.date if all_dated else date.min, text.stage, text.date or date.min, numbers_in_order, text.version

    return sorted(versions, key=age)


def _named(versions: list[Staged[Text]]) -> Iterator[tuple[str, Staged[Text]]]:
    seen: Counter[tuple[str, str]] = Counter()
    for staged in versions:
        name = staged.record.name or staged.record.version
        seen[staged.source, name] += 1
        yield name if (times := seen[staged.source, name]) == 1 else f"{name} ({times})", staged


def _write(writing: Writing, by_bill: Mapping[str, list[Staged[Text]]]) -> Changes:
    db, texts = writing.db, {writing.bill_ids[identifier]: records for identifier, records in by_bill.items()}
    held = _TEXTS.read(db, texts)
    merged = {bill_id: list(_named(merge_texts(records))) for bill_id, records in texts.items()}
    wanted: dict[int, list[Row]] = {bill_id: [] for bill_id in texts}
    new, changed = set(), set()
    details: dict[int, dict[str, Any]] = {}
    for bill_id, versions in merged.items():
        known = {row[:2] for row in held[bill_id]}
        for position, (name, staged) in enumerate(versions, 1):
            text = staged.record
            wanted[bill_id].append(row := (staged.source, name, position, text.date, text.url, text.text))
            if row[:2] not in known:
                new.add(staged.id)
                # A source's first texts only show what the bill has long said.
                if position == len(versions) and any(source == staged.source for source, _ in known):
                    details[bill_id] = {"new": [{"title": name, "date": text.date}]}
            elif row not in held[bill_id]:
                changed.add(staged.id)
    bills = _TEXTS.replace(db, wanted, held)
    # A release may compare the same texts by other rules.
    diffs = {bill_id: list(_diffs(versions)) for bill_id, versions in merged.items()}
    stored = _DIFF_SIZES.read(db, diffs)
    if bills := bills | {bill_id for bill_id, rows in diffs.items() if {row[:-1] for row in rows} != stored[bill_id]}:
        db.execute("DELETE FROM bill_versions WHERE bill_id = ANY(%s)", [list(bills)])
        copy_in(db, "bill_versions", _DIFF_COLUMNS, [(bill_id, *row) for bill_id in bills for row in diffs[bill_id]])
    return Changes(new, changed, bills, details)


def _diffs(versions: list[tuple[str, Staged[Text]]]) -> Iterator[Row]:
    for (old_name, old), (name, new) in pairwise(versions):
        if old.source == new.source and (diff := compare(old.record.text, new.record.text)).changes:
            changes = Jsonb([asdict(change) for change in diff.changes])
            yield new.source, name, old_name, diff.words_added, diff.words_removed, changes


KIND = Kind(Text, "bill", _write)
