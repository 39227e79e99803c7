"""From LegiScan's names for sessions and bills to those that the other sources use."""

import re
from dataclasses import replace

from hopper.core.errors import BadInput
from hopper.core.jurisdictions import FEDERAL
from hopper.legislatures import legislature
from hopper.records import BillKey, Measure, identifiers, sessions
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.formats import Json
from hopper.sources.legiscan.fields import state_of

# A CSV names its state and session nowhere but in each bill's address: /OR/bill/HB3991/2025/X1.
_ADDRESS = re.compile(r"/(?P<state>[A-Za-z]{2})/bill/[^/]+/(?P<year>\d{4})(?:/(?P<kind>\w+))?/?$")
_SESSION = re.compile(r"(\d{4})(?:X(\d+))?(.*)")
#: The vendor gives Congress a state's prefixes.
_OWN_PREFIXES = {
    FEDERAL: {
        "HB": "HR", "HR": "HRES", "HJR": "HJRES", "HCR": "HCONRES",
        "SB": "S", "SR": "SRES", "SJR": "SJRES", "SCR": "SCONRES",
    },
}  # fmt: skip
#: Where it files an extraordinary session inside the regular one: `ABX11` is bill 1 of session 1.
_EXTRAORDINARY = {"ca": re.compile(r"([A-Z]+)X(\d)-?(\d+)")}
#: Where the legislature's own address has the letter that a special session's bills carry.
_LETTERED_BILL = {"fl": re.compile(r"/Bill/(?P<session>\d{4}(?P<letter>[A-Z]))/")}
#: Added to a CSV's bill whose address lacks the mark of the special session that its dataset is of.
SESSION_MARK = "session_mark"
_SPECIAL_SESSION = re.compile(r"\d{4}-\d{4}_(?:\w*?(\d+)(?:st|nd|rd|th)_)?(?:Special|Extraordinary)_Session")
#: Where LegiScan prints a bare `H` or `S` and the others add the kind of measure: what they add, by `bill_type`.
_KINDS_ADDED = {
    "fl": {"R": "R", "JR": "JR", "CR": "CR", "M": "M"},
    "nc": {"R": "R", "JR": "JR"},
    "ri": {"R": "R", "JR": "R", "CR": "R"},
}
_KIND_IN_TITLE = re.compile(r"(?:a |house |senate )*(?:(j)oint |(c)oncurrent )?resolution\b", re.IGNORECASE)
#: Where a resolution's title does not say what it is: by kind, what tells in its number, description or actions.
_SIGNS_OF_KIND = {
    "fl": {
        "JR": re.compile(r"^Propos(?:es|ing) .*\bState Constitution\b", re.MULTILINE),
        "M": re.compile(r"^Urg(?:es|ing) (?:the )?(?:United States )?Congress\b", re.MULTILINE),
        "R": re.compile(r"\AH8\d{3}$|^Recogniz(?:es|ing) .*\b20\d\d,? as\b", re.MULTILINE),
    },
    "nc": {
        "JR": re.compile(r"^Ch\. Res\b|\bAdjournment Resolution\b|^Application for a Convention\b", re.MULTILINE),
        "R": re.compile(r"^Adopted$", re.MULTILINE),
    },
}


def session_name(session: Json) -> str:
    """The first year, and for a special session `X` and its number, as in the vendor's addresses."""
    number = re.search(r"(\d+)(?:st|nd|rd|th) (?:Special|Extra)", session.get("session_tag") or session["session_name"])
    special = f"X{number[1] if number else 1}" if int(session.get("special") or 0) else ""
    return f"{int(session['year_start'])}{special}"


def describe_session(state: str, name: str) -> SessionTraits:
    if name in (known := sessions.known_sessions(state)):
        return known[name]
    if not (parts := _SESSION.fullmatch(name)):
        raise BadInput(f"{name!r} is not a LegiScan session")
    year, number, rest = int(parts[1]), parts[2], parts[3]
    facts = legislature(state).sessions
    if facts.numbering and not facts.known:
        # With no list of sessions, each is named by its legislature's number.
        return sessions.describe_session(state, str(facts.numbering.number_in(year)), year)
    if number and not rest:
        own = SessionTraits(name, year, year, True, int(number))
    else:
        own = sessions.describe_session(state, name, year)
    return sessions.find_known(state, own) or replace(own, provisional=True)


def bill_key(bill: Json) -> BillKey:
    if address := _ADDRESS.search(bill.get("url") or ""):
        state, session = address["state"].lower(), address["year"] + (address["kind"] or "").upper()
        if not address["kind"]:
            session = _special_session(bill, state, address["year"]) or session
    elif "session" in bill:
        state, session = state_of(bill.get("state_id") or bill["session"]["state_id"]), session_name(bill["session"])
    else:
        raise BadInput(f"its url, {bill.get('url', '')!r}, names no state and session")
    number = bill["bill_number"].strip().upper()
    if state in _LETTERED_BILL and (link := _LETTERED_BILL[state].search(bill.get("state_link") or "")):
        session, number = link["session"], number.removesuffix(link["letter"]) + link["letter"]
    if number[1:2].isdigit():
        number = number[0] + _KINDS_ADDED.get(state, {}).get(_kind(bill, state), "") + number[1:]
    return key_in(state, session, number)


def mark_in(folder: str) -> str | None:
    """A dataset's folder is named for its session: `2024-2024_1st_Special_Session` gives `X1`."""
    found = _SPECIAL_SESSION.fullmatch(folder)
    return f"X{found[1] or 1}" if found else None


def has_session_mark(bill: Json) -> bool:
    address = _ADDRESS.search(bill.get("url") or "")
    return bool(address and address["kind"])


def _special_session(bill: Json, state: str, year: str) -> str | None:
    """The addresses of some special sessions' bills are those of the regular session's."""
    if int((bill.get("session") or {}).get("special") or 0):
        return session_name(bill["session"])
    if mark := bill.get(SESSION_MARK):
        return f"{year}{mark}"
    folders = (bill.get("state_link") or "").split("/")
    known = sessions.known_sessions(state)
    named = (known[name] for name in folders if name in known)
    return next((session.name for session in named if session.special and session.start_year == int(year)), None)


def key_in(state: str, session: str, number: str) -> BillKey:
    if state in _EXTRAORDINARY and (parts := _EXTRAORDINARY[state].fullmatch(number)):
        year = int(session[:4])
        session, number = f"{year}{year + 1} Special Session {parts[2]}", parts[1] + parts[3]
    prefix, space, digits = identifiers.base_identifier(state, number).partition(" ")
    return BillKey(state, session, _OWN_PREFIXES.get(state, {}).get(prefix, prefix) + space + digits)


def _kind(bill: Json, state: str) -> str:
    """The vendor's `bill_type`. A CSV has none, so its wording must tell."""
    if kind := bill.get("bill_type"):
        return str(kind)
    description = bill.get("description") or ""
    if worded := _KIND_IN_TITLE.match(bill.get("title") or "") or _KIND_IN_TITLE.match(description):
        return f"{worded[1] or worded[2] or ''}R".upper()
    said = "\n".join([bill["bill_number"], description, *(row["action"] for row in bill.get("history") or ())])
    return next((kind for kind, signs in _SIGNS_OF_KIND.get(state, {}).items() if signs.search(said)), "B")


def measure_of(bill: Json, key: BillKey) -> Measure:
    """By the prefix wherever that tells, so that both forms agree."""
    prefix = key.identifier.partition(" ")[0]
    state = key.jurisdiction
    is_bare = bill["bill_number"][1:2].isdigit() and not legislature(state).bills.prints_are_lettered
    return identifiers.measure_of(state, _kind(bill, state) if is_bare else prefix)
