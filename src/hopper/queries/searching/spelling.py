"""Mends a typo: a letter missing, added, wrong, or swapped with the next. The dictionary is what Hopper holds."""

import re
from collections import Counter
from string import ascii_lowercase

from hopper import sql
from hopper.db.connection import Connection, column, value
from hopper.queries.searching.words import all_of, has_operators, queries_for

_SQL = sql.statements("searching")
_WORD = re.compile(r"(?<![\w'’.])[A-Za-z]{2,24}(?![\w'’]|\.\w)")
_MOST_UNKNOWN = 2
_MOST_DOUBTED = 6
#: A shorter word, with no other beside it, is one letter from too many others.
_SHORTEST_DOUBTED = 5


def one_slip_from(word: str) -> set[str]:
    halves = [(word[:cut], word[cut:]) for cut in range(len(word) + 1)]
    return {
        *(start + end[1:] for start, end in halves),
        *(start + end[1:2] + end[:1] + end[2:] for start, end in halves),
        *(start + letter + end[gap:] for start, end in halves for letter in ascii_lowercase for gap in (0, 1)),
    } - {word}


def respelled(db: Connection, typed: str) -> str | None:
    """The search as some bill spells it, if no bill has it as typed."""
    words = list(dict.fromkeys(word.lower() for word in _WORD.findall(typed)))
    if has_operators(typed) or not words or value(db, _SQL["is_matched"], [typed]):
        return None
    known = set(column(db, _SQL["known"], [words]))
    unknown = [word for word in words if word not in known]
    # A slip can make another real word. That is believed only of one word, and on the evidence of a title.
    doubted = unknown or [word for word in words if len(word) > 2]
    if not 0 < len(doubted) <= (_MOST_UNKNOWN if unknown else _MOST_DOUBTED):
        return None
    if len(words) == 1 and (known or len(words[0]) < _SHORTEST_DOUBTED):
        return None
    slips = {word: one_slip_from(word) for word in doubted}
    real = set(column(db, _SQL["known"], [list(set().union(*slips.values()))]))
    choices = {word: [*{word} & known, *sorted(others & real)] for word, others in slips.items()}
    if not all(choices.values()):
        return None
    rest = _WORD.sub(lambda found: "" if found[0].lower() in choices else found[0], typed)
    stem = queries_for(db, [rest, *(other for others in choices.values() for other in others)])
    # A word that may be "for" or "the" is not in the index, so it cannot be asked for.
    wanted = [[stem[other] for other in others] for others in ([rest], *choices.values())]
    query = all_of(each for each in wanted if all(each))
    for statement in (_SQL["titles_with"], _SQL["summaries_with"]) if unknown else (_SQL["titles_with"],):
        if mended := _commonest(choices, column(db, statement, [query]), len(unknown) or 1):
            return _WORD.sub(lambda found: _cased(mended.get(found[0].lower()), found[0]), typed)
    return None


def _commonest(choices: dict[str, list[str]], passages: list[str], changes: int) -> dict[str, str]:
    readings = Counter[tuple[tuple[str, str], ...]]()
    for passage in passages:
        present = set(re.findall("[a-z]+", passage.lower()))
        spelled = {word: next((each for each in others if each in present), word) for word, others in choices.items()}
        if len(changed := tuple(pair for pair in spelled.items() if pair[0] != pair[1])) == changes:
            readings[changed] += 1
    return dict(readings.most_common(1)[0][0]) if readings else {}


def _cased(mended: str | None, typed: str) -> str:
    if not mended:
        return typed
    return mended.upper() if typed.isupper() else mended.capitalize() if typed[0].isupper() else mended


def respelled_name(db: Connection, typed: str) -> str | None:
    """With the one word that no legislator has changed into the commonest like it that some have."""
    names = Counter(value(db, "SELECT coalesce(string_agg(search_words, ' '), '') FROM people").split())
    unknown = [word for word in _WORD.findall(typed) if len(word) >= _SHORTEST_DOUBTED and word.lower() not in names]
    if not (unknown and (alike := sorted(one_slip_from(unknown[-1].lower()) & names.keys()))):
        return None
    return typed.replace(unknown[-1], max(alike, key=names.__getitem__))
