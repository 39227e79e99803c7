"""The words by which a person is found."""

import re

from hopper.kinds.people.printed_names import words_of

_APOSTROPHES = re.compile("['‘’ʻʼ`´]")


def search_words(*names: str) -> list[str]:
    """Each once, without accents, case or punctuation."""
    return list(dict.fromkeys(words_of(_APOSTROPHES.sub("", " ".join(names)))))


def words_to_store(display_name: str, family_name: str | None, other_names: list[str]) -> str:
    """A compound surname is also found when it is typed as one word."""
    surname = "".join(search_words(family_name or ""))
    return " ".join(search_words(display_name, *other_names, surname))
