"""The lists themselves, and the tokens of their feeds."""

import secrets
from collections import defaultdict
from collections.abc import Iterator
from hmac import compare_digest
from shlex import quote
from typing import Any, NamedTuple

from hopper import sql
from hopper.core.errors import UsageError
from hopper.core.jurisdictions import FEDERAL
from hopper.db.connection import Connection, rows, value
from hopper.legislatures import legislature
from hopper.queries.parameters import checked_text

#: The `service` of a destination whose address is this setting, as a saved search's is.
OPERATORS_WEBHOOK = "DISCORD_WEBHOOK_URL"
_LONGEST_NAME = 60
_SQL = sql.statements("watchlists")


class Watchlist(NamedTuple):
    id: int
    name: str


def every(db: Connection) -> list[Watchlist]:
    return [Watchlist(*row) for row in db.execute("SELECT id, name FROM watchlists ORDER BY lower(name), name")]


def find(db: Connection, name: str) -> Watchlist | None:
    name = checked_text("name", name)
    alike = [each for each in every(db) if each.name.casefold() == name.casefold()]
    return min(alike, key=lambda each: each.name != name, default=None)


def named(db: Connection, name: str) -> Watchlist:
    if not (found := find(db, name)):
        raise UsageError(f"No watchlist is named {name!r}. See `hopper watchlist`.")
    return found


def find_or_create(db: Connection, name: str) -> Watchlist:
    if not 0 < len(name := checked_text("name", name)) <= _LONGEST_NAME:
        raise UsageError(f"A name has 1 to {_LONGEST_NAME} characters. Choose another.")
    if not find(db, name):
        db.execute(_SQL["create"], [name])
    return named(db, name)


def delete(db: Connection, watchlist: Watchlist) -> None:
    db.execute("DELETE FROM watchlists WHERE id = %s", [watchlist.id])


def lock(db: Connection, watchlist: Watchlist) -> int:
    """Until the transaction ends. Returns the last event that the list has looked at."""
    place = value(db, "SELECT last_event_id FROM watchlists WHERE id = %s FOR NO KEY UPDATE", [watchlist.id])
    if place is None:
        raise UsageError(f"The watchlist {watchlist.name!r} has just been deleted.")
    return int(place)


def summaries(db: Connection) -> list[dict[str, Any]]:
    return rows(db, _SQL["summaries"])


def time_zone(db: Connection, watchlist: Watchlist) -> str:
    """That of the capitol that the list is most about."""
    return legislature(value(db, _SQL["time_zone_state"], [watchlist.id]) or FEDERAL).time_zone


def feed_token(db: Connection, watchlist: Watchlist) -> str | None:
    token: str | None = value(db, "SELECT secret FROM watchlist_secrets WHERE feeds_of = %s", [watchlist.id])
    return token


def set_feeds(db: Connection, watchlist: Watchlist, on: bool) -> str | None:
    """Any token that the list had stops working. Returns the new one."""
    token = secrets.token_urlsafe(24) if on else None
    with db.transaction():
        db.execute("UPDATE watchlists SET has_feeds = %s WHERE id = %s", [on, watchlist.id])
        db.execute("DELETE FROM watchlist_secrets WHERE feeds_of = %s", [watchlist.id])
        if token:
            db.execute("INSERT INTO watchlist_secrets (feeds_of, secret) VALUES (%s, %s)", [watchlist.id, token])
    return token


def feed_paths(token: str) -> dict[str, str]:
    """The token is a parameter, which proxies and Hopper's own redaction know to leave out of logs."""
    return {"Atom": f"/watchlist/news.atom?token={token}", "Calendar": f"/watchlist/hearings.ics?token={token}"}


def with_token(db: Connection, token: str) -> Watchlist | None:
    query = "SELECT id, name, secret FROM watchlists JOIN watchlist_secrets ON feeds_of = id"
    given = token.encode(errors="replace")
    return next(
        (Watchlist(id_, name) for id_, name, own in db.execute(query) if compare_digest(own.encode(), given)), None
    )


def lacking_secrets(db: Connection) -> Iterator[str]:
    """A line for each list that has lost an address or its token, as in a restore."""
    lacking: dict[str, list[str | None]] = defaultdict(list)
    for name, service in db.execute(_SQL["lacking_secrets"]):
        lacking[name].append(service)
    for name, lost in lacking.items():
        needs = []
        if services := ", ".join(filter(None, lost)):
            needs.append(f"its destinations again ({services}): run `hopper watchlist notify {quote(name)}`")
        if None in lost:
            needs.append(f"new addresses for its feeds: run `hopper watchlist feeds {quote(name)}`")
        yield f"The watchlist {name!r} needs {'. It also needs '.join(needs)}."
