"""A bill's name as people write it: `AL HB 12`, `Texas Senate Bill 2`, `H.R. 3076 (117th)`, `us/117/HR3076`."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from hopper.core.errors import BadInput, UsageError
from hopper.core.jurisdictions import FEDERAL, JURISDICTIONS, postal_code
from hopper.db.connection import Connection
from hopper.queries.held_sessions import HeldSession, sessions_called
from hopper.records.addresses import bill_address
from hopper.records.identifiers import base_identifier

_FEDERAL_NAMES = ("congress", "federal", "u.s.")
_FULL_NAMES = "|".join(map(re.escape, (*JURISDICTIONS.values(), *_FEDERAL_NAMES)))
_CODES = "|".join(JURISDICTIONS).upper()
_NAME = re.compile(
    rf"""(?:(?P<state>{_FULL_NAMES}|{_CODES})[\s,;:/-]+)?
    (?:(?P<session>\d[^/,;]*(?=/)|\d[\w-]*(?=\s)|\d{{4}}[\w-]*(?=[,;]))(?:\sCongress)?[\s,;/]+)?
    # The words for a version are no part of the number: `CCS SS#2 HCS HB 12`, or the `E2` of `E2SSB 5284`.
    (?:[HSC]?CS\s?(?=[HS])|(?:[HSC]CS|SS)(?:\s?\#\d)?[\s/]|C\.S\.){{0,5}}
    (?:(?:[2-4]E|E?[2-4]|[2-4]E[2-4])(?=S?[HS](?:B|J[RM]|CR)[\s\d-]))?
    (?:(?:Am\.|Sub\.|(?:Amended|Engrossed|Second|(?:Committee\s)?Substitute|Sub|CS)(?:\sfor)?[\s/])\s?){{0,4}}
    (?:(?P<words>(?:House|Senate|Assembly|Legislative)\s(?:Joint\s|Concurrent\s)?
        (?:Bill|Resolution|File|Document|Memorial|Enrolled\sAct))
      |(?P<letters>[HSA][. ]+(?:[A-Z]{{1,3}}[. ]*){{0,2}}?|(?:[A-Z]\.){{2,3}}|[A-Z]{{1,7}}?\.?))
    [\s-]*(?:No\.?\s?|\#)?
    (?P<number>\d{{1,6}}(?:[A-Z]?-\d{{1,6}})?(?:[A-Z]{{1,2}}\d?|-(?-i:[A-Z]))?|(?<=JR\s)(?-i:[A-Z]{{1,2}}))(?![\w%])""",
    re.IGNORECASE | re.VERBOSE,
)
_STATE = rf"(?P<state>{_FULL_NAMES}|(?-i:{_CODES}))"
_AFTER_THE_NUMBER = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:\s[HSC]D\d(?!\w))+",  # Hawaii's drafts.
        rf"\s*\((?:{_STATE}[ ,]*)?(?P<session>\d\d[\w-]*(?: (?:Regular|Special) Session(?: \d)?)?)?(?: Congress)?\)",
        rf"[\s,;]+{_STATE}(?=$|[\t,;])",
        r"[\s,;]+(?P<session>\d{2,3}(?:st|nd|rd|th)|(?:19|20)\d\d)(?: Congress)?(?=$|\t)",
    )
]
_USUAL_PREFIX = re.compile(r"[HSAB]|(?i:[HSAL](?:[BFDRJM]|[JC][RM]|CA|J?RES|CONRES)|E?S?[HS]B)|[HS]EA")
_ANY_STATE = re.compile(
    rf"(?<!\w)(?:{'|'.join(sorted(_FULL_NAMES.split('|'), key=len, reverse=True))})(?!\w)", re.IGNORECASE
)
_ANY_CODE = re.compile(rf"(?<![\w.])(?:{_CODES})(?![\w.])", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:in|of|the|from)\b|[,;()]", re.IGNORECASE)
_SESSION = re.compile(
    r"(?=.*\d)(?: (?:\d[\w-]*|regular|special|called|extraordinary|session|legislature|general|assembly|congress))+",
    re.IGNORECASE,
)


class Fit(NamedTuple):
    id: int
    session: HeldSession
    identifier: str
    title: str

    @property
    def address(self) -> str:
        path = bill_address(self.id, self.session.jurisdiction, self.session.name, self.identifier)
        return path.removeprefix("/bills/").rstrip("/")

    def __str__(self) -> str:
        return f"{self.session.jurisdiction.upper()} {self.identifier} ({self.session.name})"


@dataclass(frozen=True)
class TypedName:
    """Each part as it was typed, or empty."""

    prefix: str
    number: str
    state: str = ""
    session: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.state, self.session, self.prefix, self.number)))

    @property
    def has_usual_prefix(self) -> bool:
        """`HB 12` is a bill. `COVID 19` has the same shape."""
        return bool(_USUAL_PREFIX.fullmatch(self.prefix))

    def within(self, state: str, session: str) -> "TypedName":
        return replace(self, state=self.state or state.strip(), session=self.session or session.strip())

    @property
    def jurisdiction(self) -> str:
        if not self.state:
            return ""
        code = FEDERAL if self.state.lower() in _FEDERAL_NAMES else postal_code(self.state)
        if code is None or code not in JURISDICTIONS:
            raise UsageError(f"{self.state!r} is not a state. Use a postal code, such as TX, or US for Congress.")
        return code

    def identifier_in(self, jurisdiction: str) -> str:
        try:
            return base_identifier(jurisdiction, f"{self.prefix} {self.number}")
        except BadInput as error:
            raise UsageError(f"{error}. Write one as HB 12.") from None

    def session_in(self, jurisdiction: str) -> str:
        """Colorado's `HB25-1001` holds its year, which the identifier does not."""
        year = re.match(r"(\d\d)[A-Za-z]?-", self.number)
        if year and not self.session and "-" not in self.identifier_in(jurisdiction):
            return f"20{year[1]}"
        return self.session

    def sessions_among(self, held: list[HeldSession]) -> list[HeldSession]:
        """By name or title, or else by year."""
        found = []
        for place in dict.fromkeys(each.jurisdiction for each in held if self.jurisdiction in ("", each.jurisdiction)):
            its, typed = [each for each in held if each.jurisdiction == place], self.session_in(place)
            found += sessions_called(typed, its) if typed else its
        return found

    def bills_in(self, db: Connection, sessions: list[HeldSession]) -> list[Fit]:
        by_id = {session.id: session for session in sessions}
        query = """
            SELECT id, session_id, identifier, title FROM unnest(%s::integer[], %s::text[]) WITH ORDINALITY
                AS wanted (session_id, identifier, place)
            JOIN entities_bills USING (session_id, identifier) WHERE NOT hidden ORDER BY place"""
        wanted = [list(by_id), [self.identifier_in(session.jurisdiction) for session in by_id.values()]]
        return [Fit(id_, by_id[session_id], *rest) for id_, session_id, *rest in db.execute(query, wanted)]


def take_name(text: str, usual_prefixes_only: bool = False) -> tuple[TypedName, str] | None:
    """The name with which the text begins, and the rest of it."""
    if not (found := _NAME.match(text)):
        return None
    initials = "".join(word[0] for word in (found["words"] or "").split())
    prefix = initials or re.sub("[. ]", "", found["letters"])
    if usual_prefixes_only and not _USUAL_PREFIX.fullmatch(prefix):
        return None
    number = re.sub("-(?=[A-Z]$)", "", found["number"])
    name, end = TypedName(prefix.upper(), number, found["state"] or "", found["session"] or ""), found.end()
    for pattern in _AFTER_THE_NUMBER:
        if more := pattern.match(text, end):
            state, session = (more.groupdict().get(part) or "" for part in ("state", "session"))
            if not ((state and name.state) or (session and name.session)):
                name, end = name.within(state, session), more.end()
    return name, text[end:]


def whole_name(text: str) -> TypedName | None:
    """Of a text that holds only a number, and perhaps its state and its session, in any order."""
    for start in (word.start() for word in re.finditer(r"\S+", text)):
        if not (taken := take_name(text[start:])):
            continue
        name, around = taken[0], f"{text[:start]} {taken[1]}"
        state, rest = ("", around) if name.state else take_state(around)
        session = " ".join(_FILLER.sub(" ", rest).split())
        if not session or _SESSION.fullmatch(f" {name.session} {session}".replace("  ", " ")):
            return replace(name, state=name.state or state, session=f"{name.session} {session}".strip())
    return None


def take_state(text: str) -> tuple[str, str]:
    """The state that the text names, and the rest of it. Of `in KY`, the last code counts."""
    found = [*_ANY_STATE.finditer(text)][:1] or [*_ANY_CODE.finditer(text)][-1:]
    if not found or (found[0][0] == "in" and text[found[0].end() :].strip()):
        return "", text
    return found[0][0], f"{text[: found[0].start()]} {text[found[0].end() :]}".strip(" ,")
