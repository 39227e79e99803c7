"""Typed words, as a query on the search index."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from hopper import sql
from hopper.db.connection import Connection, value

_SQL = sql.statements("searching")
_OPERATOR = re.compile(r'["“”]|(?:^|\s)-\w|\sor\s', re.IGNORECASE)
_LEXEME = re.compile(r"'((?:[^']|'')+)'")
#: A longer search is a title that was pasted, and each compound slows it.
_MOST_TO_COMPOUND = 12


@dataclass
class Wording:
    typed: str
    #: The text of a `tsquery`.
    query: str
    #: The stems that were asked for, each as the query for it.
    stems: list[str]
    #: The stems that stand for two typed words, and the pairs that stand for one.
    joined: list[str] = field(default_factory=list)
    split: list[tuple[str, str]] = field(default_factory=list)

    @property
    def rules_out(self) -> bool:
        return "!" in _LEXEME.sub("", self.query)


def has_operators(typed: str) -> bool:
    return bool(_OPERATOR.search(typed))


def tokens(typed: str) -> list[str]:
    return re.sub("[-–—/]", " ", typed.lower()).split()


def queries_for(db: Connection, words: Iterable[str]) -> dict[str, str]:
    """Each word's `tsquery`, which is empty for a word such as "the"."""
    return dict(db.execute(_SQL["queries"], [list(set(words))]).fetchall())


def lexeme(stem: str) -> str:
    return stem.strip("'")


def read_words(db: Connection, typed: str) -> Wording:
    """Plain words match whether they are written together or apart. With an operator, they stand as typed."""
    if has_operators(typed):
        wanted = value(db, _SQL["wanted_part"], [typed])
        return Wording(typed, queries_for(db, [typed])[typed], _stems_in(wanted))
    words = tokens(typed)
    few = words if len(words) <= _MOST_TO_COMPOUND else []
    joins = [(one, other) for one, other in pairwise(few) if (one + other).isalpha() and min(len(one), len(other)) > 1]
    splits = [(word[:cut], word[cut:]) for word in few if word.isalpha() for cut in range(2, min(len(word), 24) - 2)]
    stem = queries_for(db, [*words, *map("".join, joins), *(part for pair in splits for part in pair)])
    choices = {word: [stem[word]] for word in words if stem[word]}
    wording = Wording(typed, "", _stems_in(" ".join(stem[word] for word in words)))
    for one, other in joins:
        # "Special ed" is not "specialed", whose stem is "special".
        if stem[one] and stem[other] and len(lexeme(whole := stem[one + other])) > len(one) + 1:
            wording.joined.append(whole)
            choices[one].append(whole)
            choices[other].append(whole)
    for one, other in splits:
        if stem[one] and stem[other] and one + other in choices:
            wording.split.append((stem[one], stem[other]))
            choices[one + other].append(f"{stem[one]} <-> {stem[other]}")
    wording.query = all_of(choices.values())
    return wording


def all_of(choices: Iterable[Iterable[str]]) -> str:
    """One of each list of queries."""
    return " & ".join(f"({' | '.join(dict.fromkeys(each))})" for each in choices)


def _stems_in(query: str) -> list[str]:
    return list(dict.fromkeys(found[0] for found in _LEXEME.finditer(query)))
