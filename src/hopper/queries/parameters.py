"""Checks what a reader typed."""

import re
from datetime import date

from hopper import sql
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.phrases import examples
from hopper.db.connection import Connection, column, value
from hopper.queries.names import name_patterns

LARGEST_ID = 2**63 - 1
_LONGEST_TEXT = 200


class BadParameter(UsageError):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name}: {problem}")
        self.name, self.problem = name, problem


def checked_text(name: str, text: str | None) -> str:
    """An empty form field means the same as none."""
    text = " ".join((text or "").split())
    if len(text) > _LONGEST_TEXT:
        raise BadParameter(name, f"It is over {_LONGEST_TEXT} characters. Shorten it.")
    if re.search("[\0\ud800-\udfff]", text):
        raise BadParameter(name, "It holds a NUL or a broken character. Remove it.")
    return text


def checked_states(text: str | None, name: str = "state") -> list[str]:
    try:
        return list(parse_jurisdictions(checked_text(name, text)))
    except ValueError as error:
        raise BadParameter(name, str(error)) from None


def checked_choices(name: str, text: str | None, choices: list[str]) -> list[str]:
    chosen = [word.strip().upper().replace(" ", "_") for word in checked_text(name, text).split(",") if word.strip()]
    if unknown := [word for word in chosen if word not in choices]:
        raise BadParameter(name, f"{unknown[0]!r} is unknown. Use {', '.join(choices)}.")
    return chosen


def check_days(name: str, since: date | None, until: date | None) -> None:
    if since and until and since > until:
        raise BadParameter(name, f"{since} is after the last day, {until}. Swap them.")


def current_slug(db: Connection, key: str) -> str | None:
    """The visible person whom a slug or a legislator id means, even one that was given up in a merge."""
    number = int(key) if re.fullmatch("[0-9]{1,18}", key) else None
    slug: str | None = value(db, sql.statements("reading")["current_slug"], {"key": key, "number": number})
    return slug


def one_legislator(db: Connection, parameter: str, typed: str, states: list[str]) -> str:
    """The slug of the one person whom a slug, an id or a name means. Of namesakes, none is chosen."""
    if slug := current_slug(db, typed):
        return slug
    query = """
        SELECT slug FROM people p JOIN entities_legislators l ON l.people_slug = p.slug
        WHERE search_words ~ ALL(%s) AND NOT l.hidden AND coalesce(l.jurisdiction = ANY(%s), true)
        GROUP BY slug ORDER BY bool_or(l.active) DESC, slug"""
    slugs: list[str] = column(db, query, [name_patterns(db, typed, states, whole_words=True), states or None])
    if len(slugs) > 1:
        raise BadParameter(parameter, f"{typed!r} could be {examples(slugs)}. Give the slug of one.")
    if not slugs:
        raise BadParameter(
            parameter, f"No legislator has the name, slug or id {typed!r}. Look it up among the legislators."
        )
    return slugs[0]
