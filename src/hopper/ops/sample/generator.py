"""Writes an invented sample in the vendors' bulk formats, one bill at a time, so that any size fits in memory."""

import json
import uuid
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

import yaml

from hopper.core import clock, progress
from hopper.core.jurisdictions import JURISDICTIONS, congress_of, first_year_of
from hopper.legislatures import legislature
from hopper.ops.sample.committees import state_committee, write_senate_committee
from hopper.ops.sample.invention import (
    HOUSES,
    Person,
    Proposal,
    Step,
    invent_bill,
    invent_people,
    invent_roll,
    teapot_bill,
)
from hopper.ops.sample.money import candidate_id, write_money
from hopper.records import ActionType, Chamber
from hopper.records.seats import districts_of
from hopper.records.sessions import known_sessions

STATES = ("co", "oh")
_FEDERAL_SHARE = 0.6
_BILLS_PER_ZIP = 10_000
_CHAMBERS: tuple[Chamber, ...] = ("lower", "upper")
_SENATE_STATES = ("CA", "CO", "NY", "OH", "TX")
_ACTION_CODES = {
    ActionType.INTRODUCED: ("1000", "10000"),
    ActionType.REPORTED: ("5000", "14000"),
    ActionType.PASSED: ("8000", "17000"),
    ActionType.SENT_TO_EXECUTIVE: ("28000", "28000"),
    ActionType.ENACTED: ("36000", "36000"),
}
_LABELS = {
    ActionType.INTRODUCED: "introduction",
    ActionType.REFERRED: "referral-committee",
    ActionType.REPORTED: "committee-passage",
    ActionType.PASSED: "passage",
    ActionType.SENT_TO_EXECUTIVE: "executive-receipt",
    ActionType.ENACTED: "became-law",
}


def write_sample(folder: Path, bills: int, seed: int = 1) -> list[Path]:
    """Returns the files, members first. The same arguments on the same day give the same bytes."""
    random = Random(seed)
    per_state = int(bills * (1 - _FEDERAL_SHARE)) // len(STATES)
    paths = list(_congress(folder, random, bills - per_state * len(STATES), seed))
    for state in STATES:
        paths += _state(folder, random, state, per_state)
    return paths


def write_update(path: Path) -> None:
    """A later file from Ohio, in which its first bill passes the House today."""
    session, start, people = _sitting("oh")
    bill = teapot_bill(people, start, passed_on=clock.today_in(ZoneInfo(legislature("oh").time_zone)))
    path.write_text(json.dumps([_exported_bill("oh", session, bill, people)], indent=2))


def _bills(random: Random, count: int, chamber: Chamber, people: list[Person], start: date) -> Iterator[Proposal]:
    share = count * 2 // 3 if chamber == "lower" else count - count * 2 // 3
    for number in range(1, share + 1):
        progress.report("inventing bills", number, share)
        yield invent_bill(random, number, chamber, people, start)


def _member(name: str) -> zipfile.ZipInfo:
    """With a fixed time, so that the bytes depend on the seed alone."""
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED
    return info


def _congress(folder: Path, random: Random, count: int, seed: int) -> Iterator[Path]:
    today = clock.today()
    congress = congress_of(today.year) - (today < date(first_year_of(congress_of(today.year)), 6, 1))
    start = date(first_year_of(congress), 1, 3)
    people = invent_people(1, lower=40, upper=10)
    roster = folder / "legislators-current.json"
    roster.write_text(json.dumps([_roster_entry(person, start) for person in people], indent=2))
    yield roster
    yield from write_senate_committee(folder, congress, [_bioguide(each) for each in people if each.chamber == "upper"])
    for chamber, type_ in zip(_CHAMBERS, ("hr", "s"), strict=True):
        proposals = _bills(random, count, chamber, people, start)
        while batch := list(islice(proposals, _BILLS_PER_ZIP)):
            path = folder / f"BILLSTATUS-{congress}-{type_}-from-{batch[0].number}.zip"
            with zipfile.ZipFile(path, "w") as bundle:
                for bill in batch:
                    name = f"BILLSTATUS-{congress}{type_}{bill.number}.xml"
                    bundle.writestr(_member(name), _billstatus(congress, type_, bill))
            yield path
    yield from write_money(folder, Random(seed), people, _SENATE_STATES, start)


def _bioguide(person: Person) -> str:
    return f"X9{person.number:05d}"


def _roster_entry(person: Person, start: date) -> dict[str, Any]:
    seat: dict[str, Any] = {"type": "rep", "state": "CA", "district": person.district}
    if person.chamber == "upper":
        seat = {"type": "sen", "state": _SENATE_STATES[person.district % len(_SENATE_STATES)]}
    dates = {"start": start.isoformat(), "end": start.replace(year=start.year + 4).isoformat()}
    return {
        "id": {"bioguide": _bioguide(person), "fec": [candidate_id(person)]},
        "name": {"first": person.given_name, "last": person.family_name},
        "terms": [seat | dates | {"party": person.party}],
    }


def _billstatus(congress: int, type_: str, bill: Proposal) -> str:
    lead, *others = (
        f"<item><bioguideId>{_bioguide(person)}</bioguideId><fullName>{person.name}</fullName></item>"
        for person in bill.sponsors
    )
    actions = "".join(
        f"<item><actionDate>{step.day}</actionDate><text>{step.text}</text>"
        f"<actionCode>{_ACTION_CODES.get(step.type, ('', ''))[_CHAMBERS.index(step.chamber)]}</actionCode></item>"
        for step in reversed(bill.steps)
    )
    introduced = bill.steps[0].day
    summary = f"<summary><actionDate>{introduced}</actionDate><text><![CDATA[<p>{bill.summary}</p>]]></text></summary>"
    return f"""<?xml version="1.0" encoding="utf-8"?>
<billStatus><version>3.0.0</version><bill>
<number>{bill.number}</number><type>{type_.upper()}</type><congress>{congress}</congress>
<updateDate>{bill.steps[-1].day}T12:00:00Z</updateDate><introducedDate>{introduced}</introducedDate>
<title>{bill.title}</title><policyArea><name>{bill.subject}</name></policyArea>
<sponsors>{lead}</sponsors><cosponsors>{"".join(others)}</cosponsors>
<actions>{actions}</actions><summaries>{summary if bill.summary else ""}</summaries>
</bill></billStatus>"""


def _sitting(state: str) -> tuple[str, date, list[Person]]:
    """The latest session that is old enough for a bill to have become law, its first day, and its members.

    Every seat is filled, since a roll with under half of a chamber on it is taken for a committee's.
    """
    regular = (session for session in known_sessions(state).values() if not session.special)
    *_, session = (session for session in regular if date(session.start_year, 6, 1) < clock.today())
    seats = (len(districts_of(state, chamber)) for chamber in _CHAMBERS)
    return session.name, date(session.start_year, 1, 15), invent_people(1000 * (STATES.index(state) + 1), *seats)


def _state(folder: Path, random: Random, state: str, count: int) -> list[Path]:
    session, start, people = _sitting(state)
    people_path, bills_path = folder / f"people-{state}.zip", folder / f"{state.upper()}_{session}_json.zip"
    with zipfile.ZipFile(people_path, "w") as bundle:
        for person in people:
            name = f"data/{state}/legislature/{person.number}.yml"
            bundle.writestr(_member(name), yaml.safe_dump(_person_file(state, person, start), sort_keys=False))
        for chamber in _CHAMBERS:
            members = {_ocd_id("person", each.number): each.name for each in people if each.chamber == chamber}
            committee = state_committee(_ocd_id("organization", state, chamber), state, chamber, members)
            bundle.writestr(
                _member(f"data/{state}/committees/{chamber}.yml"), yaml.safe_dump(committee, sort_keys=False)
            )
    with zipfile.ZipFile(bills_path, "w") as bundle:
        readme = f"State: {state.upper()}\nSession: {session}\nGenerated At: {start.year}-06-01 00:00:00\n"
        bundle.writestr(_member("README"), f"Open States Data Export\n\n{readme}JSON Format Version: 1.0\n")
        name = f"{state.upper()}/{session}/{state.upper()}_{session}_bills.json"
        with bundle.open(_member(name), "w", force_zip64=True) as stream:
            separator = b"["
            for chamber in _CHAMBERS:
                for bill in _bills(random, count, chamber, people, start):
                    stream.write(separator + json.dumps(_exported_bill(state, session, bill, people)).encode())
                    separator = b","
            stream.write(b"]")
    return [people_path, bills_path]


def _ocd_id(kind: str, *parts: object) -> str:
    return f"ocd-{kind}/{uuid.uuid5(uuid.NAMESPACE_OID, f'fictional {parts}')}"


def _person_file(state: str, person: Person, start: date) -> dict[str, Any]:
    role = {
        "type": person.chamber,
        "jurisdiction": f"ocd-jurisdiction/country:us/state:{state}/government",
        "district": str(person.district),
        "start_date": start.replace(day=1),
    }
    return {
        "id": _ocd_id("person", person.number),
        "name": person.name,
        "given_name": person.given_name,
        "family_name": person.family_name,
        "party": [{"name": person.party}],
        "roles": [role],
    }


def _exported_bill(state: str, session: str, bill: Proposal, people: list[Person]) -> dict[str, Any]:
    identifier = f"{'HB' if bill.chamber == 'lower' else 'SB'} {bill.number}"
    return {
        "id": _ocd_id("bill", state, session, identifier),
        "legislative_session": session,
        "jurisdiction_name": JURISDICTIONS[state],
        "identifier": identifier,
        "title": bill.title,
        "chamber": bill.chamber,
        "classification": ["bill"],
        "subject": [bill.subject],
        "abstracts": [{"abstract": bill.summary, "note": ""}] if bill.summary else [],
        "actions": [
            {
                "organization__name": HOUSES[step.chamber],
                "description": step.text,
                "date": step.day.isoformat(),
                "classification": [_LABELS[step.type]],
                "order": order,
            }
            for order, step in enumerate(bill.steps)
        ],
        "sponsors": [
            {"name": person.name, "primary": not index, "classification": "cosponsor" if index else "primary"}
            for index, person in enumerate(bill.sponsors)
        ],
        "votes": [_exported_vote(bill, step, people) for step in bill.steps if step.type is ActionType.PASSED],
    }


def _exported_vote(bill: Proposal, step: Step, people: list[Person]) -> dict[str, Any]:
    roll = invent_roll(bill, step.chamber, people)
    return {
        "motion_text": "Third reading",
        "start_date": step.day.isoformat(),
        "result": "pass",
        "organization__classification": step.chamber,
        "counts": [{"option": option, "value": count} for option, count in Counter(roll.values()).items()],
        "votes": [{"voter_name": person.name, "option": option} for person, option in roll.items()],
    }
