"""The one parser of bills. Each route's module only says where its own shape keeps a field."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple, get_args
from urllib.parse import quote

from hopper.core import clock
from hopper.core.errors import BadInput
from hopper.files.blanks import is_blank
from hopper.legislatures import legislature
from hopper.records import Action, Bill, BillKey, Chamber, Measure, Relation, Role, Sponsor
from hopper.records.identifiers import measure_of, normalise_identifier
from hopper.records.sessions import describe_session, known_sessions, session_title
from hopper.records.timeline.stated import sole_date
from hopper.sourcekit.documents import official_page
from hopper.sourcekit.formats import MALFORMED, Broken, Json, Piece, Raw, describe
from hopper.sources.openstates import arizona
from hopper.sources.openstates.documents import documents, titles
from hopper.sources.openstates.fields import chamber_of, day_of, listed, one_spaced, person_key
from hopper.sources.openstates.labels import types_of

_MEASURES: dict[str, Measure] = {
    "joint resolution": "joint resolution",
    "constitutional amendment": "joint resolution",
    "concurrent resolution": "concurrent resolution",
    "concurrent memorial": "concurrent resolution",
    "joint memorial": "concurrent resolution",
    "bill": "bill",
    "resolution": "resolution",
    "memorial": "resolution",
    "commemoration": "resolution",
    "proclamation": "resolution",
}
#: Some scrapers call every resolution just that, or a bill. Its number or its title then tells what it is.
_KIND_IN_TITLE = re.compile(r"(?:\w+ )?((?:joint|concurrent) resolution)\b", re.IGNORECASE)
_ROLES = get_args(Role)
_RELATIONS = get_args(Relation.__annotations__["relation"])
_JOINS_ANOTHER = re.compile(r"\bco-?(sponsor|author|patron|introducer)", re.IGNORECASE)
#: Puerto Rico's scraper takes a sponsor's name from the title of the member's page.
_SITE_NAME = " - Sistema Único de Trámite Legislativo"
#: Wyoming's scraper gives the name of the summary's file.
_NO_SUMMARY = re.compile(r"(?:\S+\.pdf)?")
#: Bills are filed up to about this long before their session's first year.
_PREFILING = timedelta(days=61)


class Naming(NamedTuple):
    """A bill as the vendor names it."""

    state: str
    session: str
    printed: str

    @property
    def key(self) -> BillKey:
        if not self.session.strip():
            raise BadInput("its session is blank")
        return BillKey(self.state, self.session, normalise_identifier(self.state, self.printed))

    @property
    def page(self) -> str:
        number = vendor_identifier(self.printed).replace(" ", "")
        return f"https://openstates.org/{self.state}/bills/{quote(self.session)}/{quote(number)}/"


def vendor_identifier(printed: str) -> str:
    """The vendor normalises a number as Hopper does, but keeps each state's own prefix."""
    return normalise_identifier("", printed)


def raw_bill(shape: str, payload: Json, key: BillKey, stamp: datetime | None) -> Raw:
    known = known_sessions(key.jurisdiction).get(key.session)
    days = [] if known and stamp else [day for row in listed(payload, "actions") if (day := day_of(row.get("date")))]
    first = min(days, default=None) or day_of(payload.get("first_action_date"))
    year = (first + _PREFILING).year if first else (stamp or clock.now()).year
    latest_past = max((day for day in days if day <= clock.today()), default=None)
    return Raw(
        shape=shape,
        payload=payload,
        **key._asdict(),
        session_year=describe_session(key.jurisdiction, key.session, year).start_year,
        stamp=stamp,
        inner_date=clock.midnight(latest_past) if latest_past else None,
    )


def with_votes_and_texts(
    bills: Iterable[Json], name: Callable[[Json], Piece], votes_and_texts: Callable[[Json, Raw], Iterable[Piece]]
) -> Iterator[Piece]:
    """Each bill, then the roll calls and text that came inside it. A malformed bill spoils no other."""
    for bill in bills:
        try:
            named = name(bill)
            pieces = [named, *(votes_and_texts(bill, named) if isinstance(named, Raw) else ())]
        except MALFORMED as error:
            pieces = [Broken(describe(error), bill, "bill")]
        yield from pieces


def build_bill(
    fields: Json,
    naming: Naming,
    *,
    chamber: str | None,
    actions: Iterable[tuple[Json, str | None]],
    sponsors: Iterable[Sponsor],
    order_is_presumed: bool = False,
) -> Bill:
    """`actions` come in the vendor's order, which is not always that of time, each with its organisation's class."""
    if naming.state == "az":
        actions = arizona.relabelled(actions)
    history, identifier = tuple([_action_from(row, naming.state, by) for row, by in actions]), naming.key.identifier
    if order_is_presumed:
        sponsors = sorted(sponsors, key=_place)
    prefix = identifier.partition(" ")[0]
    abstracts = {(row.get("abstract") or "").replace("\r\n", "\n").strip() for row in listed(fields, "abstracts")}
    return Bill(
        title=_title(fields, naming.state, abstracts),
        source_key=fields.get("id"),
        measure=_measure(fields, naming.state, prefix),
        # Puerto Rico's scraper gives the House's measures to the Senate.
        chamber=legislature(naming.state).bills.origins.get(prefix) or chamber_of(chamber),
        url=naming.page,
        official_url=official_page((source.get("url") for source in listed(fields, "sources")), identifier),
        introduced_date=None if history else day_of(fields.get("first_action_date"), naming.state),
        last_action_date=None if history else day_of(fields.get("latest_action_date"), naming.state),
        summary="\n\n".join(sorted(text for text in abstracts if not _NO_SUMMARY.fullmatch(text))) or None,
        subjects=tuple(sorted({one_spaced(subject) for subject in listed(fields, "subject")} - {""})),
        actions=history,
        law_citation=_law_citation(fields),
        effective_date=_effective_date(fields),
        # One letter is an initial that was cut from its name at the comma, as from West Virginia's `Ward, B`.
        sponsors=tuple({sponsor: None for sponsor in sponsors if len(sponsor.name) > 1 or sponsor.key}),
        order_is_presumed=order_is_presumed,
        relations=tuple(
            sorted({_relation(row, naming) for row in listed(fields, "related_bills") if row.get("identifier")})
        ),
        titles=tuple(titles(fields, naming.state, identifier)),
        documents=tuple(documents(fields, identifier)),
    )


def _title(fields: Json, state: str, abstracts: set[str]) -> str:
    """Missouri's scraper may title a Senate bill with its whole summary, which runs to pages."""
    title = one_spaced(fields["title"])
    if state == "mo" and title in map(one_spaced, abstracts):
        others = (one_spaced(row.get("title")) for row in listed(fields, "other_titles") if not row.get("note"))
        return next(others, "") or title
    return title


def _measure(fields: Json, state: str, prefix: str) -> Measure:
    classes = listed(fields, "classification")
    measure: Measure = next((measure for name, measure in _MEASURES.items() if name in classes), "bill")
    numbered = measure_of(state, prefix)
    if measure == "bill" or prefix in legislature(state).bills.kinds:
        return numbered
    if measure != "resolution":
        return measure
    if numbered in ("joint resolution", "concurrent resolution"):
        return numbered
    titled = _KIND_IN_TITLE.match(one_spaced(fields["title"]))
    return _MEASURES[titled[1].lower()] if titled else measure


def _law_citation(fields: Json) -> str | None:
    chapters = sorted(
        row.get("citation") or "" for row in listed(fields, "citations") if row.get("citation_type") == "chapter"
    )
    return " ".join(chapters) or None


def _effective_date(fields: Json) -> date | None:
    """Some scrapers keep the legislature's own field, which may list several days."""
    extras = fields.get("extras")
    written = extras.get("date_effective") if isinstance(extras, dict) else None
    return sole_date(written) if isinstance(written, str) else None


def numbered_actions(fields: Json) -> list[Json]:
    """The actions of a route that numbers them, and lists them in any order."""
    actions = listed(fields, "actions")
    if len({row.get("order") is None for row in actions}) > 1:
        raise BadInput("one of its actions has no `order`, so its place among the others is not known")
    return sorted(
        actions, key=lambda row: (int(row.get("order") or 0), row.get("date") or "", row.get("description") or "")
    )


def _action_from(row: Json, state: str, organization_class: str | None) -> Action:
    labels = listed(row, "classification")
    action = _action(day_of(row.get("date"), state), row.get("description"), organization_class, *labels)
    if "referral-committee" in labels and (entities := listed(row, "related_entities")):
        # Ohio's lines say only "Referred to committee".
        names = sorted(one_spaced(each.get("name")) for each in entities if each.get("entity_type") == "organization")
        return Action(action.date, action.description, action.chamber, action.types, ";".join(names) or None)
    return action


# A chamber does the same to many bills in a day, and a few hundred people sponsor them all.
@lru_cache(maxsize=16_384)
def _action(day: date | None, description: str | None, organization_class: str | None, *labels: str) -> Action:
    return Action(day, one_spaced(description), chamber_of(organization_class), types_of(labels))


def sponsor_from(row: Json, person_id: str | None = None, chamber: Chamber | None = None) -> Sponsor:
    is_person = row.get("entity_type") != "organization"
    wording, flag = row.get("classification"), row.get("primary")
    is_primary = wording == "primary" if is_blank(flag) else bool(flag)
    return _sponsor(row.get("name"), wording, is_primary, person_id, chamber, is_person)


@lru_cache(maxsize=4096)
def _sponsor(
    name: str | None,
    wording: str | None,
    primary: bool,
    person_id: str | None,
    chamber: Chamber | None,
    is_person: bool,
) -> Sponsor:
    name = one_spaced(name).removesuffix(_SITE_NAME)
    return Sponsor(name, _role(wording or "", primary), person_key(person_id), chamber, is_person)


def _role(wording: str, primary: bool) -> Role:
    # The wording wins: DC flags its cosponsors as primary too.
    if "multi" in wording.lower():
        return "multisponsor"
    return "primary" if primary and not _JOINS_ANOTHER.search(wording) else "cosponsor"


def _place(sponsor: Sponsor) -> tuple[int, str, str]:
    """The vendor's database keeps no order. Its rows mostly come in the state's, which alone tells who leads, so the
    primary sponsors stay as they come. The others are sorted, so that their moving about is no change.
    """
    return (0, "", "") if sponsor.role == "primary" else (_ROLES.index(sponsor.role), sponsor.name, sponsor.key or "")


def with_sponsorships_settled(fields: Json) -> Json:
    def place(row: Json) -> tuple[int, str, str]:
        return _place(sponsor_from(row, row.get("person_id") or (row.get("person") or {}).get("id")))

    rows = listed(fields, "sponsorships")
    return fields | {"sponsorships": sorted(rows, key=place)} if len(rows) > 1 else fields


def _relation(row: Json, naming: Naming) -> Relation:
    kind = row.get("relation_type") and row["relation_type"].lower()
    return Relation(
        kind if kind and kind in _RELATIONS else "related",
        _session_named(naming.state, row.get("legislative_session") or naming.session),
        normalise_identifier(naming.state, row["identifier"]),
    )


@lru_cache(maxsize=256)
def _session_named(state: str, written: str) -> str:
    """Maryland's scraper names an earlier session by its title."""
    known = known_sessions(state)
    titled = () if written in known else (name for name in known if session_title(state, name) == written)
    return next(iter(titled), written)
