"""The one parser of bills. The CSV's tables are joined under the JSON's field names."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from hopper.core.jurisdictions import FEDERAL
from hopper.records import Action, Bill, BillKey, Measure, Relation, Role, Sponsor, Status
from hopper.records.identifiers import origin_of
from hopper.records.sessions import known_sessions
from hopper.sourcekit.documents import official_page
from hopper.sourcekit.formats import Json, Raw, Shape
from hopper.sources.legiscan.committees import calendar, holder, referrals, undated_entries
from hopper.sources.legiscan.dating import Dated
from hopper.sources.legiscan.documents import documents
from hopper.sources.legiscan.fields import BILL_ID, chamber_of, day_of, plain, unknown_chambers
from hopper.sources.legiscan.naming import bill_key, describe_session, key_in, measure_of
from hopper.sources.legiscan.people import is_committee, party_of, person_key, seat_chamber
from hopper.sources.legiscan.titles import Titles, told_apart, undoubled

_STATUSES = {2: Status.PASSED, 3: Status.PASSED_BOTH, 4: Status.ENACTED, 5: Status.VETOED, 6: Status.FAILED}
#: By `sponsor_type_id`. A joint sponsor is California's principal coauthor; 0 says nothing.
_ROLES: dict[int, Role] = {1: "primary", 2: "cosponsor", 3: "cosponsor"}
_RELATIONS: dict[int, Literal["companion", "replaced-by", "replaces"]] = {
    1: "companion",
    3: "replaced-by",
    4: "replaces",
    5: "companion",
}
_CARRY_OVER = 9


def raw_bill(shape: Shape, bill: Json, dated: Dated) -> Raw:
    key = bill_key(bill)
    year = describe_session(key.jurisdiction, key.session).start_year
    is_over = str((bill.get("session") or {}).get("sine_die")) == "1"
    return Raw(
        shape=shape.name,
        payload=bill,
        **key._asdict(),
        session_year=year,
        is_after_adjournment=is_over,
        **dated._asdict(),
    )


def _parse(bill: Json, has_roles: bool) -> Bill:
    key = bill_key(bill)
    state, measure = key.jurisdiction, measure_of(bill, key)
    title, description = plain(bill["title"]), plain(bill.get("description"))
    actions = tuple(_action(row, state) for row in bill.get("history") or ())
    referred_to = referrals(bill, state)
    # A bill with no short title has its official one, which is a sentence, in both fields.
    has_short_titles = state == FEDERAL and title != description and not title.endswith(".")
    titles = told_apart(title) if has_short_titles else Titles(undoubled(title))
    return Bill(
        title=titles.own,
        titles=titles.listed,
        source_key=str(int(bill[BILL_ID])),
        measure=measure,
        chamber=chamber_of(bill.get("body"), state) or origin_of(state, key.identifier.partition(" ")[0]),
        url=bill.get("url"),
        official_url=official_page([bill.get("state_link")], key.identifier),
        last_action_date=day_of(bill.get("last_action_date")),
        summary=description if description not in (title, "") else None,
        subjects=tuple(sorted({plain(row["subject_name"]) for row in bill.get("subjects") or ()} - {""})),
        actions=actions,
        stated_status=_status(int(bill.get("status") or 0), measure),
        sponsors=_sponsors(bill.get("sponsors") or [], state),
        roles_are_presumed=not has_roles,
        relations=tuple(sorted({found for row in bill.get("sasts") or () if (found := _relation(row, bill, key))})),
        documents=tuple(documents(bill)),
        committees=referred_to,
        held_by=None if any(referral.pending for referral in referred_to) else holder(bill, state),
        calendar=tuple(calendar(bill, state, referred_to)),
    )


def _action(row: Json, state: str) -> Action:
    return Action(day_of(row.get("date")), plain(row["action"]), chamber_of(row.get("chamber"), state))


def _status(code: int, measure: Measure) -> Status | None:
    status = _STATUSES.get(code)
    if status is Status.ENACTED and measure != "bill":
        # "Passed" is the last code for every measure. Only its actions tell that a resolution became law.
        return Status.ADOPTED
    return status


def _sponsors(rows: list[Json], state: str) -> tuple[Sponsor, ...]:
    rows = sorted(rows, key=lambda row: (int(row.get("sponsor_order") or 0), int(row["people_id"])))
    roles = [_ROLES.get(int(row.get("sponsor_type_id") or 0)) for row in rows]
    if not any(roles):
        roles = ["cosponsor" if place else "primary" for place in range(len(rows))]
    sponsors = (
        Sponsor(
            name=plain(row.get("name")) or person_key(row),
            role=role,
            key=person_key(row),
            chamber=seat_chamber(row, state),
            is_person=not is_committee(row),
            party=party_of(row),
        )
        for row, role in zip(rows, roles, strict=True)
    )
    return tuple(dict.fromkeys(sponsors))


def _relation(row: Json, bill: Json, key: BillKey) -> Relation | None:
    kind, state, number = int(row["type_id"]), key.jurisdiction, row["sast_bill_number"]
    if not number:
        return None
    if kind != _CARRY_OVER:
        return Relation(_RELATIONS.get(kind, "related"), *key_in(state, key.session, number)[1:])
    # The vendor names no session, and links both ways. Its ids rise with time.
    year = describe_session(state, key.session).start_year
    before = [s for s in known_sessions(state).values() if not s.special and s.start_year < year]
    if not before or int(row["sast_bill_id"]) > int(bill[BILL_ID]):
        return None
    return Relation("prior-session", *key_in(state, str(before[-1].start_year), number)[1:])


def _unknown_codes(bill: Json) -> Iterator[str]:
    yield from unknown_chambers(bill.get("history") or ())
    yield from undated_entries(bill)


_shape = partial(Shape, record_type=Bill, ordered=frozenset({"history", "calendar"}), unknown_codes=_unknown_codes)
# The session's flags, repeated in every bill, flip when it opens and closes.
BILL = _shape("bill", parse=partial(_parse, has_roles=True), volatile=frozenset({"prefile", "sine_die", "prior"}))
CSV_BILL = _shape("csv", parse=partial(_parse, has_roles=False))
#: A bills table without its history or sponsors is staged apart, so that it never replaces a whole dataset's.
BARE_CSV_BILL = _shape("csv-partial", parse=partial(_parse, has_roles=False))
