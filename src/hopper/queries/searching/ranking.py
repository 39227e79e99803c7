"""The ways in which a bill can match a search, best first, and its score in each.

A score is in points: 400 for becoming law (see `search_progress`), and 73 for each year by which the last action is
later. It does not depend on the day of the search, so a cursor can hold it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY

from hopper.core.errors import UsageError
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS, postal_code
from hopper.db.connection import Connection
from hopper.db.tables.bills import ENTITIES_BILLS
from hopper.db.tables.views import MV_BILLS_LIST
from hopper.queries.held_sessions import held_sessions
from hopper.queries.searching.numbers import Law, bill_names, law_named, name_among_words
from hopper.queries.searching.words import Wording, has_operators, read_words
from hopper.queries.typed_names import TypedName

_COLUMNS = ("bill_id", "jurisdiction", "identifier", "day", "title_words", "words", "text_words", "progress", "names")
SEARCH = sa.table("bill_search", *map(sa.column, _COLUMNS))
Condition = sa.ColumnElement[bool]
Place = Literal["number", "law_number", "title", "summary", "text"]

_DAYS = sa.type_coerce(SEARCH.c.day.op("-")(sa.literal_column("DATE '2000-01-01'")), sa.Integer)
_STANDING = SEARCH.c.progress + _DAYS // 5
#: A number is used again in each session, and people mean the present one.
_NEWEST = SEARCH.c.progress + _DAYS * 5
_PHRASE = 250
_NAMED = 1_000_000
_STATE = "|".join(name for code, name in JURISDICTIONS.items() if code != FEDERAL)
_STATE_AND_WORDS = re.compile(
    rf"(?!(?:{_STATE})$)(?:(?P<before>{_STATE})(?:['’]s|[,:])? (?P<words>.+)|(?P<about>.+?),? (?P<after>{_STATE}))",
    re.IGNORECASE,
)


class Way(NamedTuple):
    place: Place
    condition: Condition
    score: sa.ColumnElement[Any]
    wording: Wording | None = None


def has(words: str, query: str) -> Condition:
    return SEARCH.c[words].bool_op("@@")(_tsquery(query))


def ways_to_match(db: Connection, typed: str, states: list[str]) -> Iterator[Way]:
    if law := law_named(typed, bool(states)):
        yield Way("law_number", is_law(law), _NEWEST)
        if law.state:
            return
        typed = f'"{typed}"'
    elif names := bill_names(typed):
        yield Way("number", sa.or_(*(_is_named(db, name, states) for name in names)), _NEWEST)
        if all(name.has_usual_prefix for name in names):
            if len(names) > 1 or names[0].state or names[0].session:
                return
            # It may be a thing, as `H-1B` is, or cited by another bill. But its parts mean nothing apart.
            typed = f'"{typed}"'
    elif mixed := name_among_words(typed):
        about = read_words(db, mixed[1])
        yield Way("number", _is_named(db, mixed[0], states) & has("words", about.query), _NEWEST)
    anywhere = _ways_of_words(read_words(db, typed))
    if not (found := _STATE_AND_WORDS.fullmatch(typed)) or has_operators(typed):
        yield from anywhere
        return
    # A state's own bills seldom name it. But it may be part of a title, as in "New Mexico Land Grant Act".
    in_state = SEARCH.c.jurisdiction == postal_code(found["before"] or found["after"])
    of_state = _ways_of_words(read_words(db, found["words"] or found["about"]))
    title, summary, text = anywhere
    own_title, own_summary, own_text = (way._replace(condition=way.condition & in_state) for way in of_state)
    yield from (title, own_title, own_summary, summary, own_text, text)


def _ways_of_words(wording: Wording) -> Iterator[Way]:
    in_title, in_summary = has("title_words", wording.query), has("words", wording.query)
    if wording.rules_out:
        # A word that is ruled out must be absent from the summary too, though the title alone would match.
        in_title &= in_summary.is_(True)
    # Of the bills with just that title, the law comes first. Its place in `names` tells its own title from a part's.
    place = sa.func.array_position(SEARCH.c.names, sa.func.search_name(wording.typed), type_=sa.Integer)
    named = _NAMED + SEARCH.c.progress * 50 + 2400 // (place + 1)
    relevance = _closeness("title_words", wording)
    # One word is a subject, though a bill may have it for a title.
    if " " in wording.typed:
        relevance = sa.func.coalesce(named, relevance)
    yield Way("title", in_title, _STANDING + relevance, wording)
    often = 8000 * sa.func.ts_rank(SEARCH.c.words, _tsquery(" | ".join(wording.stems)), type_=sa.Float)
    yield Way("summary", in_summary, _STANDING + _closeness("words", wording) + sa.cast(often, sa.Integer), wording)
    yield Way("text", has("text_words", wording.query), _STANDING, wording)


def _tsquery(query: str) -> sa.ColumnElement[Any]:
    return sa.cast(sa.literal(query, sa.types.TypeEngine()), TSQUERY)


def _closeness(words: str, wording: Wording) -> sa.ColumnElement[Any]:
    """An omnibus act has nearly every word somewhere, so length counts against a bill, and a phrase for it."""
    brevity = sa.cast(-120 * sa.func.ln(sa.func.length(SEARCH.c[words]) + 1, type_=sa.Float), sa.Integer)
    if len(wording.stems) < 2:
        return brevity
    phrase = sa.func.phraseto_tsquery(sa.literal_column("'english'"), sa.func.search_spelling(wording.typed))
    return brevity + sa.case((SEARCH.c[words].bool_op("@@")(phrase), _PHRASE), else_=0)


def _is_named(db: Connection, name: TypedName, states: list[str]) -> Condition:
    """Each legislature has its own spelling of a number."""
    try:
        places = [name.jurisdiction] if name.state else states or list(JURISDICTIONS)
        spelled = {place: name.identifier_in(place) for place in places}
    except UsageError:
        return sa.false()
    if not any(map(name.session_in, places)):
        alike = defaultdict(list)
        for place, identifier in spelled.items():
            alike[identifier].append(place)
        return sa.or_(*((SEARCH.c.identifier == key) & SEARCH.c.jurisdiction.in_(some) for key, some in alike.items()))
    held = [each for each in held_sessions(db, even_if_empty=True) if each.jurisdiction in spelled]
    keys = [(each.id, spelled[each.jurisdiction]) for each in name.sessions_among(held)]
    bill = ENTITIES_BILLS.alias("named").c
    return (
        _is_among(sa.select(bill.id).where(sa.tuple_(bill.session_id, bill.identifier).in_(keys)))
        if keys
        else sa.false()
    )


def is_law(law: Law) -> Condition:
    bill = MV_BILLS_LIST.alias("law").c
    laws = sa.select(bill.id).where(bill.law_number.regexp_match(law.pattern))
    if law.state:
        laws = laws.where(bill.jurisdiction == TypedName("", "", law.state).jurisdiction)
    if law.year:
        laws = laws.where(
            bill.law_number.contains(f" {law.year}") | (sa.extract("year", bill.enacted_date) == law.year)
        )
    return _is_among(laws)


def _is_among(ids: sa.Select[Any]) -> Condition:
    """As an array, which an index can be searched for even beside an `or`."""
    return SEARCH.c.bill_id == sa.any_(sa.func.array(ids.scalar_subquery()))
