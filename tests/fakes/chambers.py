"""Constructed roll calls, in the Clerk's, the Senate's and unitedstates/congress's shapes, and both chambers' sites."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from tests.builders import bioguide, person
from tests.fakes.server import Answer, FakeServer

#: Members 1 to 4 sit in the House, and 11 to 14 in the Senate. Odd numbers are Democrats.
SEATS = {"h": (1, 2, 3, 4), "s": (11, 12, 13, 14)}
NOT_AVAILABLE = "/legislative/roll-call-vote-not-available.htm"


def member(number, **term):
    seat = {"type": "sen", "class": 1, "state": ("AK", "AL")[number % 2]} if number > 10 else {}
    entry = person(number, **{"party": ("Republican", "Democrat")[number % 2]} | seat | term)
    if seat:
        entry["id"]["lis"] = f"S9{number}"
        del entry["terms"][0]["district"]
    return entry


MEMBERS = [member(number) for seats in SEATS.values() for number in seats]


@dataclass
class Roll:
    chamber: str
    number: int
    #: A letter for each seat in turn, or each member's word by their number.
    cast: str | dict = "yyny"
    day: str = "2025-06-10"
    #: As the chamber prints it.
    measure: str | None = "H R 1"
    question: str = "On Passage"
    result: str = "Passed"
    subject: str = ""
    required: str = "1/2"
    tie_breaker: str = ""
    modified: str | None = None
    words: dict = field(init=False)

    def __post_init__(self):
        spelled = {"y": "Yea", "n": "Nay", "p": "Present", "-": "Not Voting"}
        by_seat = isinstance(self.cast, str) and zip(SEATS[self.chamber], map(spelled.get, self.cast), strict=False)
        self.words = dict(by_seat or self.cast)
        self.year = int(self.day[:4])
        self.congress, self.session = (self.year - 1787) // 2, 2 - self.year % 2
        self.count = Counter(self.words.values())

    @property
    def path(self):
        if self.chamber == "h":
            return f"/evs/{self.year}/roll{self.number:03}.xml"
        name = f"vote{self.congress}{self.session}/vote_{self.congress}_{self.session}_{self.number:05}.xml"
        return f"/legislative/LIS/roll_call_votes/{name}"

    def xml(self):
        return (self._of_the_house() if self.chamber == "h" else self._of_the_senate()).encode()

    def _of_the_house(self):
        totals = "<totals-by-vote>{}</totals-by-vote>".format(
            "".join(
                _tags(**{f"{word.lower().replace(' ', '-')}-total": self.count[word]})
                for word in ("Yea", "Nay", "Present", "Not Voting")
            )
        )
        if self.count.keys() - {"Yea", "Nay", "Present", "Not Voting"}:
            totals = "".join(
                f"<totals-by-candidate>{_tags(candidate=name, **{'candidate-total': total})}</totals-by-candidate>"
                for name, total in self.count.items()
            )
        metadata = {
            "congress": self.congress, "session": ("1st", "2nd")[self.session - 1], "rollcall-num": self.number,
            "legis-num": self.measure or "", "vote-question": self.question,
            "vote-type": f"{self.required} YEA-AND-NAY".removeprefix("1/2 "), "vote-result": self.result,
            "action-date": f"{date.fromisoformat(self.day):%d-%b-%Y}", "vote-desc": self.subject, "vote-totals": totals,
        }  # fmt: skip
        votes = "".join(
            f'<recorded-vote><legislator name-id="{bioguide(number)}" party="{"RD"[number % 2]}" state="CA">'
            f"Member{number}</legislator><vote>{word}</vote></recorded-vote>\r\n"
            for number, word in self.words.items()
        )
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\r\n<!DOCTYPE rollcall-vote PUBLIC "-//US Congress//DTDs/vote" '
            f'"../vote.dtd">\r\n<rollcall-vote><vote-metadata>{_tags(**metadata)}</vote-metadata>'
            f"<vote-data>{votes}</vote-data></rollcall-vote>"
        )

    def _of_the_senate(self):
        documents = re.findall(r"([A-Za-z. ]+?) ?([\d-]+)", self.measure or "")
        count = self.count
        members = (
            _tags(
                last_name=f"Member{n}", first_name="Sample", party="RD"[n % 2], vote_cast=word, lis_member_id=f"S9{n}"
            )
            for n, word in self.words.items()
        )
        fields = _tags(
            congress=self.congress, session=self.session, vote_number=self.number,
            vote_date=f"{date.fromisoformat(self.day):%B %d, %Y},  02:54 PM",
            modify_date=f"{date.fromisoformat(self.modified or self.day):%B %d, %Y},  03:10 PM",
            question=self.question, vote_title=self.subject, majority_requirement=self.required,
            vote_result=self.result,
            count=_tags(
                yeas=count["Yea"] + count["Guilty"], nays=count["Nay"] + count["Not Guilty"],
                present=count["Present"] or "", absent=count["Not Voting"] or "",
            ),
            tie_breaker=_tags(
                by_whom=self.tie_breaker and "Vice President of the United States", tie_breaker_vote=self.tie_breaker
            ),
            members="".join(_tags(member=one) for one in members),
        )  # fmt: skip
        fields += "".join(
            _tags(document=_tags(document_type=kind, document_number=number)) for kind, number in documents
        )
        return f'<?xml version="1.0" encoding="UTF-8"?><roll_call_vote>{fields}</roll_call_vote>'

    def data_json(self):
        votes = {word: [] for word in self.count}
        for number, word in self.words.items():
            voter = {"display_name": f"Member{number}", "id": bioguide(number), "party": "RD"[number % 2]}
            senator = {"first_name": "Sample", "last_name": f"Member{number}", "id": f"S9{number}"}
            votes[word].append(voter | (senator if self.chamber == "s" else {}))
        if self.tie_breaker:
            votes[self.tie_breaker].append("VP")
        bill = re.fullmatch(r"([hs][a-z]*)(\d+)", re.sub(r"[ .]", "", self.measure or "").lower())
        data = {"bill": {"congress": self.congress, "type": bill[1], "number": int(bill[2])}} if bill else {}
        data |= {
            "chamber": self.chamber, "congress": self.congress, "date": f"{self.day}T14:54:00-04:00",
            "number": self.number, "question": self.question, "requires": self.required, "result": self.result,
            "session": str(self.year), "subject": self.subject, "updated_at": f"{self.day}T23:00:00-04:00",
            "vote_id": f"{self.chamber}{self.number}-{self.congress}.{self.year}", "votes": votes,
        }  # fmt: skip
        return json.dumps(data, indent=2).encode()


def _tags(**values):
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items())


def files(*rolls):
    return {roll.path.lstrip("/"): roll.xml() for roll in rolls}


class FakeChambers(FakeServer):
    """The Clerk answers 200 for a roll that it lacks. The Senate's menu may list a vote whose file redirects."""

    def __init__(self, *rolls):
        super().__init__()
        self.rolls, self.unpublished = {}, set()
        self.publish(*rolls)

    def publish(self, *rolls):
        self.rolls |= {roll.path: roll for roll in rolls}

    def serve(self, hopper):
        hopper.env["FEDERAL_VOTES"] = ""
        for service in ("house", "senate"):
            hopper.point("federal", service, self.url)

    def answer(self, asked):
        if asked.path in self.rolls and asked.path not in self.unpublished:
            return Answer(self.rolls[asked.path].xml())
        if asked.path.startswith("/evs/"):
            return Answer(f'<xml>Error sanitizing file "{asked.path.rpartition("/")[2]}". Please try again.</xml>')
        if menu := re.search(r"vote_menu_(\d+)_(\d)\.xml", asked.path):
            congress, session = map(int, menu.groups())
            entries = "".join(
                _tags(vote=_tags(vote_number=f"{roll.number:05}", vote_tally=_tags(yeas=roll.count["Yea"])))
                for roll in reversed(self.rolls.values())
                if (roll.chamber, roll.congress, roll.session) == ("s", congress, session)
            )
            if entries:
                return Answer(_tags(vote_summary=_tags(congress=congress, session=session, votes=entries)))
        if asked.path == NOT_AVAILABLE:
            return Answer("<!DOCTYPE html><html><body>Roll call vote not available</body></html>")
        return Answer("", 302, {"Location": NOT_AVAILABLE})
