"""Sends each watchlist's news. Messages are written to an outbox, and each leaves it when it has been accepted."""

from datetime import timedelta
from typing import TYPE_CHECKING

from psycopg.types.json import Jsonb

from hopper.core import clock
from hopper.core.errors import HopperError
from hopper.core.inert_text import inert
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, connect, holding_lock, value
from hopper.ops.destinations import Destination, destinations_of
from hopper.queries.watchlists import lists, messages, news

if TYPE_CHECKING:
    from hopper.ops.notifying import Address

#: Discord takes 30 messages a minute from a webhook. What is left over waits for the next run.
MESSAGES_PER_RUN = 25
STEP = "news"
#: The watcher looks every few seconds, which a destination that is down should not feel.
REST_AFTER_FAILURE = timedelta(minutes=5)


def has_destinations(settings: Settings) -> bool:
    with connect(settings) as db:
        return bool(value(db, "SELECT EXISTS (SELECT FROM watchlist_destinations)"))


def send_news(settings: Settings, rest_after_failure: timedelta = timedelta()) -> list[Outcome]:
    """A destination that refuses keeps its messages and stops no other. With nothing to send, no run is recorded."""
    with connect(settings) as db, holding_lock(db, STEP):
        for watchlist in {each.watchlist for each in destinations_of(db)}:
            news.gather(db, watchlist)
        due = [each for each in destinations_of(db) if not each.failed_within(rest_after_failure) and _is_due(db, each)]
        if not due:
            return []
        with ledger.recording(db, "all", STEP) as outcome:
            for destination in due:
                try:
                    _send(db, settings, destination, outcome)
                except HopperError as error:
                    statement = "UPDATE watchlist_destinations SET failed_at = %s, problem = %s WHERE id = %s"
                    db.execute(statement, [clock.now(), str(error), destination.id])
                    outcome.count("all", "message", "skipped", "its destination did not take it")
                    outcome.warn(f"{destination}: {error}. Its news is kept until it can be sent.")
    return [outcome]


def _is_due(db: Connection, destination: Destination) -> bool:
    if destination.waiting or destination.digest_hour is not None:
        return bool(destination.waiting or destination.digest_due)
    query = "SELECT EXISTS (SELECT FROM watchlist_news WHERE watchlist_id = %s AND id > %s)"
    return bool(value(db, query, [destination.watchlist_id, destination.last_news_id]))


def _address_of(settings: Settings, destination: Destination) -> "Address":
    from hopper.ops.notifying import Address

    if destination.secret:
        return Address(destination.secret)
    if destination.lacks_address:
        raise HopperError("it has had no address since the restore")
    if not settings.discord_webhook_url:
        raise HopperError(f"{lists.OPERATORS_WEBHOOK} is not set")
    return Address(settings.discord_webhook_url.get_secret_value(), as_discord=True)


def _send(db: Connection, settings: Settings, destination: Destination, outcome: Outcome) -> None:
    address, is_written = _address_of(settings, destination), False
    for _ in range(MESSAGES_PER_RUN):
        first = "SELECT outbox -> 0 FROM watchlist_destinations WHERE id = %s"
        if not (message := value(db, first, [destination.id])) and not is_written:
            # Only now, so that all that came up while a destination was refusing is told together.
            _write(db, settings, destination, address)
            message, is_written = value(db, first, [destination.id]), True
        if not message:
            return
        address.send(*message)
        db.execute(
            "UPDATE watchlist_destinations SET outbox = outbox - 0, sent_at = %s, failed_at = NULL, problem = NULL "
            "WHERE id = %s",
            [clock.now(), destination.id],
        )
        outcome.count("all", "message", "inserted")


def _write(db: Connection, settings: Settings, destination: Destination, address: "Address") -> None:
    from hopper.queries.watchlists import digest

    watchlist, day = destination.watchlist, destination.digest_due
    if destination.digest_hour is not None and not day:
        return
    with db.transaction():
        fresh = news.news_of(db, watchlist, after=destination.last_news_id)
        if day:
            title, items = digest.title_of(watchlist, day), digest.items_of(db, settings, watchlist, day, fresh)
        else:
            title, items = f"News for {inert(watchlist.name)}", messages.items_of(settings, fresh)
        outbox = [(title, body) for body in messages.bodies(items, address.room(title), address.takes_markdown)]
        db.execute(
            "UPDATE watchlist_destinations d SET outbox = %s, last_digest_on = %s, last_news_id = "
            "(SELECT coalesce(max(id), 0) FROM watchlist_news WHERE watchlist_id = d.watchlist_id) WHERE id = %s",
            [Jsonb(outbox), day, destination.id],
        )


def send_test(settings: Settings, destination: Destination) -> None:
    name = inert(destination.list_name)
    try:
        _address_of(settings, destination).send(f"A test of {name}", f"Its news will come here, {destination.when}.")
    except HopperError as error:
        raise HopperError(f"{destination}: {error}. Check the address.") from None
