"""Exclusion lists: the states that a source stages but does not promote. The latest edit wins."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from hopper.core.errors import UsageError
from hopper.core.jurisdictions import parse_jurisdictions
from hopper.core.settings import Settings
from hopper.db.connection import Connection, lock_until_commit, rows
from hopper.db.staging_tables import staged_kinds

Exclusions = dict[str, frozenset[str]]


def load(db: Connection) -> Exclusions:
    return {source: frozenset(states) for source, states in db.execute("SELECT source, states FROM exclusion_lists")}


def _default(source: str, settings: Settings) -> tuple[str, ...]:
    from hopper.sources.catalog import BUILT_IN  # Late, because `hopper status` must start quickly.

    return BUILT_IN[source].excluded_by_default(settings) if source in BUILT_IN else ()


def follow_environment(db: Connection, settings: Settings, sources: Iterable[str]) -> None:
    """Takes up edits to the environment. An unset variable is no edit: another shell may lack it."""
    with db.transaction():
        lock_until_commit(db, "promote")
        stored = {row["source"]: row for row in rows(db, "SELECT * FROM exclusion_lists")}
        for source in sources:
            row = stored.get(source, {"edited": False, "seen_in_environment": None})
            given = settings.excluded_states(source)
            if given is not None and list(given) != row["seen_in_environment"]:
                save(db, source, given)
                db.execute(
                    "UPDATE exclusion_lists SET seen_in_environment = %s WHERE source = %s",
                    [list(given), source],
                )
            elif not row["edited"]:
                save(db, source, _default(source, settings), edited=False)


def save(db: Connection, source: str, states: Collection[str], edited: bool = True) -> None:
    """Stores a list, and makes the states that enter or leave it due for promotion."""
    with db.transaction():
        lock_until_commit(db, "promote")
        touched = sorted(load(db).get(source, frozenset()).symmetric_difference(states))
        db.execute(
            """
            INSERT INTO exclusion_lists AS old (source, states, edited) VALUES (%s, %s, %s)
            ON CONFLICT (source) DO UPDATE SET states = excluded.states, edited = excluded.edited
            WHERE (old.states, old.edited) <> (excluded.states, excluded.edited)
            """,
            [source, sorted(states), edited],
        )
        if touched:
            for kind in staged_kinds(db):
                db.execute(
                    f"UPDATE {kind}_staging SET merged_at = NULL "
                    "WHERE source = %s AND jurisdiction = ANY(%s) AND merged_at IS NOT NULL",
                    [source, touched],
                )


def overrule(db: Connection, source: str, states: Collection[str]) -> None:
    """An edit that wins over whatever the Prefect variable holds now, even if that cannot be read until later."""
    with db.transaction():
        save(db, source, states)
        db.execute("UPDATE exclusion_lists SET seen_in_variable = NULL WHERE source = %s", [source])


def variable_name(source: str) -> str:
    return f"{source}_promote_exclude_states"


def synchronise_variable(
    db: Connection, source: str, read: Callable[[str], Any], write: Callable[[str, list[str]], object]
) -> None:
    """Takes up an edit to the Prefect variable, or else brings the variable up to date."""
    name = variable_name(source)
    shown = _states_in(name, read(name))
    states = _follow_variable(db, source, shown)
    if shown != states:
        write(name, [code.upper() for code in states])
    db.execute(
        "UPDATE exclusion_lists SET seen_in_variable = %(states)s "
        "WHERE source = %(source)s AND seen_in_variable IS DISTINCT FROM %(states)s",
        {"source": source, "states": list(states)},
    )


def _states_in(name: str, shown: Any) -> tuple[str, ...] | None:
    try:
        return None if shown is None else parse_jurisdictions(shown)
    except (TypeError, ValueError) as error:
        cause = error if isinstance(error, ValueError) else 'Write it as a list, such as ["NY", "TX"].'
        raise UsageError(f"The Prefect variable {name} cannot be read. {cause}") from None


def _follow_variable(db: Connection, source: str, shown: tuple[str, ...] | None) -> tuple[str, ...]:
    """Returns the list that now holds."""
    [row] = rows(db, "SELECT * FROM exclusion_lists WHERE source = %s", [source])
    if shown is not None:
        seen = row["seen_in_variable"]
        # A new database takes a list from an older Prefect server, unless it has been given its own.
        if list(shown) != seen if seen is not None else shown and not row["edited"]:
            save(db, source, shown)
            return shown
    return tuple(row["states"])
