"""Finds legislators by a name as readers type it."""

import re

from hopper.db.connection import Connection, value
from hopper.kinds.people.given_names import other_forms
from hopper.kinds.people.name_search import search_words

#: A title before a name, or a party and state after it. The static site runs this pattern too, as JavaScript.
AROUND_A_NAME = (
    r"^\s*(?:(?:the|former|state|u\.?\s?s\.?)\s+)*"
    r"(?:(?:sen|senator|rep|representative|del|delegate|asm|speaker|mr|mrs|ms|dr|hon|honorable"
    r"|(?:congress|assembly|council)\s?(?:man|woman|member|person))(?:\.\s*|\s+))+(?=\S)"
    r"|\s*[(\[][dri](?:\s*[-–,][^)\]]*)?[)\]]\s*$|,\s*[dri]\s*[-–].*$"
)
_SUFFIXES = ("jr", "sr", "ii", "iii", "iv")
_EXISTS = """
    SELECT EXISTS (
        SELECT FROM people p JOIN entities_legislators l ON l.people_slug = p.slug
        WHERE search_words ~ ALL(%(patterns)s) AND NOT l.hidden AND coalesce(l.jurisdiction = ANY(%(states)s), true))"""


def name_patterns(db: Connection, typed: str, states: list[str], whole_words: bool = False) -> list[str]:
    """What `people.search_words` must match: the closest reading that finds someone. One word may be part of a name."""
    if not (words := search_words(re.sub(AROUND_A_NAME, "", typed, flags=re.IGNORECASE))):
        return ["^$"] if typed else []
    readings = [[rf"\m{word}\M" for word in words]] if whole_words or len(words) > 1 else []
    spelled = [word for word in words if len(word) > 1 and word not in _SUFFIXES]
    if len(spelled) > 1:
        # A surname has no other forms, so one word at least must stand as typed.
        choices = (spelled, *([word, *other_forms(word)] for word in spelled))
        readings.append([rf"\m({'|'.join(forms)})\M" for forms in choices])
    if not whole_words:
        readings.append(words)
    *closer, last = readings
    return next((each for each in closer if value(db, _EXISTS, {"patterns": each, "states": states or None})), last)
