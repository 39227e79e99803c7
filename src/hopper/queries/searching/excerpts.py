"""The words by which each bill matched, and the passage around them."""

import re
from collections import defaultdict
from itertools import islice, pairwise
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Field

from hopper import sql
from hopper.db.connection import Connection
from hopper.queries.searching.ranking import Way
from hopper.queries.searching.words import Wording, lexeme, queries_for

_SQL = sql.statements("searching")
_LENGTH = 220
_LEAD = 60
_MOST_HITS = 400


class Matched(BaseModel):
    place: Literal["number", "law_number", "title", "other_title", "summary", "subjects", "categories", "text"] = Field(
        description="Where the search matched. `categories` are the model's."
    )
    excerpt: str | None = Field(default=None, description="The passage. Null for a number, and far into a long text.")
    words: list[str] = Field(default=[], description="The words of the passage that matched, as it spells them.")


class _Hit(NamedTuple):
    start: int
    end: int
    stem: str


def matches(db: Connection, ways: dict[int, Way]) -> dict[int, Matched]:
    """By the bill's id."""
    found = {id_: Matched(place=way.place) for id_, way in ways.items()}
    by_words = {id_: way.place for id_, way in ways.items() if way.wording}
    wording = next((way.wording for way in ways.values() if way.wording), None)
    if not (wording and wording.stems):
        return found
    pattern = _likely_words(wording)
    passages = [
        (id_, place, passage, list(islice(pattern.finditer(passage), _MOST_HITS)))
        for id_, place, passage in db.execute(_SQL["passages"], [list(by_words), list(by_words.values())])
    ]
    # Only the database knows what its stemmer makes of a word.
    stem = queries_for(db, (word[0].lower() for *_, likely in passages for word in likely))
    most = defaultdict[int, int](int)
    for id_, place, passage, likely in passages:
        hits = _true_hits(wording, [_Hit(*word.span(), stem[word[0].lower()]) for word in likely])
        if (stems := len({hit.stem for hit in hits})) > most[id_]:
            most[id_], found[id_] = stems, Matched(place=place, **_excerpt(passage, hits))
    return found


def _likely_words(wording: Wording) -> re.Pattern[str]:
    """A stem's end can differ from its word's: "policy" is `polici`."""
    stems = map(lexeme, (*wording.stems, *wording.joined, *(part for pair in wording.split for part in pair)))
    starts = {re.escape(stem[: max(len(stem) - 2, 3)]) for stem in stems}
    return re.compile(rf"\b(?:{'|'.join(sorted(starts, key=len, reverse=True))})\w*", re.IGNORECASE)


def _true_hits(wording: Wording, likely: list[_Hit]) -> list[_Hit]:
    hits = {hit for hit in likely if hit.stem in wording.stems or hit.stem in wording.joined}
    for one, other in pairwise(likely):
        if other.start - one.end == 1 and (one.stem, other.stem) in wording.split:
            hits |= {one, other}
    return sorted(hits)


def _excerpt(passage: str, hits: list[_Hit]) -> dict[str, Any]:
    """Where the most of the words are close together."""

    def near(index: int) -> list[_Hit]:
        return [hit for hit in hits[index : index + 30] if hit.end <= hits[index].start + _LENGTH - _LEAD]

    shown = hits
    start, end = 0, len(passage)
    if end > _LENGTH:
        shown = max(map(near, range(len(hits))), key=lambda some: len({hit.stem for hit in some})) or hits[:1]
        first, last = shown[0].start, shown[-1].end
        if first > _LEAD:
            start = passage.find(" ", first - _LEAD, first) + 1 or first
        if start + _LENGTH < end:
            end = max(passage.rfind(" ", last, start + _LENGTH), last)
    return {
        "excerpt": "… " * (start > 0) + " ".join(passage[start:end].split()) + " …" * (end < len(passage)),
        "words": list(dict.fromkeys(passage[hit.start : hit.end] for hit in shown)),
    }
