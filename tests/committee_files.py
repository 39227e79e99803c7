"""Constructed committees, calendars and schedules."""

import json

import yaml

from tests.fakes.legiscan import Session
from tests.fakes.openstates import jurisdiction_id, write_files
from tests.people_files import ocd, person, yaml_files


def committee(number, name, chamber="lower", members=(1, 2), state="al", **fields):
    """Its first member is its chair."""
    roles = ["chair", *["member"] * len(members)]
    return {
        "id": f"ocd-organization/c{number}",
        "jurisdiction": jurisdiction_id(state),
        "classification": "committee",
        "name": name,
        "chamber": chamber,
        "members": [
            {"name": f"Sample Member{member}", "role": role, "person_id": ocd(member)}
            for member, role in zip(members, roles, strict=False)
        ],
    } | fields


def committee_files(*committees):
    return {f"data/al/committees/{each['id'][17:]}.yml": yaml.safe_dump(each).encode() for each in committees}


def write_committees(folder, *committees):
    return write_files(
        folder, yaml_files([person(1, "Ada Quill"), person(2, "Ben Peña")]) | committee_files(*committees)
    )


def entry(day="2026-08-06", time="09:30", location="Room 1", description="House Judiciary Hearing"):
    """One of a LegiScan bill's calendar."""
    return {
        "type_id": 1,
        "type": "Hearing",
        "date": day,
        "time": time,
        "location": location,
        "description": description,
    }


def write_calendars(folder, **calendars):
    """By each bill's number."""
    session = Session()
    for number, entries in calendars.items():
        session.add(number, title=f"An act on {number}; and, more", fields={"calendar": entries})
    return write_files(folder, session.json_files())


def senate_row(id_, day="2026-08-06", time="10:00:00", matter="Hearings to examine tariffs.", bills=(), **more):
    fields = {
        "identifier": id_,
        "last_update_iso_8601": "2026-08-03T15:34:42.000000Z-04:00",
        "cmte_code": "SSFI00",
        "committee": "Finance",
        "type": "Hearing",
        "date_iso_8601": day,
        "time_iso_8601": time,
        "room": "SD-215",
        "matter": matter,
    } | more
    papers = "".join(
        f'<AssociatedDocument congress="119" document_prefix="{prefix}" document_num="{number}"/>'
        for prefix, number in bills
    )
    return "".join(f"<{name}>{value}</{name}>" for name, value in fields.items()) + f"<Documents>{papers}</Documents>"


def senate_feed(*rows):
    idle = "<date_iso_8601>2026-08-05</date_iso_8601><matter>No committee hearings scheduled</matter>"
    meetings = "".join(f"<meeting>{row}</meeting>" for row in (idle, *rows))
    return f'<?xml version="1.0"?><css_meetings_scheduled>{meetings}</css_meetings_scheduled>'.encode()


def event(id_, at="2026-08-06T14:00:00Z", status="Scheduled", code="ssfi00", updated="2026-08-04T00:00:00Z", bills=()):
    """Congress.gov's record of a meeting."""
    chamber = "Senate" if code.startswith("s") else "House"
    return {
        "eventId": str(id_),
        "congress": 119,
        "chamber": chamber,
        "date": at,
        "updateDate": updated,
        "type": "Hearing",
        "title": "On tariffs",
        "meetingStatus": status,
        "committees": [{"name": f"{chamber} Finance", "systemCode": code}],
        "location": {"building": "Dirksen", "room": "215"},
        "relatedItems": {"bills": [{"congress": 119, "type": "HR", "number": str(number)} for number in bills]},
    }


def event_reply(*arguments, **fields):
    return json.dumps({"committeeMeeting": event(*arguments, **fields)}).encode()
