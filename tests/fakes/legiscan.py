"""LegiScan: constructed bills and people in the vendor's shapes, and a server with its quirks."""

import base64
import csv
import hashlib
import html
import io
import json
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from hopper.core import clock
from hopper.sources.legiscan.fields import STATES
from tests.fakes.server import Answer, FakeServer

KEY = "fake-legiscan-key"
SUNDAY = datetime.fromisoformat("2026-08-02T04:00")
#: By `people_id`, within a state: name, role and district. The last is a committee.
_PEOPLE = {
    1: ("Ada Quill", 1, "HD-001"),
    2: ("Ben Peña", 1, "HD-002"),
    3: ("Cy Thorn", 2, "SD-003"),
    9: ("Ways & Means", 1, ""),
}


def _md5(content):
    return hashlib.md5(content if isinstance(content, bytes) else json.dumps(content).encode()).hexdigest()


def error(message):
    return {"status": "ERROR", "alert": {"message": message}}


def person(number, state="al", **fields):
    name, role, district = _PEOPLE.get(number, (f"Sample Member{number}", 1, f"HD-{number:03}"))
    first, _, last = name.partition(" ") if district else ("", "", "")
    state_id = STATES.index(state) + 1
    return {
        "people_id": state_id * 100 + number,
        "person_hash": _md5(name)[:8],
        "party_id": "3" if district else "0",
        "state_id": state_id,
        "role_id": role,
        "name": name,
        "first_name": first,
        "last_name": last,
        "district": district,
        "votesmart_id": 0,
        "bioguide_id": "",
        "committee_sponsor": int(not district),
        "committee_id": 0 if district else 77,
    } | fields


@dataclass
class Bill:
    number: str
    id: int
    title: str = "An act"
    status: int = 1
    #: Date, words and chamber.
    history: tuple = (("2026-01-13", "Introduced", "H"),)
    #: The person's number, and `sponsor_type_id`.
    sponsors: tuple = ((1, 1),)
    #: Each a dict of `vote_id` by the person's number.
    votes: tuple = ()
    texts: tuple = ()
    fields: dict = field(default_factory=dict)


@dataclass
class Session:
    state: str = "al"
    year: int = 2026
    special: int = 0
    bills: list = field(default_factory=list)
    people: dict = field(default_factory=dict)
    flags: dict = field(default_factory=dict)
    #: The last build: its hash, time and bytes.
    dataset: tuple | None = None

    def __post_init__(self):
        self.people = self.people or {number: person(number, self.state) for number in _PEOPLE}
        self.id = (STATES.index(self.state) + 1) * 1000 + self.year % 100 * 10 + self.special

    def add(self, number, **fields):
        self.bills.append(Bill(number, self.id * 1000 + len(self.bills), **fields))
        return self.bills[-1]

    def described(self):
        tag = f"{self.special}{'st' if self.special == 1 else 'nd'} Special" if self.special else "Regular"
        return {
            "session_id": self.id,
            "state_id": STATES.index(self.state) + 1,
            "year_start": self.year,
            "year_end": self.year,
            "sine_die": 0,
            "prior": 0,
            "special": int(self.special > 0),
            "session_tag": f"{tag} Session",
            "session_name": f"{self.year} {tag} Session",
        } | self.flags

    def bill(self, bill):
        suffix = f"/X{self.special}" if self.special else ""
        fields = {
            "bill_id": bill.id,
            "session_id": self.id,
            "session": self.described(),
            "url": f"https://legiscan.com/{self.state.upper()}/bill/{bill.number}/{self.year}{suffix}",
            "status": bill.status,
            "status_date": bill.history[-1][0] if bill.status else None,
            "state": self.state.upper(),
            "state_id": STATES.index(self.state) + 1,
            "bill_number": bill.number,
            "bill_type": "B",
            "title": bill.title,
            "description": bill.title,
            "committee": [],
            "history": [{"date": day, "action": words, "chamber": chamber} for day, words, chamber in bill.history],
            "sponsors": [
                self.people[number] | {"sponsor_type_id": kind, "sponsor_order": order}
                for order, (number, kind) in enumerate(bill.sponsors, 1)
            ],
            "texts": [{name: text[name] for name in text.keys() - {"doc"}} for text in self.texts(bill)],
        } | bill.fields
        return fields | {"change_hash": _md5([bill.number, bill.title, bill.status, bill.history, bill.texts])}

    def texts(self, bill):
        for place, words in enumerate(bill.texts):
            body = f"<html><body><p>{words}</p></body></html>".encode("cp1252")
            yield {
                "doc_id": bill.id * 10 + place,
                "bill_id": bill.id,
                "date": "0000-00-00",
                "type": "Amended" if place else "Introduced",
                "type_id": 3 if place else 1,
                "mime": "text/html",
                "text_size": len(body),
                "text_hash": _md5(body),
                "doc": base64.b64encode(body).decode(),
            }

    def roll_calls(self):
        for bill in self.bills:
            for place, cast in enumerate(bill.votes):
                tally = Counter(cast.values())
                yield {
                    "roll_call_id": bill.id * 10 + place,
                    "bill_id": bill.id,
                    "date": bill.history[-1][0],
                    "desc": f"Third reading & passage {place}",
                    **dict(zip(("yea", "nay", "nv", "absent"), (tally[n] for n in (1, 2, 3, 4)), strict=True)),
                    "passed": int(tally[1] > tally[2]),
                    "chamber": "H",
                    "votes": [{"people_id": self.people[n]["people_id"], "vote_id": vote} for n, vote in cast.items()],
                }

    def json_files(self):
        """With roll calls before their bills, and a folder name that tells nothing."""
        files = {f"vote/{call['roll_call_id']}.json": {"roll_call": call} for call in self.roll_calls()}
        files |= {f"people/{entry['people_id']}.json": {"person": entry} for entry in self.people.values()}
        files |= {f"bill/{bill.number}.json": {"bill": self.bill(bill)} for bill in self.bills}
        encoded = {name: json.dumps(content).encode() for name, content in files.items()}
        encoded |= {"README.md": b"# A dataset\n", "LICENSE": b"Attribution\n", "hash.md5": _md5(files).encode()}
        return {f"{self.state.upper()}/Session/{name}": content for name, content in encoded.items()}

    def csv_files(self):
        tables = {name: [] for name in ("bills", "history", "sponsors", "rollcalls", "votes", "documents")}
        for bill in map(self.bill, self.bills):
            of_bill = {"bill_id": bill["bill_id"]}
            tables["bills"].append(
                {name: bill[name] for name in ("bill_id", "session_id", "bill_number", "status", "status_date", "url")}
                | {name: html.escape(bill[name]) for name in ("title", "description")}
            )
            for sequence, row in enumerate(bill["history"], 1):
                chamber = {"H": "House", "S": "Senate", "": ""}[row["chamber"]]
                tables["history"].insert(0, of_bill | row | {"chamber": chamber, "sequence": sequence})
            for row in bill["sponsors"] + bill["sponsors"][-1:]:
                tables["sponsors"].append(of_bill | {"people_id": row["people_id"], "position": row["sponsor_order"]})
            for text in bill["texts"]:
                kind = {"document_type": "text", "document_desc": text["type"]}
                tables["documents"].append(of_bill | {"document_id": text["doc_id"]} | kind)
        for call in self.roll_calls():
            kept = {name: call[name] for name in ("bill_id", "roll_call_id", "date", "yea", "nay", "nv", "absent")}
            tables["rollcalls"].append(kept | {"chamber": "House", "description": html.escape(call["desc"])})
            for vote in call["votes"]:
                cast = {"people_id": vote["people_id"], "vote": vote["vote_id"]}
                tables["votes"].append({"roll_call_id": call["roll_call_id"]} | cast)
        left_out = ("person_hash", "state_id", "bioguide_id", "committee_sponsor")
        tables["people"] = [{k: v for k, v in entry.items() if k not in left_out} for entry in self.people.values()]
        return {f"{self.state.upper()}/Session/csv/{name}.csv": _csv(rows) for name, rows in tables.items() if rows}

    def build(self, at=SUNDAY):
        files = self.json_files()
        self.dataset = _md5(repr(files).encode()), at, archive(files, at)
        return self


def _csv(rows):
    writer = csv.DictWriter(text := io.StringIO(), rows[0], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()


def archive(files, at=SUNDAY):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as opened:
        opened.mkdir("vote")
        for name, content in files.items():
            opened.writestr(zipfile.ZipInfo(name, at.timetuple()[:6]), content)
    return packed.getvalue()


class FakeLegiScan(FakeServer):
    """Every failure comes as HTTP 200, and counts against the quota."""

    def __init__(self):
        super().__init__()
        self.sessions = []
        self.quota = 10_000
        #: Queries by month, and downloads by `dataset_hash`.
        self.queries = Counter()
        self.downloads = Counter()

    def serve(self, hopper, **settings):
        hopper.env["LEGISCAN_API_KEY"] = KEY
        hopper.point("legiscan", "api", self.url, **settings)
        return self

    def add(self, *arguments, **fields):
        self.sessions.append(Session(*arguments, **fields))
        return self.sessions[-1]

    def ops(self):
        """The operations asked for since the last call."""
        asked, self.requests = self.requests, []
        return [each.get("op") for each in asked]

    def answer(self, asked):
        if asked.get("key") != KEY:
            return error("Invalid API key")
        self.queries[month := f"{clock.today():%B %Y}"] += 1
        if self.queries[month] > self.quota:
            count = f"{self.queries[month]:,} of {self.quota:,}"
            return error(f"API key has exceeded maximum query count for {month} ({count}); limit resets on the 1st")
        found = getattr(self, f"_{asked.get('op').lower()}")(int(asked.get("id", 0)), asked)
        return found if isinstance(found, Answer) else {"status": "OK"} | found if found else error("Unknown id")

    def _session(self, id_):
        return next((session for session in self.sessions if session.id == id_), None)

    def _bill(self, id_):
        session = self._session(id_ // 1000)
        return session, next((bill for bill in session.bills if bill.id == id_), None)

    def _getsessionlist(self, *_):
        return {
            "sessions": [s.described() | {"dataset_hash": s.dataset[0] if s.dataset else ""} for s in self.sessions]
        }

    def _getdatasetlist(self, *_):
        entries = [
            session.described()
            | {"dataset_hash": hash_, "dataset_date": f"{at:%Y-%m-%d}", "access_key": f"access-{hash_}"}
            for session in self.sessions
            if session.dataset
            for hash_, at, _ in [session.dataset]
        ]
        return {"datasetlist": entries}

    def _getdatasetraw(self, id_, asked):
        hash_, _, body = self._session(id_).dataset
        if asked.get("access_key") != f"access-{hash_}":
            return Answer(error("Invalid access key"))
        self.downloads[hash_] += 1
        return Answer(body)

    def _getmasterlist(self, id_, _asked):
        session = self._session(id_)
        entries = (
            {name: bill[name] for name in ("bill_id", "change_hash", "url", "title")}
            | {"number": bill["bill_number"], "status": str(bill["status"])}
            | {"last_action_date": bill["history"][-1]["date"]}
            for bill in map(session.bill, session.bills)
        )
        return {"masterlist": {"session": session.described()} | {str(n): entry for n, entry in enumerate(entries)}}

    def _getbill(self, id_, _asked):
        session, bill = self._bill(id_)
        return bill and {"bill": session.bill(bill)}

    def _getbilltext(self, id_, _asked):
        session, bill = self._bill(id_ // 10)
        return bill and {"text": list(session.texts(bill))[id_ % 10]}
