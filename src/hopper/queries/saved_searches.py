"""Searches whose news is posted, each piece once."""

import time
from collections.abc import Callable, Iterator
from typing import Any

from hopper.core.errors import UsageError
from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import ledger
from hopper.db.connection import Connection, connect, holding_lock, rows
from hopper.queries.parameters import checked_states, checked_text

#: `alerts.post` cuts a longer body.
LONGEST_MESSAGE = 1500
#: Discord takes 30 messages a minute from a webhook. What is left over waits for the next run.
MESSAGES_PER_RUN = 25
SECONDS_BETWEEN_MESSAGES = 2.0
_MOST_BILLS = 1000
_LONGEST_NAME = 60


def save(db: Connection, name: str, q: str | None, topic: str | None, state: str | None) -> None:
    """Only what happens from now on is news. A search that is saved again keeps its place."""
    name = checked_text("name", name)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise UsageError(f"A search's name has 1 to {_LONGEST_NAME} characters. Choose another.")
    words, states = checked_text("q", q) + checked_text("topic", topic), checked_states(state)
    if not (words or states):
        raise UsageError("That search would match every bill. Give --query, --topic or --state.")
    db.execute(
        "INSERT INTO saved_searches SELECT %s, %s, %s, %s, coalesce(max(id), 0) FROM bill_events "
        "ON CONFLICT (name) DO UPDATE SET (q, topic, state) = (excluded.q, excluded.topic, excluded.state)",
        [name, q, topic, ",".join(states) or None],
    )


def remove(db: Connection, name: str) -> None:
    if not db.execute("DELETE FROM saved_searches WHERE name = %s", [checked_text("name", name)]).rowcount:
        raise UsageError(f"No search is saved as {name!r}. See `hopper searches`.")


def saved(db: Connection) -> list[dict[str, Any]]:
    return rows(db, "SELECT * FROM saved_searches ORDER BY name")


def post_news(settings: Settings, post: Callable[[str, list[str]], bool]) -> Outcome:
    """A search's place moves after each message, so one that fails is the first to be sent next time."""
    with connect(settings) as db, holding_lock(db, "news"), ledger.recording(db, "all", "news") as outcome:
        for search in saved(db):
            _post_search(db, outcome, post, search)
    return outcome


def _post_search(
    db: Connection, outcome: Outcome, post: Callable[[str, list[str]], bool], search: dict[str, Any]
) -> None:
    # These load SQLAlchemy, which listing and saving searches can do without.
    from hopper.queries import changes
    from hopper.queries.filters import BillFilter

    wanted = BillFilter(q=search["q"], topic=search["topic"], state=search["state"])
    news, end = changes.news(db, wanted, search["last_event_id"], _MOST_BILLS)
    move = "UPDATE saved_searches SET last_event_id = greatest(last_event_id, %s) WHERE name = %s"
    for sent, message in enumerate(_messages(news)):
        if sent == MESSAGES_PER_RUN:
            return
        if not post(f"News for {search['name']}", list(message.values())):
            outcome.count("all", "news", "skipped", "DISCORD_WEBHOOK_URL is not set", len(news))
            return
        db.execute(move, [max(message), search["name"]])
        outcome.count("all", "news", "inserted", times=len(message))
        time.sleep(SECONDS_BETWEEN_MESSAGES)
    if len(news) < _MOST_BILLS:
        db.execute(move, [end, search["name"]])


def _messages(news: dict[int, str]) -> Iterator[dict[int, str]]:
    message: dict[int, str] = {}
    for event_id, line in news.items():
        if len("\n".join([*message.values(), line])) > LONGEST_MESSAGE:
            yield message
            message = {}
        message[event_id] = line
    if message:
        yield message
