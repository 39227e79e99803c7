"""Promotes one batch of one session's bills, inside one transaction."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from hopper import sql
from hopper.core import clock
from hopper.core.outcome import Fate
from hopper.db import views
from hopper.db.connection import copy_in, rows, value
from hopper.db.staging_tables import payload_of
from hopper.db.sync import Row, keys_trusted, upsert
from hopper.kinds import old_database
from hopper.kinds.bills.merge import merge_bill
from hopper.kinds.bills.parts import PARTS
from hopper.kinds.bills.rows import KEY_COLUMNS, BillRows, bill_rows
from hopper.kinds.catalog import owned_by
from hopper.kinds.declarations import Event, Kind, Part, Writing
from hopper.kinds.people.linking import SessionLinker
from hopper.kinds.referrals.links import load_committees
from hopper.kinds.sessions import Session
from hopper.kinds.staged import Staged
from hopper.promote.job import Job
from hopper.promote.staged_records import account, parse, settle
from hopper.promote.writing import write_kind
from hopper.records import RollCall
from hopper.records.vote_results import tells_of_loss

_WATCHED = {"source": "source", "title": "title", "source_summary": "summary"}
#: Columns that have an event of their own, or that change only with something that has.
_NO_DETAILS = {*_WATCHED, "status", "own_status", "hidden", "last_action_date", "part_sources", *KEY_COLUMNS.values()}
_NEWS_OF_A_NEW_BILL = ("created", "roll_calls")
_PRESENCE = frozenset({"created", "hidden", "restored"})
_SQL = sql.statements("bills")


class BillBatch:
    def __init__(self, job: Job, session: Session, linker: SessionLinker, identifiers: list[str]) -> None:
        self._job = job
        self._db = job.db
        self._session = session
        self._linker = linker
        self._committees = load_committees(job.db, session.jurisdiction)
        self._identifiers = identifiers
        #: By bill id: what changed, and for some kinds from what to what.
        self._events: dict[int, dict[str, dict[str, Any]]] = defaultdict(dict)
        self._more_events: list[Event] = []
        self._touched: set[int] = set()
        self._changed_other_rows = False
        #: Identifiers: those queued by an upgrade, and those for which a vendor has brought something.
        self._corrected: set[str] = set()
        self._with_new_records: set[str] = set()

    @property
    def changed_anything(self) -> bool:
        return bool(self._touched or self._events or self._changed_other_rows)

    @property
    def changed_coverage(self) -> bool:
        return any(events.keys() & {"sponsors", "created", "hidden", "restored"} for events in self._events.values())

    def promote(self, may_shrink: bool) -> dict[str, Counter[str]]:
        """Returns the bills that were left pending because they would lose rows, with how many of each part."""
        records = self._staged("bill", self._identifiers)
        query = "SELECT * FROM entities_bills WHERE session_id = %s AND identifier = ANY(%s)"
        held = {row["identifier"]: row for row in rows(self._db, query, [self._session.id, self._identifiers])}
        held_ids, glossary = [row["id"] for row in held.values()], self._job.glossary(self._session.jurisdiction)
        held_children = {part.name: part.children.read(self._db, held_ids) for part in PARTS}
        wanted = {
            identifier: bill_rows(
                merge_bill(live), identifier, self._linker, self._committees, glossary, self._job.catalog
            )
            for identifier, staged in records.items()
            # A bill with a record that no longer parses is left as it is, not rebuilt without it.
            if (live := [record for record in staged if record.live])
            and not (identifier in held and any(record.error for record in staged))
        }
        shrinking = {} if may_shrink else _losses(wanted, held, held_children, records)
        self._identifiers = [identifier for identifier in self._identifiers if identifier not in shrinking]
        for identifier in shrinking:
            del wanted[identifier], records[identifier]

        ids = self._write_bills(wanted, held)
        changed = {part.name: self._write_part(part, ids, wanted, held_children[part.name]) for part in PARTS}
        self._note_gains(held, wanted, held_children)
        gone = {identifier for identifier, staged in records.items() if staged and all(r.skipped for r in staged)}
        self._hide(row["id"] for identifier, row in held.items() if identifier in gone and not row["hidden"])
        self._follow_parts(ids, changed, held_children)
        self._share_outcomes()
        scored_of_old = old_database.keep_bill_scores(self._db, records, ids)
        self._touched.update(scored_of_old)
        requeued = self._take_requeued()
        self._account(records, ids, held, requeued)
        fresh = [identifier for identifier in wanted if identifier not in held or held[identifier]["hidden"]]
        due = self._due({*fresh, *requeued})
        due[RollCall.KIND] |= _with_news_of_a_loss(wanted, held, held_children["actions"])
        for kind in owned_by("bill", "session"):
            self._write_kind(kind, ids, due[kind.name], gone)
        self._linker.save(self._db)
        owners = {ids[identifier]: new.bill["source"] for identifier, new in wanted.items()}
        corrections = self._corrections(ids)
        unscored = (bill_id for bill_id in owners if not (scored_of_old.get(bill_id) or bill_id in corrections))
        self._enqueue({bill_id: owners[bill_id] for bill_id in unscored})
        self._record_events(corrections)
        return shrinking

    def _staged(self, kind: str, identifiers: Iterable[str]) -> dict[str, list[Staged[Any]]]:
        found: dict[str, list[Staged[Any]]] = defaultdict(list)
        staged_rows = self._db.execute(
            _SQL["staged_rows"].format(table=f"{kind}_staging", payload=payload_of(kind)),
            {
                "session_id": self._session.id,
                "identifiers": list(identifiers),
                "excluded": self._job.excluded_in(self._session.jurisdiction),
            },
        )
        for staged in parse(self._job, staged_rows):
            found[staged.belongs_to].append(staged)
            if staged.pending:
                self._with_new_records.add(staged.belongs_to)
        return found

    def _write_bills(self, wanted: dict[str, BillRows], held: dict[str, dict[str, Any]]) -> dict[str, int]:
        """Returns the id of every bill that is visible afterwards."""
        for identifier, new in wanted.items():
            if new.bill["substituted_by"] and identifier in held:
                new.bill["status"] = held[identifier]["status"]
        differing = {
            identifier: new.bill
            for identifier, new in wanted.items()
            if identifier not in held or not new.bill.items() <= held[identifier].items()
        }
        ids = {identifier: held[identifier]["id"] for identifier in wanted if identifier in held}
        with keys_trusted(self._db, "entities_bills", len(differing)):
            written = upsert(self._db, "entities_bills", ("session_id", "identifier"), differing.values(), ["id"])
        for _, identifier, bill_id in written:
            ids[identifier] = bill_id
            self._touched.add(bill_id)
            new_row, old = differing[identifier], held.get(identifier)
            if not old:
                self._events[bill_id]["created"] = {"status": new_row["status"]}
                continue
            if old["hidden"]:
                self._events[bill_id]["restored"] = {}
            for name, event in (_WATCHED | {"status": "status"}).items():
                if old[name] != new_row[name]:
                    change = {"from": old[name], "to": new_row[name]}
                    self._events[bill_id][event] = {} if event == "summary" else change
            if details := [name for name in new_row if old[name] != new_row[name] and name not in _NO_DETAILS]:
                self._events[bill_id]["details"] = {"columns": details}
        return ids

    def _write_part(
        self, part: Part, ids: dict[str, int], wanted: dict[str, BillRows], held: dict[int, set[Row]]
    ) -> set[int]:
        children = {ids[identifier]: new.children[part.name] for identifier, new in wanted.items()}
        changed = part.children.replace(self._db, children, held)
        self._touched |= changed
        for bill_id in changed if part.is_public else ():
            self._events[bill_id][part.name] = {"from": len(held.get(bill_id, ())), "to": len(children[bill_id])}
        return changed

    def _note_gains(
        self, held: dict[str, dict[str, Any]], wanted: dict[str, BillRows], children: dict[str, dict[int, set[Row]]]
    ) -> None:
        for identifier in held.keys() & wanted.keys():
            was, now = held[identifier], wanted[identifier]
            events = self._events.get(was["id"], {})
            for part in PARTS:
                if part.gains and part.name in events:
                    sources = {row["part_sources"].get(part.name) for row in (was, now.bill)} - {None}
                    old = children[part.name].get(was["id"], ())
                    events[part.name] |= part.gains(old, now.children[part.name], was, len(sources) < 2)

    def _follow_parts(
        self, ids: dict[str, int], changed: dict[str, set[int]], held: dict[str, dict[int, set[Row]]]
    ) -> None:
        came_or_went = {bill_id for bill_id, events in self._events.items() if not _PRESENCE.isdisjoint(events)}
        for part in PARTS:
            if part.afterwards and (bill_ids := changed[part.name] | came_or_went):
                before = {bill_id: held[part.name].get(bill_id, set()) for bill_id in bill_ids}
                self._note(part.afterwards(self._writing(ids), before) or ())

    def _note(self, events: Iterable[Event]) -> None:
        for event in events:
            # Looking the bill up also counts it among those that changed.
            if "hidden" not in self._events[event.bill_id]:
                self._more_events.append(event)

    def _writing(self, ids: dict[str, int]) -> Writing:
        place = self._session.jurisdiction
        return Writing(self._db, place, self._job.excluded_in(place), self._committees, self._linker, ids)

    def _hide(self, bill_ids: Iterable[int]) -> None:
        if hidden := list(bill_ids):
            self._db.execute("UPDATE entities_bills SET hidden = true WHERE id = ANY(%s)", [hidden])
            for bill_id in hidden:
                self._events[bill_id]["hidden"] = {}

    def _share_outcomes(self) -> None:
        for bill_id, was, status in self._db.execute(
            _SQL["share_outcomes"], {"session_id": self._session.id, "identifiers": self._identifiers}
        ):
            if "created" in self._events[bill_id]:
                self._events[bill_id]["created"] = {"status": status}
            else:
                self._events[bill_id]["status"] = {"from": was, "to": status}

    def _take_requeued(self) -> list[str]:
        taken = self._db.execute(
            "DELETE FROM bills_to_remerge WHERE session_id = %s AND identifier = ANY(%s) "
            "RETURNING identifier, for_new_rules",
            [self._session.id, self._identifiers],
        ).fetchall()
        self._corrected = {identifier for identifier, for_new_rules in taken if for_new_rules}
        return [identifier for identifier, _ in taken]

    def _corrections(self, ids: dict[str, int]) -> set[int]:
        """The bills that changed only because the rules did. A closed session has no news: it may be thawing."""
        if not self._corrected:
            return set()
        if not value(self._db, "SELECT closed FROM sessions WHERE id = %s", [self._session.id]):
            self._corrected -= self._with_new_records
        return self._events.keys() - {
            bill_id for identifier, bill_id in ids.items() if identifier not in self._corrected
        }

    def _account(
        self,
        records: dict[str, list[Staged[Any]]],
        ids: dict[str, int],
        held: dict[str, dict[str, Any]],
        requeued: list[str],
    ) -> None:
        relinked = set(requeued) if not self._job.options.all_staging else set()
        for identifier, staged in records.items():
            changed = ids.get(identifier) in self._touched or ids.get(identifier) in self._events
            fate: Fate = "inserted" if identifier not in held else "updated" if changed else "unchanged"
            account(self._job, "bill", staged, fate)
            if identifier in relinked and identifier in ids and not any(record.pending for record in staged):
                self._job.outcome.count(held.get(identifier, {}).get("source", staged[0].source), "bill", fate)
        settle(self._job, "bill", [record for staged in records.values() for record in staged])

    def _due(self, regardless: set[str]) -> dict[str, set[str]]:
        """Identifiers by kind. Texts and votes are heavy, so a bill's are read only when they could have changed."""
        due: dict[str, set[str]] = defaultdict(set)
        asked = {"session_id": self._session.id, "identifiers": self._identifiers}
        for kind, identifier, is_pending in self._db.execute(_SQL["staged_beside_bills"], asked):
            if is_pending or identifier in regardless or self._job.options.all_staging:
                due[kind].add(identifier)
        return due

    def _write_kind(self, kind: Kind, ids: dict[str, int], due: set[str], gone: set[str]) -> None:
        # What outlives a bill must let go of it, even if nothing is staged under its name any more.
        records: dict[str, list[Staged[Any]]] = {identifier: [] for identifier in gone if kind.owner == "session"}
        if due := due.union(records):
            records |= self._staged(kind.name, due)
        if records:
            writing = self._writing(ids)
            while related := set(kind.related(writing, records)) - records.keys():
                records |= {identifier: [] for identifier in related} | self._staged(kind.name, related)
            changes = write_kind(self._job, kind, writing, records)
            for bill_id in changes.bills:
                self._events[bill_id][f"{kind.name}s"] = changes.details.get(bill_id, {})
            self._note(changes.events)
            self._changed_other_rows |= bool(changes.new or changes.changed)

    def _enqueue(self, owners: dict[int, str]) -> None:
        """A bill is scored again only when its words change."""
        skipping = {source for source in set(owners.values()) if self._job.settings.skips_scoring_queue(source)}
        queued = [bill_id for bill_id, source in owners.items() if source not in skipping]
        reworded = [bill_id for bill_id in queued if self._events.get(bill_id, {}).keys() & {"summary", "texts"}]
        with keys_trusted(self._db, "scoring_queue", len(queued)):
            self._db.execute(_SQL["enqueue_missing"], [queued])
        self._db.execute(_SQL["enqueue"], [reworded])

    def _record_events(self, corrections: set[int]) -> None:
        if not self.changed_anything:
            return
        now, run_id = clock.now(), self._job.outcome.run_id
        new = [
            (bill_id, kind, detail, run_id, now, bill_id in corrections)
            for bill_id, events in self._events.items()
            for kind, detail in events.items()
            if kind in _NEWS_OF_A_NEW_BILL or "created" not in events
        ]
        yesterday = clock.today() - timedelta(days=1)
        new += [
            (bill_id, kind, detail, run_id, now, bill_id in corrections)
            for bill_id, kind, detail, day in self._more_events
            if day >= yesterday or (bill_id not in corrections and _PRESENCE.isdisjoint(self._events[bill_id]))
        ]
        with keys_trusted(self._db, "bill_events", len(new)):
            copy_in(self._db, "bill_events", ("bill_id", "kind", "detail", "run_id", "occurred_at", "correction"), new)
        views.mark_stale(self._db, self._touched | self._events.keys())


def _with_news_of_a_loss(
    wanted: dict[str, BillRows], held: dict[str, dict[str, Any]], actions: dict[int, set[Row]]
) -> set[str]:
    """The bills whose history changed on a day when something lost. The results of their votes depend on it."""
    found = set()
    for identifier in wanted.keys() & held.keys():
        old, new = actions.get(held[identifier]["id"], set()), set(wanted[identifier].children["actions"])
        days = {acted or entered for _, entered, *_, acted in old ^ new}
        if any((acted or entered) in days and tells_of_loss(line) for _, entered, line, *_, acted in old | new):
            found.add(identifier)
    return found


def _losses(
    wanted: dict[str, BillRows],
    held: dict[str, dict[str, Any]],
    children: dict[str, dict[int, set[Row]]],
    records: dict[str, list[Staged[Any]]],
) -> dict[str, Counter[str]]:
    losses, guarded_parts = {}, [part.name for part in PARTS if part.held_if_losing]
    for identifier in wanted.keys() & held.keys():
        # With nothing new from a vendor, rows go only because two people have become one.
        if not any(record.pending for record in records[identifier]):
            continue
        old, new = held[identifier], wanted[identifier].bill
        guarded = (part for part in guarded_parts if not _is_outranked(part, old, new, records[identifier]))
        before = Counter({part: len(children[part][old["id"]]) for part in guarded})
        after = Counter({part: len(wanted[identifier].children[part]) for part in guarded_parts})
        if lost := before - after:
            losses[identifier] = lost
    return losses


def _is_outranked(part: str, old: dict[str, Any], new: dict[str, Any], records: list[Staged[Any]]) -> bool:
    """Whether a part passes to another source while the first still has it. That is no loss."""
    was, now = (row["part_sources"].get(part, "").partition("/")[0] for row in (old, new))
    return was != now and any(s.live and s.source == was and getattr(s.record, part) for s in records)
