"""Troubles that fail no run, and so need an alert of their own."""

from collections import Counter
from collections.abc import Callable

import httpx

from hopper.core.outcome import Outcome
from hopper.core.settings import Settings
from hopper.db import dead_letters, extraction_queue, ledger, repair_queue
from hopper.db.connection import Connection, column, connect, holding_lock
from hopper.ops.destinations import destinations_of
from hopper.pipeline.polling.freshness import silent_sources

#: Posts a subject and its lines, and returns whether there was anywhere to post them.
Post = Callable[[str, list[str]], bool]
FAILURES_BEFORE_ALERT = 3
_REPAIRS = {
    "waiting": "Pages wait for new selectors: run `hopper repair run`",
    "review": "A selector repair waits for review: see `hopper repair list`",
}


def raise_alerts(settings: Settings, post: Post) -> Outcome:
    with connect(settings) as db, holding_lock(db, "alerts"), ledger.recording(db, "all", "watchdog") as outcome:
        letters = {
            str(letter["id"]): f"{letter['location']}: {letter['error']}"
            for letter in dead_letters.list_open(db)
            if letter["retry_count"] + 1 >= FAILURES_BEFORE_ALERT
        }
        _post_new(db, outcome, post, "dead letter", "Dead letters keep failing: see `hopper failures`", letters)
        silences = {line: line for line in silent_sources(db, settings)}
        _post_new(db, outcome, post, "silence", "Sources have gone silent: see `hopper status`", silences)
        refusing = {str(each.id): f"{each}: {each.problem}" for each in destinations_of(db) if each.problem}
        _post_new(db, outcome, post, "destination", "News is not getting through: see `hopper watchlist`", refusing)
        queues = Counter((page.source, page.status) for page in repair_queue.open_pages(db))
        for status, subject in _REPAIRS.items():
            pages = {name: f"{name}: {count:,} unread" for (name, its), count in queues.items() if its == status}
            _post_new(db, outcome, post, f"{status} queue", subject, pages)
        states = Counter(item["jurisdiction"] for item in extraction_queue.listed(db, "pending"))
        documents = {state: f"{state}: {count:,} unread" for state, count in states.items()}
        _post_new(db, outcome, post, "document", "Documents wait for the model: run `hopper extract run`", documents)
    return outcome


def _post_new(db: Connection, outcome: Outcome, post: Post, kind: str, subject: str, troubles: dict[str, str]) -> None:
    lines = {f"{kind} {key}": line for key, line in troubles.items()}
    db.execute("DELETE FROM alerts_sent WHERE starts_with(key, %s) AND key <> ALL(%s)", [kind, list(lines)])
    sent = set(column(db, "SELECT key FROM alerts_sent"))
    new = {key: line for key, line in lines.items() if key not in sent}
    outcome.count("all", kind, "unchanged", times=len(lines) - len(new))
    if not new:
        return
    if post(f"{subject} ({len(new):,})", list(new.values())):
        db.execute("INSERT INTO alerts_sent (key) SELECT unnest(%s::text[])", [list(new)])
        outcome.count("all", kind, "inserted", times=len(new))
    else:
        outcome.count("all", kind, "skipped", "neither HOPPER_NOTIFY_URLS nor DISCORD_WEBHOOK_URL is set", len(new))


def ping_heartbeat(settings: Settings) -> Outcome:
    """A dead Prefect server alerts nobody, so an outside service watches for these to stop."""
    outcome = Outcome("all", "heartbeat")
    if url := settings.hopper_heartbeat_url:
        try:
            answered = httpx.get(url.get_secret_value(), timeout=15, follow_redirects=True).is_success
        except (httpx.HTTPError, httpx.InvalidURL):
            answered = False
        if not answered:
            outcome.warn("The heartbeat was not delivered. Check HOPPER_HEARTBEAT_URL.")
    return outcome
