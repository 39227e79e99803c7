"""What the front page puts first: what failed, what is stale, what waits for a decision, and the next step."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta

from hopper.core import clock
from hopper.core.phrases import counted
from hopper.core.settings import Settings
from hopper.db import dead_letters, extraction_queue, ledger, repair_queue, selectors
from hopper.db.connection import Connection
from hopper.ops.destinations import destinations_of
from hopper.pipeline.polling.freshness import silent_sources
from hopper.promote import review, wordings
from hopper.web.console.panels import Board, Button, Panel
from hopper.web.console.runs import WENT_WRONG, Run

_LONGEST_QUEUE = timedelta(minutes=2)
_OLDEST_FAILURE = timedelta(days=7)
#: What these cannot read is a dead letter, which stays listed until it is dealt with.
_LEAVE_LETTERS = ("import", "retry", "ingest texts")


@dataclass
class Item:
    words: str
    #: Where to deal with it, under /console/.
    link: str | None = None
    run: Run | None = None
    details: list[str] = field(default_factory=list)
    #: The source, and its button, that deals with it in one click.
    remedy: tuple[str, Button] | None = None


def _distinct_buttons(panels: list[Panel]) -> Iterator[tuple[Panel, Button]]:
    """One that several panels share is taken from the first in which it has something to say."""
    seen = set()
    for panel in panels:
        for button in panel.buttons:
            if (button.run or button.note) and button.name not in seen:
                seen.add(button.name)
                yield panel, button


def failures(db: Connection, board: Board, panels: list[Panel]) -> list[Item]:
    found, told = [], set[str]()
    for panel, button in _distinct_buttons(panels):
        if not (run := button.run):
            continue
        name, link = f"{panel.title}: {button.label}", f"#{panel.source}-{button.id}"
        if run.status == "queued" and clock.now() > run.started_at + _LONGEST_QUEUE:
            advice = "No worker has taken it. Either all are busy, or none serves its pool: `hopper up` starts them."
            found.append(Item(name, link, run, [advice]))
        # One run can be that of several buttons.
        elif run.status in (*WENT_WRONG, "retrying") and not (run.problems and told.issuperset(run.problems)):
            found.append(Item(name, link, run, run.problems[:1]))
            told.update(run.problems)
    found += _failures_without_a_button(db, board, told)
    found += [
        Item(f"{each} gets no news", f"watchlists/{each.watchlist_id}/", details=[each.standing])
        for each in destinations_of(db)
        if each.problem or each.lacks_address
    ]
    if letters := dead_letters.count_open(db):
        what = "A dead letter is a reply, file or record that could not be read. It is kept, and can be retried."
        found.append(Item(f"{counted(letters, 'dead letter')} to look at", "letters/", details=[what]))
    return found


def _failures_without_a_button(db: Connection, board: Board, told: set[str]) -> Iterator[Item]:
    runs = ledger.last_runs(db)
    for run in runs:
        is_made_up_for = any(
            later["id"] > run["id"] and later["step"] == run["step"] and "all" in (later["source"], run["source"])
            for later in runs
        )
        if (
            run["status"] in WENT_WRONG
            and run["id"] not in board.history.shown
            and run["step"] not in _LEAVE_LETTERS
            and run["started_at"] > clock.now() - _OLDEST_FAILURE
            and not is_made_up_for
            and not (run["problems"] and told.issuperset(run["problems"]))
        ):
            source = board.sources[run["source"]].title if run["source"] in board.sources else run["source"]
            whose = "" if source == "all" else f"{source}: "
            ending = Run(run["status"], run["started_at"])
            yield Item(whose + run["step"].capitalize(), run=ending, details=run["problems"][:1])


def stale(db: Connection, settings: Settings, panels: list[Panel]) -> list[Item]:
    found = [
        Item(
            "The views are out of date",
            details=["Lists and search, on the site and in the API, do not show the latest promotion yet."],
            remedy=(panel.source, button),
        )
        for panel, button in _distinct_buttons(panels)
        if button.id == "refresh-views" and button.note
    ]
    if lines := silent_sources(db, settings):
        found.append(Item(f"{counted(len(lines), 'warning')} of late or stalled data", details=lines))
    return found


def decisions(db: Connection) -> list[Item]:
    questions, proposed = review.open_questions(db, ()), selectors.history(db, status="proposed")
    waiting = (
        (len(questions["people"]), "member", "who may be listed twice", "matches/#people"),
        (len(questions["names"]), "name", "of a sponsor or voter with no link", "matches/#names"),
        (len(questions["committees"]), "name", "of a committee with no link", "matches/#committees"),
        (wordings.doubtful_clusters(db, limit=1)[1], "cluster", "of action wordings with no type", "wordings/"),
        (len(proposed), "proposed layout", "for reading a site's pages", "repairs/#layouts"),
        (len(repair_queue.open_pages(db)), "page", "that no layout reads", "repairs/#pages"),
        (len(extraction_queue.listed(db, "pending")), "document", "for the model to read", "repairs/#documents"),
    )
    return [Item(f"{counted(count, noun)} {what}", link) for count, noun, what, link in waiting if count]


def next_steps(panels: list[Panel]) -> list[Item]:
    """For each source, the first promotion that has work; with no bills at all, how to get some."""
    found = []
    for panel in panels:
        due = [button for button in panel.buttons if button.id.startswith("promote") and button.note]
        if due and not due[0].busy:
            words, link = f"{panel.title}: {due[0].note}", f"#{panel.source}-{due[0].id}"
            if due[0].blocked:
                found.append(Item(words, link, details=[due[0].blocked]))
            else:
                found.append(Item(words, link, remedy=(panel.source, due[0])))
    is_working = any(button.busy for panel in panels for button in panel.buttons)
    if found or is_working or any(panel.counts.get("Staged bills") for panel in panels):
        return found
    first_loads = (
        Item(f"{panel.title}: no {stage} are loaded yet", f"#{panel.source}", remedy=(panel.source, button))
        for panel in sorted(panels, key=lambda panel: not panel.is_in_use)
        for stage in ("members", "bills")
        for button in panel.buttons
        if button.id == f"ingest-{stage}" and not (button.blocked or panel.counts[f"Staged {stage}"])
    )
    return list(first_loads)[:1]
