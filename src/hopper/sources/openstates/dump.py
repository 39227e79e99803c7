"""The monthly PostgreSQL dump of every state and year: its format, and the step that fetches it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import lru_cache, partial
from pathlib import Path

from hopper.core import clock, progress
from hopper.core.errors import BadInput, FetchError, UsageError
from hopper.files.decoding import iso_stamp
from hopper.files.documents import Document
from hopper.records import Text
from hopper.sourcekit.formats import Format, Json, Piece, Raw, Shape, Skipped, each
from hopper.sourcekit.steps import Context, Event, Reply, Request, Stamp, Step
from hopper.sources.openstates import tables
from hopper.sources.openstates.bills import raw_bill, with_votes_and_texts
from hopper.sources.openstates.fields import NOT_COVERED, listed, state_of
from hopper.sources.openstates.pg_archive import decoded, is_pg_archive, read_array, read_table
from hopper.sources.openstates.sessions import Years, traits_of
from hopper.sources.openstates.table_join import Join, joining
from hopper.sources.openstates.tables import BILLS, CHILDREN, ORGANIZATIONS, TEXTS, VOTES, Table
from hopper.sources.openstates.votes_and_texts import parse_text, raw_text

_OTHER_STATE = "in a state that was not asked for"
_OTHER_SESSION = "in a session that was not asked for"
#: The storage answers 403 as well as 404 for a file that is not there.
_NOT_THERE = (403, 404)


def _rows(archive: Path, name: str) -> Iterator[dict[str, bytes]]:
    return read_table(archive, f"opencivicdata_{name}")


def _typed(table: Table, encoded: dict[str, bytes]) -> Json:
    encoded.pop("search_vector", None)
    row: Json = decoded(encoded)
    row |= {name: read_array(row[name]) for name in table.list_columns if name in row}
    row |= {name: int(row[name]) for name in ("order", "value") if name in row}
    row |= {name: row[name] == "t" for name in ("primary", "is_error") if name in row}
    return row


class _Sessions:
    """The dump's sessions by id: those that the hints ask for, and why each other is left out."""

    def __init__(self, archive: Path, hints: Mapping[str, str]) -> None:
        by_state: dict[str | None, list[Json]] = defaultdict(list)
        for session in map(decoded, _rows(archive, "legislativesession")):
            by_state[state_of(session["jurisdiction_id"])].append(session)
        if not by_state:
            raise BadInput("it is a PostgreSQL dump, but holds none of Open States' sessions")
        states, years = set(filter(None, hints.get("states", "").split(","))), Years.from_hints(hints)
        self.wanted: dict[str, Json] = {}
        self.left_out: dict[str, str] = {}
        for state, sessions in by_state.items():
            if not state or (states and state not in states):
                self.left_out |= {session["id"]: _OTHER_STATE if state else NOT_COVERED for session in sessions}
                continue
            chosen = years.choose(traits_of(state, session, clock.today().year) for session in sessions)
            for session in sessions:
                if any(traits.name == session["identifier"] for traits in chosen):
                    self.wanted[session["id"]] = {"jurisdiction": state, "session_identifier": session["identifier"]}
                else:
                    self.left_out[session["id"]] = _OTHER_SESSION


def _split(document: Document) -> Iterator[Piece]:
    with document.on_disk() as archive:
        sessions = _Sessions(archive, document.hints)
        with joining(map(decoded, _rows(archive, ORGANIZATIONS.dump_name))) as join:
            yield from _gather_bills(archive, sessions, join)
            for done, table in enumerate(wanted := (*CHILDREN, TEXTS)):
                progress.report("the dump's tables", done, len(wanted))
                join.add(table, _children(archive, table, sessions, join))
            yield from with_votes_and_texts(join.bills(), _name_bill, _votes_and_texts)
            for _, rows in join.orphans():
                yield from each("roll_call", rows[VOTES.field], partial(_name_vote, sessions))


def _gather_bills(archive: Path, sessions: _Sessions, join: Join) -> Iterator[Skipped]:
    for encoded in _rows(archive, BILLS.dump_name):
        session_id = encoded["legislative_session_id"].decode()
        if reason := sessions.left_out.get(session_id):
            yield Skipped(reason, "bill")
        else:
            join.add(BILLS, [_typed(BILLS, encoded) | sessions.wanted.get(session_id, {})])


def _children(archive: Path, table: Table, sessions: _Sessions, join: Join) -> Iterator[Json]:
    """The rows whose parent was gathered. Foreign keys held in the database, so any other's was left out."""
    assert table.parent
    is_gathered = lru_cache(maxsize=10_000)(partial(join.has, table.parent))
    for encoded in _rows(archive, table.dump_name):
        if is_gathered(encoded[table.link].decode()):
            yield _typed(table, encoded)
        elif table is VOTES:
            vote = _typed(table, encoded)
            if table.link not in vote and vote.get("legislative_session_id") in sessions.wanted:
                yield vote


def _name_bill(bill: Json) -> Piece:
    return raw_bill(BILL.name, tables.bill_payload(bill), tables.naming(bill).key, iso_stamp(bill.get("updated_at")))


def _name_vote(sessions: _Sessions, vote: Json) -> Piece:
    session = sessions.wanted[vote["legislative_session_id"]]
    return tables.vote_on_no_bill(ROLL_CALL, vote, session["jurisdiction"], session["session_identifier"])


def _votes_and_texts(bill: Json, raw: Raw) -> Iterator[Piece]:
    yield from tables.roll_calls(ROLL_CALL, bill, raw)
    urls = {link["id"]: link["url"] for version in listed(bill, "versions") for link in listed(version, "links")}
    for row in listed(bill, TEXTS.field):
        if row.get("raw_text") and not row.get("is_error"):
            stamp = iso_stamp(row.get("created_at")) or raw.stamp
            yield raw_text(TEXT.name, raw, row["raw_text"], urls.get(row.get("version_link_id")), stamp)
        else:
            yield Skipped("the vendor could not extract it", "text")


def _fetch_dump(context: Context) -> Iterator[Event]:
    if context.scope.bills:
        raise UsageError("The dump cannot be asked for single bills. Run `hopper ingest openstates api --bill ...`.")
    hints = Years.of(context).hints | ({"states": ",".join(context.scope.states)} if context.scope.states else {})
    # What was read with another filter says nothing about this one.
    key = " ".join(["dump", *map("=".join, sorted(hints.items()))])
    last_read = context.stored.stamps(key).get(key)
    months = [f"{day:%Y-%m}" for day in (context.now, context.now.replace(day=1) - timedelta(days=1))]
    for month in months:
        if month == last_read:
            return
        path = f"postgres/monthly/{month}-public.pgdump"
        response = context.fetch(Request("data", path, expect="any", download=True, allow=_NOT_THERE, stamp=month))
        if response.status not in _NOT_THERE:
            yield Reply(response.document(**hints), (Stamp(key, month),))
            return
    raise FetchError(f"Open States has no dump for {' or '.join(months)}. Check the registry's base_url for data.")


BILL = tables.bill_shape("dump")
ROLL_CALL = tables.roll_call_shape("dump-vote")
TEXT = Shape("dump-text", Text, parse_text, printed_text="raw_text")
FORMAT = Format("dump", lambda document: is_pg_archive(document.first_bytes), _split, (BILL, ROLL_CALL, TEXT))
STEP = Step("dump", _fetch_dump, "bills", by_default=False)
