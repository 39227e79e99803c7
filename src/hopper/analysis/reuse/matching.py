"""Matches the texts that are new against all that are indexed, and keeps the pairs in `bill_similarities`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from psycopg.types.json import Jsonb

from hopper import sql
from hopper.analysis.reuse.comparison import Comparison, Weights, turned
from hopper.analysis.reuse.index import Index, Sketch
from hopper.analysis.reuse.texts import indexed_texts, load_index, sketches
from hopper.core import progress
from hopper.core.outcome import Outcome
from hopper.db.connection import Connection, copy_in

_SQL = sql.statements("reuse")
#: One index answers for this many fingerprints, which are those of about 130,000 texts.
_FINGERPRINTS_IN_A_ROUND = 30_000_000
_TEXTS_AT_A_TIME = 500
#: Those of about 100 ordinary texts, or of one budget.
_FINGERPRINTS_IN_MEMORY = 25_000
#: Some states file thousands of identical placeholders, and every pair of them would say nothing more.
_MOST_AT_HOME, _MOST_ELSEWHERE = 20, 100
_COLUMNS = ("bill_id", "other_bill_id", "score", "bill_share", "other_share", "shared_words", "passages")

_Pair = tuple[int, int]


class _Lead(NamedTuple):
    bill_id: int
    other_id: int
    across_states: bool
    weights: Weights


def match_texts(db: Connection, threshold: float, outcome: Outcome, full: bool = False) -> None:
    """A text is due if it is new or changed, or was matched at another threshold."""
    with db.transaction():
        db.execute(_SQL["make_due"], {"threshold": threshold, "full": full})
        db.execute(_SQL["forget_texts"])
        former: set[_Pair] = set(db.execute(_SQL["forget_pairs"]))
    due = db.execute(_SQL["texts_to_match"], [_FINGERPRINTS_IN_A_ROUND]).fetchall()
    done = 0
    for _, of_round in groupby(due, key=lambda row: row[1]):
        asked = [sketch for batch in sketches(db, [bill_id for bill_id, _ in of_round]) for sketch in batch]
        index = load_index(db, [sketch.fingerprints for sketch in asked])
        for start in range(0, len(asked), _TEXTS_AT_A_TIME):
            progress.report("matching texts", done, len(due))
            batch = asked[start : start + _TEXTS_AT_A_TIME]
            with db.transaction():
                for pair in _keep_matches(db, _leads(index, batch, threshold), threshold):
                    outcome.count("all", "pair", "updated" if pair in former else "inserted")
                db.execute(_SQL["mark_matched"], [threshold, [sketch.bill_id for sketch in batch]])
            done += len(batch)


def match_proposed(db: Connection, threshold: float, outcome: Outcome) -> None:
    """Compares the texts of bills whose summaries are alike, in case the sample of fingerprints missed them."""
    if not (proposed := db.execute(_SQL["proposed_pairs"]).fetchall()):
        return
    found = sketches(db, sorted({bill_id for bill_id, _ in proposed}))
    prints = {sketch.bill_id: sketch.fingerprints for batch in found for sketch in batch}
    index = load_index(db, list(prints.values()))
    leads = [
        _Lead(one, other, True, index.look_up(prints[one], threshold).weights)
        for one, other in proposed
        if one in prints
    ]
    with db.transaction():
        outcome.count("all", "pair", "inserted", times=len(_keep_matches(db, leads, threshold)))
        db.execute(_SQL["mark_compared"], list(map(list, zip(*proposed, strict=True))))


def _leads(index: Index, batch: Sequence[Sketch], threshold: float) -> list[_Lead]:
    leads = []
    for bill_id, jurisdiction, fingerprints in batch:
        weights, candidates = index.look_up(fingerprints, threshold)
        taken: Counter[bool] = Counter()
        for other_id, other_jurisdiction in candidates:
            across = other_jurisdiction != jurisdiction
            if other_id != bill_id and taken[across] < (_MOST_ELSEWHERE if across else _MOST_AT_HOME):
                taken[across] += 1
                leads.append(_Lead(bill_id, other_id, across, weights))
    return leads


def _keep_matches(db: Connection, leads: Sequence[_Lead], threshold: float) -> list[_Pair]:
    known: set[_Pair] = set(db.execute(_SQL["pairs_of"], {"bills": list({lead.bill_id for lead in leads})}))
    kept = []
    sizes: dict[int, int] = dict(db.execute(_SQL["sizes"], [list({id_ for lead in leads for id_ in _pair(lead)})]))
    for group, bills in _in_groups((lead for lead in leads if _pair(lead) not in known), sizes):
        texts, rows = dict(indexed_texts(db, bills)), []
        for lead in group:
            if (pair := _pair(lead)) in known or not texts.keys() >= set(pair):
                continue
            found = Comparison(texts[lead.bill_id], texts[lead.other_id], lead.weights)
            # Within a state, a shared section is mostly the same law, printed by two bills that amend it.
            if found.is_match(threshold, by_section=lead.across_states):
                known.add(pair)
                kept.append(pair)
                rows.append((*pair, *_cells(found, is_turned=lead.bill_id > lead.other_id)))
        if rows:
            copy_in(db, "bill_similarities", _COLUMNS, rows)
    return kept


def _pair(lead: _Lead) -> _Pair:
    return min(lead.bill_id, lead.other_id), max(lead.bill_id, lead.other_id)


def _in_groups(leads: Iterable[_Lead], sizes: dict[int, int]) -> Iterator[tuple[list[_Lead], set[int]]]:
    group: list[_Lead] = []
    bills: set[int] = set()
    for lead in leads:
        group.append(lead)
        bills.update(_pair(lead))
        if sum(sizes[bill_id] for bill_id in bills) >= _FINGERPRINTS_IN_MEMORY:
            yield group, bills
            group, bills = [], set()
    if group:
        yield group, bills


def _cells(found: Comparison, is_turned: bool) -> tuple[float, float, float, int, Jsonb]:
    one, other = (max(round(share, 4), 0.0001) for share in (found.share_of_one, found.share_of_other))
    shares = (other, one) if is_turned else (one, other)
    passages = turned(found.passages, found.other.text) if is_turned else found.passages
    return max(shares), *shares, sum(passage.words for passage in passages), Jsonb(passages)
