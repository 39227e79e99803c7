"""People as an operator knows them: by name and seat, where decisions know them by source key."""

from collections.abc import Iterable
from typing import Any

from hopper import sql
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import JURISDICTIONS
from hopper.core.phrases import examples
from hopper.db.connection import Connection, rows, value
from hopper.queries.names import name_patterns

Person = dict[str, Any]
_MOST_FOUND = 20
_PEOPLE = sql.statements("console")["people"]


def by_key(db: Connection, keys: Iterable[str | None]) -> dict[str, Person]:
    found = rows(db, _PEOPLE, {"keys": list(keys), "patterns": None, "state": "", "limit": None})
    return {key: person for person in found for key in person["keys"]}


def look_up(db: Connection, typed: str, state: str, whole_words: bool = False) -> list[Person]:
    """Sitting members first."""
    if not (patterns := name_patterns(db, typed.strip(), [state] if state else [], whole_words)):
        return []
    return rows(db, _PEOPLE, {"keys": [], "patterns": patterns, "state": state, "limit": _MOST_FOUND})


def described(person: Person | None) -> str:
    return f"{person['name']} ({person['seat']})" if person else "someone who is not shown"


def key_of(db: Connection, typed: str, state: str = "") -> str:
    """A source key, from itself, from a slug, or from a name that only one person has."""
    queries, asked = sql.statements("review"), {"typed": typed.strip()}
    known = [row["key"] for row in rows(db, queries["keys_with_id"], asked)]
    if len(known) == 1:
        return str(known[0])
    if key := value(db, queries["key_of_slug"], asked):
        return str(key)
    found = look_up(db, typed, state, whole_words=True)
    if len(found) == 1:
        return str(found[0]["keys"][0])
    if found:
        choices = examples([f"{person['slug']} is {described(person)}" for person in found])
        raise UsageError(f"“{typed}” fits several people: {choices}. Pick one of the suggestions as you type.")
    where = f" in {JURISDICTIONS[state]}" if state else ""
    raise UsageError(f"Nobody{where} has the name or key “{typed}”. Type part of a surname, and pick a suggestion.")
