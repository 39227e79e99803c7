"""Works out which bill a page is about, and gathers what staging and the canonical tables know of it."""

import copy
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from hopper import sql
from hopper.core.errors import BadInput
from hopper.core.settings import Settings
from hopper.db import selectors
from hopper.db.connection import Connection, rows
from hopper.ingest.raw import RawStore
from hopper.records import Bill
from hopper.repair.cases import Account, Case
from hopper.repair.page_text import Element, PageText, bill_numbers, leaves
from hopper.sourcekit.formats import MALFORMED, NotPromotable
from hopper.sourcekit.site_layouts import Layout
from hopper.sourcekit.site_sessions import describe
from hopper.sources import extracted
from hopper.sources.catalog import load_sources
from hopper.sources.defined.extraction import extract, nodes
from hopper.sources.defined.pages import Page, read_page
from hopper.sources.defined.reading import extractions, is_current, original_of, with_last_read
from hopper.sources.defined.source import DefinedSource

_SQL = sql.statements("repair")
_MOST_NUMBERS = 40
_MOST_RECORDS = 20


class Session(NamedTuple):
    start_year: int
    special: bool
    ordinal: int


class Knowledge:
    def __init__(self, db: Connection, settings: Settings, source: DefinedSource, live: Sequence[Layout]) -> None:
        self._db, self._source, self._live = db, source, live
        self._state = source.definition.jurisdiction
        self._shapes = {name: known.shapes for name, known in load_sources(settings, selectors.sources(db)).items()}
        self._raw = RawStore(db, settings.hopper_home)
        self._has_rolled_back = bool(selectors.history(db, source.name, "retired"))

    def cases(self, name: str, body: bytes) -> list[Case]:
        """One for each bill on the page. Raises `BadInput`."""
        page = read_page(body, original_of(name)[0])
        pages = [page]
        if records := self._source.definition.records:
            # A copy has no ancestors, so no selector is derived from outside its record.
            found = nodes(page, page.root, records)[:_MOST_RECORDS]
            pages = [Page(copy.deepcopy(r) if isinstance(r, Element) else r, page.url) for r in found]
        cases = list(map(self._case, pages))
        for case in cases if is_current(name) else ():
            if own := next((account for account in case.accounts if account.own), None):
                case.page = with_last_read(case.page, own.values)
        return cases

    def _case(self, page: Page) -> Case:
        """The page is the bill whose known values it shows the most of, if one bill stands out."""
        text = PageText(page)
        runs = (" ".join(piece.text for piece in text.pieces[at : at + 2]) for at in range(len(text.pieces)))
        printed = (number for run in runs for _, number in bill_numbers(" ".join(run.split()), self._state))
        numbers = list(islice(dict.fromkeys(printed), _MOST_NUMBERS))
        rivals = []
        for (session, identifier), accounts in self._accounts(numbers).items():
            case = Case(page, self._state, accounts, partial(self._is_session, session))
            case.text = text
            rivals.append((self._likeness(case, identifier), case))
        rivals.sort(key=lambda rival: rival[0], reverse=True)
        if rivals and rivals[0][0] and (len(rivals) == 1 or rivals[0][0] > rivals[1][0]):
            return rivals[0][1]
        return Case(page, self._state)

    def _likeness(self, case: Case, identifier: str) -> float:
        """A companion shares a title and some actions, and last session's bill a number."""
        actions = case.known("actions")
        share = sum(map(case.shows_row, actions.value)) / len(actions.value) if actions else 0
        if not (likeness := 2 * share + bool(case.known("title"))):
            return 0
        still_read = extract(case.page, self._live).values
        likeness += sum(case.judge(name, still_read.get(name)).agrees for name in ("identifier", "session"))
        likeness += bool(case.known("sponsors"))
        likeness += 2 * any(account.values.get("origin") == {"url": case.page.url} for account in case.accounts)
        in_address = {number.lstrip("0") for number in re.findall(r"\d+", case.page.url)}
        return likeness + bool(in_address.intersection(re.findall(r"\d+", identifier)))

    def _accounts(self, numbers: list[str]) -> dict[tuple[Session, str], list[Account]]:
        asked = {"state": self._state, "numbers": numbers, "source": self._source.name, "model": extracted.NAME}
        found: dict[tuple[Session, str], list[Account]] = defaultdict(list)
        for row in rows(self._db, _SQL["staged"], asked):
            known = Session(row["start_year"], row["special"], row["ordinal"]) if row["start_year"] else None
            if (session := known or self._session(row["session"])) and (account := self._staged(row)):
                found[session, row["identifier"]].append(account)
        for row in rows(self._db, _SQL["canonical"], asked):
            session = Session(row.pop("start_year"), row.pop("special"), row.pop("ordinal"))
            found[session, row["identifier"]].append(Account(self._with_sponsors(row, row.pop("people") or [])))
        for (session, _), accounts in found.items():
            accounts += [Account({"session": str(session.start_year)})] * (not session.special)
        return found

    def _staged(self, row: dict[str, Any]) -> Account | None:
        if row["source"] == self._source.name:
            return Account(row["payload"], own=True) if self._still_stands(row["raw_ingest_id"]) else None
        try:
            bill = self._shapes[row["source"]][row["format"]].record(row["payload"])
        except (NotPromotable, *MALFORMED):
            return None
        assert isinstance(bill, Bill)
        actions = ({"description": a.description, "date": a.date, "chamber": a.chamber} for a in bill.actions)
        links = (str(leaf) for path, leaf in leaves(row["payload"]) if re.search("version|text", str(path[0])))
        values = {
            "identifier": row["identifier"],
            "session": row["session"],
            "title": bill.title,
            "measure": bill.measure,
            "summary": bill.summary,
            "subjects": list(bill.subjects),
            "actions": [{part: str(text) for part, text in action.items() if text} for action in actions],
            "versions": [{"url": link} for link in dict.fromkeys(links) if link.startswith("http")],
            "introduced_date": bill.introduced_date and str(bill.introduced_date),
        }
        current = [(s.name, s.role) for s in bill.sponsors if not (s.withdrawn_date or bill.sponsors_are_partial)]
        return Account(self._with_sponsors(values, current))

    def _with_sponsors(self, values: dict[str, Any], people: Sequence[tuple[str, str | None]]) -> dict[str, Any]:
        if not any("cosponsors" in layout.fields for layout in self._live):
            return values | {"sponsors": [name for name, _ in people]}
        leads = [name for name, role in people if role == "primary"]
        return values | {"sponsors": leads, "cosponsors": [name for name, _ in people if name not in leads]}

    def _still_stands(self, raw_ingest_id: int) -> bool:
        """What a layout read before it was rolled back must not vouch for the next one."""
        if not (self._has_rolled_back and (kept := self._raw.document(raw_ingest_id))):
            return True
        with suppress(BadInput):
            page = read_page(kept.read(), kept.name)
            return any(not one.failed for one in extractions(self._source.definition, self._live, page))
        return False

    def _is_session(self, session: Session, printed: str) -> bool:
        return self._session(printed) == session

    def _session(self, printed: str) -> Session | None:
        name = next((name for name, id_ in self._source.definition.sessions.items() if str(id_) == printed), printed)
        try:
            traits = describe(self._state, name)
        except BadInput:
            return None
        return Session(traits.start_year, traits.special, traits.ordinal)

    def good_pages(self) -> list[Page]:
        """Some that the live layouts have read lately."""
        ids = [row["raw_ingest_id"] for row in rows(self._db, _SQL["read_lately"], [self._source.name])]
        pages = []
        for kept in filter(None, map(self._raw.document, ids)):
            with suppress(BadInput):
                pages.append(read_page(kept.read(), original_of(kept.name)[0]))
        return pages
