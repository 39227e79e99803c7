"""Which bills a reader wants, checked, and as SQL."""

import re
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any, get_args

import yaml

from hopper.core.errors import BadInput, UsageError
from hopper.core.jurisdictions import JURISDICTIONS, parse_jurisdictions
from hopper.core.phrases import examples
from hopper.db.connection import Connection, column, value
from hopper.queries.names import name_patterns
from hopper.records import Status, Veto
from hopper.records.identifiers import normalise_identifier

LARGEST_ID = 2**63 - 1
#: Each is a column of `mv_bills_list` that stands in for a pending bill's status.
ENDINGS = ("EXPIRED", "OUTCOME_UNKNOWN")
STATUSES = [*(status.value for status in Status), *ENDINGS]
VETOES: list[str] = list(get_args(Veto))
_LONGEST_TEXT = 200
_BILL_NUMBER = re.compile(r"(?:[a-z]\.? ?){1,8}-?\d{1,6}[a-z]?", re.IGNORECASE)
#: Sorts a bill with no action last, where a null would break a keyset.
LAST_ACTION = "coalesce(b.last_action_date, '0001-01-01')"


class BadParameter(UsageError):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name}: {problem}")
        self.name, self.problem = name, problem


def checked_text(name: str, text: str | None) -> str:
    """An empty form field means the same as none."""
    text = " ".join((text or "").split())
    if len(text) > _LONGEST_TEXT:
        raise BadParameter(name, f"It is over {_LONGEST_TEXT} characters. Shorten it.")
    if re.search("[\0\ud800-\udfff]", text):
        raise BadParameter(name, "It holds a NUL or a broken character. Remove it.")
    return text


def checked_states(text: str | None, name: str = "state") -> list[str]:
    try:
        return list(parse_jurisdictions(checked_text(name, text)))
    except ValueError as error:
        raise BadParameter(name, str(error)) from None


def checked_choices(name: str, text: str | None, choices: list[str]) -> list[str]:
    chosen = [word.strip().upper().replace(" ", "_") for word in checked_text(name, text).split(",") if word.strip()]
    if unknown := [word for word in chosen if word not in choices]:
        raise BadParameter(name, f"{unknown[0]!r} is unknown. Use {', '.join(choices)}.")
    return chosen


def current_slug(db: Connection, key: str) -> str | None:
    """The visible person whom a slug or a legislator id means, even one that was given up in a merge."""
    number = int(key) if re.fullmatch("[0-9]{1,18}", key) else None
    query = """
        SELECT slug FROM people WHERE NOT hidden AND slug = coalesce(
            (SELECT people_slug FROM people_aliases WHERE alias = %(key)s),
            (SELECT people_slug FROM entities_legislators WHERE id = coalesce(
                (SELECT legislator_id FROM legislator_aliases WHERE alias = %(number)s), %(number)s)),
            %(key)s)"""
    slug: str | None = value(db, query, {"key": key, "number": number})
    return slug


def one_legislator(db: Connection, parameter: str, typed: str, states: list[str]) -> str:
    """The slug of the one person whom a slug, an id or a name means. Of namesakes, none is chosen."""
    if slug := current_slug(db, typed):
        return slug
    query = """
        SELECT DISTINCT slug FROM people p JOIN entities_legislators l ON l.people_slug = p.slug
        WHERE search_words ~ ALL(%s) AND NOT l.hidden AND coalesce(l.jurisdiction = ANY(%s), true) ORDER BY 1"""
    slugs: list[str] = column(db, query, [name_patterns(db, typed, states, whole_words=True), states or None])
    if len(slugs) > 1:
        raise BadParameter(parameter, f"{typed!r} could be {examples(slugs)}. Give the slug of one.")
    if not slugs:
        raise BadParameter(
            parameter, f"No legislator has the name, slug or id {typed!r}. Look it up among the legislators."
        )
    return slugs[0]


@cache
def topics() -> dict[str, list[str]]:
    """The known topics, each with the words that mark it in a title."""
    known: dict[str, list[str]] = yaml.safe_load(files(__package__).joinpath("topics.yaml").read_text("utf-8"))
    return known


@dataclass(frozen=True, kw_only=True)
class BillFilter:
    """Each field as it was typed. `state`, `status` and `veto` may be lists with commas.

    `since` and `until` bound the last action.
    """

    q: str | None = None
    state: str | None = None
    session: str | None = None
    status: str | None = None
    sponsor: str | None = None
    topic: str | None = None
    since: date | None = None
    until: date | None = None
    veto: str | None = None
    veto_overridden: bool | None = None
    law_number: str | None = None
    enacted_since: date | None = None
    enacted_until: date | None = None
    effective_since: date | None = None
    effective_until: date | None = None


@dataclass
class Selection:
    """Conditions on a bill `b` and, if `uses_words`, its row `s` of `bill_search`."""

    states: list[str]
    conditions: list[str] = field(default_factory=list)
    #: The ways in which a bill can match `q`, best first.
    matches: list[str] = field(default_factory=list)
    params: dict[str, Any] = field(default_factory=dict)
    uses_words: bool = False

    def add(self, condition: str, **params: Any) -> None:
        self.conditions.append(condition)
        self.params |= params

    @property
    def join(self) -> str:
        return "JOIN bill_search s ON s.bill_id = b.id" if self.uses_words else ""

    @property
    def where(self) -> str:
        return " AND ".join([*self.conditions, f"({' OR '.join(self.matches) or 'true'})"])


def select(db: Connection, wanted: BillFilter) -> Selection:
    q, topic = checked_text("q", wanted.q), checked_text("topic", wanted.topic)
    chosen = Selection(checked_states(wanted.state), uses_words=bool(q or topic))
    if chosen.states:
        # Only a plain equality lets the index give one state's bills in order.
        test = "= (%(states)s::text[])[1]" if len(chosen.states) == 1 else "= ANY(%(states)s)"
        chosen.add(f"{'s' if chosen.uses_words else 'b'}.jurisdiction {test}", states=chosen.states)
    if session := checked_text("session", wanted.session):
        _by_session(db, chosen, session)
    if statuses := checked_choices("status", wanted.status, STATUSES):
        endings = "".join(f" OR b.{ending.lower()}" for ending in ENDINGS if ending in statuses)
        chosen.add(f"(b.status = ANY(%(statuses)s){endings})", statuses=statuses)
    if sponsor := checked_text("sponsor", wanted.sponsor):
        _by_sponsor(db, chosen, sponsor)
    if wanted.since and wanted.until and wanted.since > wanted.until:
        raise BadParameter("since", f"{wanted.since} is after the last day, {wanted.until}. Swap them.")
    if wanted.since:
        chosen.add(f"{LAST_ACTION} >= %(since)s", since=wanted.since)
    if wanted.until:
        chosen.add(f"{LAST_ACTION} <= %(until)s AND b.last_action_date IS NOT NULL", until=wanted.until)
    _by_outcome(chosen, wanted)
    if topic:
        related = " or ".join(f'"{words}"' for words in topics().get(topic.lower(), ()))
        in_title = " OR s.title_words @@ search_query(%(related)s)" if related else ""
        chosen.add(f"(s.words @@ search_query(%(topic)s){in_title})", topic=topic, related=related)
    if q:
        _by_words(chosen, q)
    return chosen


def _by_outcome(chosen: Selection, wanted: BillFilter) -> None:
    if vetoes := checked_choices("veto", wanted.veto, [kind.upper() for kind in VETOES]):
        chosen.add("b.veto = ANY(%(vetoes)s)", vetoes=[kind.lower() for kind in vetoes])
    if wanted.veto_overridden is not None:
        # A bill that was never vetoed has no veto that stands.
        chosen.add("b.veto IS NOT NULL AND b.veto_overridden = %(overridden)s", overridden=wanted.veto_overridden)
    if words := re.findall(r"[^\W_]+(?:-[^\W_]+)*", checked_text("law_number", wanted.law_number)):
        # Each word must be one of the citation's, so `117-108` finds `Public Law 117-108`, and `17-1` does not.
        for place, word in enumerate(words):
            chosen.add(f"b.law_number ~* %(law_{place})s", **{f"law_{place}": rf"(^|[^\w-]){word}($|[^\w-])"})
    elif wanted.law_number and wanted.law_number.strip():
        raise BadParameter("law_number", "It holds no number. Write it as 117-108 or Chapter 99.")
    for event, since, until in (
        ("enacted", wanted.enacted_since, wanted.enacted_until),
        ("effective", wanted.effective_since, wanted.effective_until),
    ):
        if since and until and since > until:
            raise BadParameter(f"{event}_since", f"{since} is after the last day, {until}. Swap them.")
        if since or until:
            days = {f"{event}_since": since or date.min, f"{event}_until": until or date.max}
            chosen.add(f"b.{event}_date BETWEEN %({event}_since)s AND %({event}_until)s", **days)


def _by_session(db: Connection, chosen: Selection, session: str) -> None:
    """Sessions have names such as `2025RS` and `892`, so a guess must not pass for a session without bills."""
    query = "SELECT DISTINCT name FROM sessions WHERE %(states)s::text[] IS NULL OR jurisdiction = ANY(%(states)s)"
    known = column(db, query, {"states": chosen.states or None})
    names = [name for name in known if " ".join(name.lower().split()) == session.lower()]
    if not names:
        some = f"Those held include {', '.join(sorted(known)[-10:])}" if known else "No session is held there"
        raise BadParameter("session", f"None is named {session!r}. {some}.")
    chosen.add("b.session = ANY(%(sessions)s)", sessions=names)


def _by_sponsor(db: Connection, chosen: Selection, sponsor: str) -> None:
    slug = one_legislator(db, "sponsor", sponsor, chosen.states)
    chosen.add(
        "b.id IN (SELECT bill_id FROM bill_sponsorships "
        "WHERE legislator_id = ANY(%(seats)s) AND withdrawn_date IS NULL)",
        seats=value(db, "SELECT array_agg(id) FROM entities_legislators WHERE people_slug = %s", [slug]),
    )


def _by_words(chosen: Selection, q: str) -> None:
    chosen.params["q"] = q
    if _BILL_NUMBER.fullmatch(q):
        chosen.matches.append("s.identifier = ANY(%(numbers)s)")
        chosen.params["numbers"] = _spellings(q.replace("-", " "), chosen.states)
    # A word that is ruled out must be absent from the summary too, though the title alone would match.
    chosen.matches.append("(s.title_words @@ search_query(%(q)s) AND s.words @@ search_query(%(q)s) IS TRUE)")
    chosen.matches.append("s.words @@ search_query(%(q)s)")
    chosen.matches.append("s.text_words @@ search_query(%(q)s)")


def _spellings(number: str, states: list[str]) -> list[str]:
    try:
        return sorted({normalise_identifier(state, number) for state in states or JURISDICTIONS})
    except BadInput:
        return []
