"""The `texts` step. A dataset holds no text, and each costs a query, so every bill's latest comes first."""

from collections.abc import Iterator

from hopper.core.errors import QuotaSpent
from hopper.records import BillKey
from hopper.sourcekit.formats import Json
from hopper.sourcekit.steps import Context, Event, Progress, Stamp, Step
from hopper.sources.legiscan.client import SERVICE, Client, with_client
from hopper.sources.legiscan.datasets import in_scope
from hopper.sources.legiscan.documents import BESIDE_THE_BILL
from hopper.sources.legiscan.naming import describe_session

_STAMPS = "text/"
_FETCHED = "fetched"
_READABLE = (None, "text/html", "application/pdf")
#: Texts are read at night, and must leave the other half of the day's queries to bills.
_HALF_A_DAY = 0.5
#: Sunday's bundle brings every bill but no text, so a run has this much of a day's queries even if bills took all.
_SURE_SHARE = 0.2


def _read_texts(client: Client) -> Iterator[Event]:
    context = client.context
    # A document never changes. One that was refused is stamped with the month, and asked for again in the next.
    month = f"{context.now:%Y-%m}"
    stamps = context.stored.stamps(_STAMPS, even_if_full=True)
    settled = (_FETCHED,) if context.scope.bills else (_FETCHED, month)
    due = sorted(
        (versions_behind, -doc_id, bill)
        for bill, texts in _listed_texts(context)
        for versions_behind, doc_id in enumerate(_newest_first(texts))
        if stamps.get(f"{_STAMPS}{doc_id}") not in settled
    )
    yield Progress(len(due))
    for done, (_, negated_id, bill) in enumerate(due):
        if client.is_in_outage:
            return
        days_ahead = _HALF_A_DAY if done < _SURE_SHARE * client.daily_share else -_HALF_A_DAY
        if context.scope.bills:
            client.check_room_for_a_named_bill()
        elif not client.has_room(days_ahead):
            raise QuotaSpent(f"Today's share of LegiScan's quota is spent, with {len(due) - done:,} texts to go.")
        key, what = f"{_STAMPS}{-negated_id}", f"text {-negated_id} of {bill}"
        yield from client.record("getBillText", -negated_id, what, Stamp(key, _FETCHED), declined=Stamp(key, month))


def _listed_texts(context: Context) -> Iterator[tuple[BillKey, list[Json]]]:
    staged = {(state, name): describe_session(state, name) for state, name in context.stored.staged_sessions()}
    for (state, name), session in staged.items():
        is_latest = not any(
            code == state and not other.special and other.start_year > session.start_year
            for (code, _), other in staged.items()
        )
        if in_scope(context, state, session.start_year, session.end_year, is_current=is_latest):
            yield from context.stored.bill_fields(state, name, "texts")


def _newest_first(texts: list[Json]) -> list[int]:
    readable = (text for text in texts if text.get("mime") in _READABLE and text.get("type") not in BESIDE_THE_BILL)
    return sorted({int(text["doc_id"]) for text in readable}, reverse=True)


STEP = Step("texts", with_client(_read_texts), "bills", needs=SERVICE, by_default=False, with_all=True)
