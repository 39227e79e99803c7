"""Open States' bills: constructed ones, written in each of the vendor's five shapes."""

import csv
import io
import json
import random
import subprocess
import uuid
import zipfile
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime

from hopper.core.jurisdictions import STATES
from hopper.core.postgres import find_programs

START = datetime(2026, 3, 1, 12, 0, 0, 123456, tzinfo=UTC)
ORGANIZATIONS = {"lower": "House", "upper": "Senate", "executive": "Office of the Governor"}
#: Invented legislators, by surname.
PEOPLE = {
    "Quill": ("ocd-person/00000000-0000-4000-8000-000000000001", "Ada Quill", "lower"),
    "Peña": ("ocd-person/00000000-0000-4000-8000-000000000002", "Ben Peña", "lower"),
    "Thorn": ("ocd-person/00000000-0000-4000-8000-000000000003", "Cy Thorn", "upper"),
}


def jurisdiction_id(state):
    kind = {"dc": "district", "pr": "territory"}.get(state, "state")
    place = "" if state == "us" else f"/{kind}:{state}"
    return f"ocd-jurisdiction/country:us{place}/government"


def _new_id():
    return str(uuid.uuid4())


@dataclass
class Vote:
    motion: str
    date: str
    chamber: str
    options: dict
    id: str = field(default_factory=lambda: f"ocd-vote/{_new_id()}")

    def fields(self):
        cast = list(self.options.values())
        return {
            "identifier": "",
            "motion_text": self.motion,
            "motion_classification": ["passage"],
            "start_date": self.date,
            "result": "pass" if cast.count("yes") > cast.count("no") else "fail",
            "counts": [{"option": option, "value": cast.count(option)} for option in ("yes", "no", "excused")],
        }


@dataclass
class Bill:
    identifier: str
    state: str = "al"
    session: str = "2026rs"
    title: str = "An act"
    classification: str = "bill"
    subjects: tuple = ()
    abstract: str | None = None
    #: Date, description, organisation and labels.
    actions: tuple = (("2026-01-13", "Introduced", "lower", ["introduction"]),)
    #: Surname, and whether primary.
    sponsors: tuple = (("Quill", True),)
    companion: str | None = None
    votes: tuple = ()
    text: str | None = None
    updated_at: datetime = START

    @property
    def id(self):
        return f"ocd-bill/{uuid.uuid5(uuid.NAMESPACE_URL, f'{self.state}/{self.session}/{self.identifier}')}"

    @property
    def chamber(self):
        return "upper" if self.identifier.startswith("S") else "lower"

    @property
    def link(self):
        return f"https://legislature.example/{self.identifier.replace(' ', '')}.pdf"

    def fields(self):
        """What the routes spell alike."""
        related = {"identifier": self.companion, "legislative_session": self.session, "relation_type": "companion"}
        links = [{"url": self.link, "media_type": "application/pdf"}]
        return {
            "identifier": self.identifier,
            "title": self.title,
            "classification": [self.classification],
            "subject": list(self.subjects),
            "abstracts": [{"abstract": self.abstract, "note": ""}] if self.abstract else [],
            "related_bills": [related] if self.companion else [],
            "versions": [{"note": "Introduced", "date": "", "links": links}],
            "sources": [{"url": "https://legislature.example/bills", "note": ""}],
        }

    def action_rows(self):
        for order, (date, description, chamber, labels) in enumerate(self.actions):
            yield chamber, {"description": description, "date": date, "classification": labels, "order": order}

    def sponsor_rows(self):
        for name, primary in self.sponsors:
            role = "primary" if primary else "cosponsor"
            person = PEOPLE.get(name, [None])[0]
            yield person, {"name": name, "entity_type": "person", "primary": primary, "classification": role}


def session_of_bills():
    """A few bills with everything that is awkward to write down."""
    history = (
        ("2026-01-13T05:00:00+00:00", "Read for the first time", "lower", ["introduction", "reading-1"]),
        ("2026-02-03", "Passed, as amended;\nsee the journal", "lower", ["passage"]),
        ("2026-02-03", "Sent to the Senate", "lower", []),
        ("2026-03-17", "Passed", "upper", ["passage"]),
        ("2026-04-02", "Signed by the Governor", "executive", ["executive-signature"]),
    )
    return [
        Bill(
            "HB 1",
            title='Cafés; the "crème" tax, repealed',
            subjects=("Taxes, local", 'Children\'s "menus"', "Food"),
            abstract="Repeals §\t4 of C:\\new.\nTakes effect at once.",
            actions=history,
            sponsors=(("Quill", True), ("Peña", False), ("Nobody", False)),
            companion="SB 2",
            votes=(
                Vote("Third reading", "2026-02-03", "lower", {"Quill": "yes", "Peña": "no"}),
                Vote("Third reading", "2026-02-03", "lower", {"Quill": "yes", "Peña": "yes"}),
                Vote("Final passage", "2026-03-17", "upper", {"Thorn": "yes"}),
            ),
            text="SECTION 1.\n\tThe tax in C:\\new is repealed.\n\\.\n",
        ),
        Bill("SB 2", actions=(("2026-01-20", "Introduced", "upper", ["introduction"]),), sponsors=(("Thorn", True),)),
        Bill("HJR 30", classification="joint resolution", actions=(), sponsors=()),
    ]


def write_people(folder, state="al"):
    folder.mkdir(parents=True, exist_ok=True)
    for district, (surname, (id_, name, chamber)) in enumerate(PEOPLE.items(), 1):
        (folder / f"{surname}.yml").write_text(
            f"id: {id_}\nname: {name}\nfamily_name: {surname}\nparty:\n- name: Independent\nroles:\n"
            f"- type: {chamber}\n  jurisdiction: {jurisdiction_id(state)}\n  district: '{district}'\n",
            "utf-8",
        )
    return folder


def write_files(folder, files):
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
    return folder


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, body in files.items():
            archive.writestr(name, body)
    return buffer.getvalue()


def _shuffled(rows):
    rows = list(rows)
    return random.sample(rows, len(rows))


def _pseudo_id(**fields):
    return "~" + json.dumps(fields)


def scraper_files(bills, scraped_at=START):
    """As on a real run, every id and file name is new."""
    files = {}
    for bill in bills:
        printed, bill_id = bill.identifier.replace(" ", "00"), _new_id()
        files[f"{bill.state}/bill_{bill_id}.json"] = bill.fields() | {
            "legislative_session": bill.session,
            "identifier": printed,
            "from_organization": _pseudo_id(classification=bill.chamber),
            "actions": [
                {name: row[name] for name in ("description", "date", "classification")}
                | {"organization_id": _pseudo_id(classification=chamber)}
                for chamber, row in bill.action_rows()
            ],
            "sponsorships": [row | {"person_id": _pseudo_id(name=row["name"])} for _, row in bill.sponsor_rows()],
            "jurisdiction": {"id": jurisdiction_id(bill.state)},
            "scraped_at": scraped_at.isoformat(),
            "_id": bill_id,
        }
        for vote in bill.votes:
            files[f"{bill.state}/vote_event_{_new_id()}.json"] = vote.fields() | {
                "organization": _pseudo_id(classification=vote.chamber),
                "legislative_session": bill.session,
                "bill": bill_id,
                "bill_identifier": printed,
                "votes": [
                    {"option": option, "voter_name": name, "voter_id": _pseudo_id(name=name)}
                    for name, option in vote.options.items()
                ],
                "_id": _new_id(),
            }
        place = jurisdiction_id(bill.state)
        files[f"{bill.state}/jurisdiction_{place.replace('/', '-')}.json"] = {"_id": place, "legislative_sessions": []}
    return {name: json.dumps(fields).encode() for name, fields in files.items()}


def _organization(chamber):
    return {"id": f"ocd-organization/{chamber}", "name": ORGANIZATIONS[chamber], "classification": chamber}


def api_bill(bill, includes):
    """Child rows get new ids and come in any order; what is not included or not matched is left out."""

    def matched(name, holder):
        return {holder: {"id": PEOPLE[name][0], "name": PEOPLE[name][1]}} if name in PEOPLE else {}

    def with_ids(rows):
        return _shuffled({"id": _new_id(), **row} for row in rows)

    fields = bill.fields()
    optional = {name: fields.pop(name) for name in ("abstracts", "related_bills", "sources")} | {
        "versions": with_ids(fields.pop("versions")),
        "actions": with_ids(row | {"organization": _organization(chamber)} for chamber, row in bill.action_rows()),
        "sponsorships": with_ids(row | matched(row["name"], "person") for _, row in bill.sponsor_rows()),
        "votes": [
            vote.fields()
            | {
                "id": vote.id,
                "organization": _organization(vote.chamber),
                "votes": with_ids(
                    {"option": option, "voter_name": name} | matched(name, "voter")
                    for name, option in vote.options.items()
                ),
            }
            for vote in bill.votes
        ],
    }
    return {
        "id": bill.id,
        "session": bill.session,
        "jurisdiction": {"id": jurisdiction_id(bill.state), "name": STATES[bill.state]},
        "from_organization": _organization(bill.chamber),
        **fields,
        "updated_at": bill.updated_at.isoformat(),
        "latest_passage_date": "",
        **{name: optional.get(name, []) for name in includes},
    }


def _export(bills, kind, generated_at, members):
    state, session = bills[0].state.upper(), bills[0].session
    readme = (
        f"Open States Data Export\n\nState: {state}\nSession: {session}\n"
        f"Generated At: {generated_at:%Y-%m-%d %H:%M:%S.%f}\n{kind} Format Version: 2.1\n"
    )
    files = {f"{state}/{session}/{state}_{session}_{name}": body for name, body in members.items()}
    return {"README": readme.encode(), **files}


def json_files(bills, generated_at=START):
    def exported(bill):
        return {
            "id": bill.id,
            "legislative_session": bill.session,
            "jurisdiction_name": STATES[bill.state],
            "chamber": bill.chamber,
            **bill.fields(),
            "related_bills": [{"related_bill_id": None}] if bill.companion else [],
            "actions": _shuffled(row | {"organization__name": ORGANIZATIONS[org]} for org, row in bill.action_rows()),
            "sponsors": [
                {name: row[name] for name in ("name", "primary", "classification")} for _, row in bill.sponsor_rows()
            ],
            "votes": [
                vote.fields()
                | {
                    "organization__classification": vote.chamber,
                    "votes": [{"option": option, "voter_name": name} for name, option in vote.options.items()],
                }
                for vote in bill.votes
            ],
            **({"raw_text": bill.text, "raw_text_url": bill.link} if bill.text else {}),
        }

    return _export(bills, "JSON", generated_at, {"bills.json": json.dumps(list(map(exported, bills))).encode()})


def _tables(bills):
    """The rows that the CSV zips and the dump share, by the CSV's table names."""
    tables = defaultdict(list)

    def add(table, **row):
        tables[table].append({"id": _new_id(), **row})
        return tables[table][-1]["id"]

    for chamber in ORGANIZATIONS:
        add("organizations", **_organization(chamber), jurisdiction_id=jurisdiction_id(bills[0].state))
    for bill in bills:
        fields = bill.fields()
        add(
            "bills", id=bill.id, **{name: fields[name] for name in ("identifier", "title", "classification", "subject")}
        )
        for name in ("abstracts", "related_bills", "sources"):
            for row in fields[name]:
                add(f"bill_{name}", bill_id=bill.id, **row)
        for chamber, row in _shuffled(bill.action_rows()):
            add("bill_actions", bill_id=bill.id, organization_id=_organization(chamber)["id"], **row)
        for person, row in bill.sponsor_rows():
            add("bill_sponsorships", **row, organization_id=None, person_id=person, bill_id=bill.id)
        version = add("bill_versions", bill_id=bill.id, note="Introduced", date="", classification="", extras="{}")
        add("bill_version_links", media_type="application/pdf", url=bill.link, version_id=version)
        for vote in bill.votes:
            counts = (row := vote.fields()).pop("counts")
            add("votes", id=vote.id, **row, organization_id=_organization(vote.chamber)["id"], bill_id=bill.id)
            for count in counts:
                add("vote_counts", vote_event_id=vote.id, **count)
            for name, option in vote.options.items():
                add("vote_people", vote_event_id=vote.id, option=option, voter_name=name, voter_id=PEOPLE[name][0])
    return tables


def csv_files(bills, generated_at=START):
    """A table with no rows has no file."""
    tables = _tables(bills)
    for bill, row in zip(bills, tables["bills"], strict=True):
        row |= {"session_identifier": bill.session, "jurisdiction": STATES[bill.state]}
        row["organization_classification"] = bill.chamber
    members = {}
    for name, rows in tables.items():
        writer = csv.DictWriter(text := io.StringIO(), rows[0])
        writer.writeheader()
        writer.writerows(rows)
        members[f"{name}.csv"] = text.getvalue().encode()
    return _export(bills, "CSV", generated_at, members)


_DUMP_NAMES = {
    "bill_related_bills": "relatedbill",
    "bill_version_links": "billversionlink",
    "votes": "voteevent",
    "vote_people": "personvote",
}
_COLUMN_TYPES = {list: "text[]", bool: "boolean", int: "integer", datetime: "timestamptz"}


def write_dump(path, bills, scratch):
    """A real `pg_dump` archive, made in the database of a scratch Hopper."""
    tables = _tables(bills)
    sessions = {(bill.state, bill.session): _new_id() for bill in bills}
    tables["legislativesessions"] = [
        {"id": id_, "identifier": session, "start_date": "", "jurisdiction_id": jurisdiction_id(state)}
        for (state, session), id_ in sessions.items()
    ]
    for bill, row, link in zip(bills, tables["bills"], tables["bill_version_links"], strict=True):
        row |= {"legislative_session_id": sessions[bill.state, bill.session], "updated_at": bill.updated_at}
        row["from_organization_id"] = _organization(bill.chamber)["id"]
        if bill.text:
            tables["searchablebills"].append(
                {"bill_id": bill.id, "version_link_id": link["id"], "raw_text": bill.text, "is_error": False}
            )
    for name, rows in tables.items():
        table = "opencivicdata_" + _DUMP_NAMES.get(name, name.replace("_", "").removesuffix("s"))
        columns = ", ".join(f'"{column}" {_COLUMN_TYPES.get(type(value), "text")}' for column, value in rows[0].items())
        scratch.db.execute(f"DROP TABLE IF EXISTS {table}; CREATE TABLE {table} ({columns})")
        with scratch.db.cursor().copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(list(row.values()))
    command = [find_programs() / "pg_dump", "-Fc", "--data-only", "-t", "opencivicdata*", "-f", path, scratch.url]
    subprocess.run(command, check=True)
    return path
