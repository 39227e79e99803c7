"""Alabama's real 2026 session and members, as Open States saw them, served again by the fake of ALISON."""

import json
import re
import tarfile

import pytest
import yaml

from tests.builders import write
from tests.fakes.alison import FakeAlison, member, row

pytestmark = pytest.mark.corpus


def files_of(archive, fragment):
    with tarfile.open(archive) as opened:
        return {i.name: opened.extractfile(i).read() for i in opened if i.isfile() and fragment in i.name}


def filled(people, bills):
    fake = FakeAlison()
    for number, person in enumerate(people, 1):
        seat = next(role for role in person["roles"] if not role.get("end_date"))
        names = {"firstName": person["given_name"], "lastName": person["family_name"]}
        body = "House" if seat["type"] == "lower" else "Senate"
        fake.members.append(member(number, person["name"], body, seat["district"], **names))
    for bill in bills:
        history = [
            row(
                action["date"][:10],
                action["description"],
                "House" if "lower" in action["organization_id"] else "Senate",
            )
            for action in bill["actions"]
            if action["description"] != "Filed"
        ]
        surname, body = bill["sponsorships"][0]["name"], "House" if bill["identifier"][0] == "H" else "Senate"
        family, initial = re.fullmatch(r"(.+?)(?: \((\w+)\))?", surname).groups("")
        fitting = [
            found["id"]
            for found in fake.members
            if (found["lastName"], found["body"]) == (family, body) and found["firstName"].startswith(initial)
        ]
        known = {"sponsor": surname, "sponsorId": fitting[0] if len(fitting) == 1 else None}
        fake.add(bill["identifier"], None, history, id=bill["extras"]["AL_BILL_ID"], shortTitle=bill["title"], **known)
    return fake


def test_the_session_is_taken_over_with_nobody_twice_and_the_same_outcomes(hopper, corpus, tmp_path):
    session = corpus / "openstates/scrape/al-2026rs.tar.gz"
    roster = files_of(corpus / "openstates/people-current.tar.gz", "/al/legislature/")
    hopper.load(write(tmp_path / "people", roster), session)
    outcomes = "SELECT id, identifier, status, last_action_date FROM entities_bills ORDER BY id"
    linked = "bill_sponsorships WHERE legislator_id IS NOT NULL"
    before, linked_before = hopper.rows(outcomes), hopper.count(linked)

    people = (yaml.load(body, yaml.CSafeLoader) for body in roster.values())
    with filled(people, map(json.loads, files_of(session, "/bill_").values())) as vendor:
        vendor.serve(hopper)
        hopper("ingest", "alison")
    hopper("promote", "--skip-refresh")

    assert hopper.rows("SELECT source, count(*) FROM entities_bills GROUP BY 1") == [("alison", 1507)]
    assert hopper.count("people") == hopper.count("people WHERE external_ids ?& '{alison_member,openstates}'") == 140
    assert hopper.count("entities_legislators WHERE active") == 140
    assert hopper.count(linked) >= linked_before
    assert hopper.rows(outcomes) == before
    # Open States labels a lost vote on budget isolation a failure, though the bill stays on the calendar.
    assert hopper.one("SELECT status FROM entities_bills WHERE identifier = 'HB 583'") == "REPORTED"
