"""The titles by which a roll names whoever presides: `Mr. Speaker`, `Madam President`."""

import re
from functools import cache, lru_cache

from hopper.kinds.people.printed_names import Words, words_of
from hopper.legislatures import Chamber, legislature

_COURTESIES = frozenset({"mr", "mrs", "ms", "madam", "madame", "mme", "the", "of", "senate", "house", "assembly"})
_IN_FULL = {"tem": "tempore", "spk": "speaker", "spkr": "speaker", "pres": "president"}
#: They preside over many senates, as President, and are no members.
_OUTSIDERS = frozenset({("lieutenant", "governor"), ("vice", "president")})


@lru_cache(maxsize=16_384)
def _title_words(name: str) -> Words:
    return tuple(_IN_FULL.get(word, word) for word in words_of(re.sub(r"\(.*", "", name)) if word not in _COURTESIES)


@cache
def _titles(jurisdiction: str, chamber: Chamber | None) -> frozenset[Words]:
    chambers = legislature(jurisdiction).chambers
    return frozenset(
        _title_words(title) for name in chambers if chamber in (None, name) for title in chambers[name].presiding
    )


def is_title(name: str, jurisdiction: str, chamber: Chamber | None) -> bool:
    """Whether the name is only the title of a member who presides there."""
    words = _title_words(name)
    return words in _titles(jurisdiction, chamber) and words not in _OUTSIDERS


def outsider_breaks_ties(jurisdiction: str, chamber: Chamber | None) -> bool:
    return not _OUTSIDERS.isdisjoint(_titles(jurisdiction, chamber))
