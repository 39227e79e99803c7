"""What one line of a bill's history says of committees."""

import re
from functools import lru_cache
from typing import NamedTuple

from hopper.legislatures import legislature
from hopper.records.timeline.acts import Act

_LONGEST_READ = 400
_LONGEST_NAME = 150


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


#: Each leads up to a committee's name.
_SENDS_TO = _any_of(
    r"\b(?:re-?)?(?:refer(?:red)?|ref\b\.?|commit(?:ted)?|assigned)(?: (?:back|\w*amended|separately|by \w+))? to\b:? ",
    r"\b(?:re-?)?referred:? (?!(?:to|for|by|in|per|from)\b)",
    r"\bre-?ref (?=com)",
    r"\b(?:reference changed|of ref\. \w+\.?|but first|committee transferred) to ",
)
#: The same, in a line that is known to be a referral.
_ONLY_NAMES = _any_of(r"^(?:(?:sent |returned )?to|first reading) ", r"\bto (?=comm?(?:\.|ittee) on )")
#: A name is never cut at a dash or a colon alone: `Appropriations - Education` is not `Appropriations`.
_END_OF_NAME = _any_of(
    r"; | \((?![hsa]\))|\s*\{",
    r" on (?:(?:1st|2nd|3rd|first|second|third) reading|unfinished business)\b",
    r"(?<!\bcom)(?<!\bcoms)(?<!\bcomm)(?<!\bconst)(?<!\badmin)(?<!\b\w)\.(?: |$)",
    r"(?<=subcommittee):|[,:] (?:m[af]|vv|rc|ayes)\b",
    r",? (?:then|if fav\w*|pursuant|by|under|per|due|in accordance|and in addition|carried)\b",
    r",? for (?:assignment|concurrence)\b",
    r",? with (?:an?|the|subsequent|sequential|comments|amend\w*|instructions|recommend\w*)\b",
    r",? (?:and )?(?:be |then )?(?:re-?)?referred",
    r" rule \d|,? \d+/\d| \d{3,}| [hs][jc] \d",
)
_BETWEEN_NAMES = _any_of(r";|(?-i:(?<=\b[A-Z]{3})/(?=[A-Z]{3}\b))|(?:,? and|,) (?=(?:the )?committee o[nf] )")
_NO_COMMITTEE = _any_of(
    r"^(?:(?:house|senate|assembly|a|standing|conference|(?:sub)?committee|comm?\.?|on|of the whole) ?)+(?: in .*)?$",
    r"\bcalendar(?: of .*)?$",
    r"\b(?:floor|desk|order|printer|file|governor)$|\b(?:interim study|order (?:of|for)|suspense)\b",
    r"^(?:office of|attorney.general|secretary)\b",
    r"(?<!and )\b(?:enrolling|engross\w+|printing)$",
)
_OF_SOMETHING_ELSE = _any_of(
    r"^opinion|amendment no|pending referral",
    r"\bmotion to\b(?!.*\b(?:prevail|carried|adopted))",
    r"\b(?:subsequent|sequential|serial) referral to\b.*\b(?:rescinded|stricken)",
)
_REPORTS = _any_of(r"^(?:reported|committee (?:substitute )?reported|from committee:)", r"^\w+ committee on .* refer ")
_NO_REPORT = _any_of(
    r"author's amendments|reported printed|^committee of the whole|\bminority\b|\bmotion\b",
    r"subcommittee|\bs/c\b|discharged|relieved",
)
_LEAVES = _any_of(
    r"\b(?:second|2nd|third|3rd|final) reading|\bread (?:the |a |for the )?(?:second|2nd|third|3rd) time",
    r"\b(?:placed?|ordered) (?:on|to)\b.*\b(?:calendar|(?<!suspense )file)\b|^posted for passage",
    r"\bto (?:the )?(?:\w+ ){0,2}(?:floor|calendar|committee of the whole)\b",
    r"\bdischarged\b|\b(?:withdrawn|recalled|taken) from\b|^committee report filed",
    r"^substituted by|^enacting clause|of referral rescinded|reference dispensed|\bpostponed? indefinitely",
    r"^accompanied (?!by)",
)
_MAY_REFER = frozenset({Act.REFERRED, Act.REFERRED_ON, Act.INTRODUCED, Act.RECEIVED, Act.REPORTED, Act.AMENDED})
#: Acts that do not, of themselves, take a bill out of its committee.
_STAYS = frozenset({Act.OTHER, Act.INTRODUCED, Act.REFERRED, Act.REPORTED, Act.AMENDED, Act.NUMBERED, Act.RECONSIDERED})


class Said(NamedTuple):
    #: The committees that it sends the bill to, as printed.
    names: tuple[str, ...] = ()
    #: The committee that held the bill has reported it.
    reports: bool = False
    #: The bill is no longer where it was.
    leaves: bool = False


NOTHING = Said()


@lru_cache(maxsize=32_768)
def said_in(jurisdiction: str, line: str, act: Act, named_beside: str | None) -> Said:
    """`named_beside` is the committee that the vendor gives with a referral."""
    line = line[:_LONGEST_READ]
    is_of_the_bill = not _OF_SOMETHING_ELSE.search(line)
    names: tuple[str, ...] = ()
    if is_of_the_bill:
        names = _names(jurisdiction, _printed(jurisdiction, line, act)) or _names(jurisdiction, named_beside or "")
    reports = (act is Act.REPORTED or (act in _MAY_REFER and bool(_REPORTS.match(line)))) and not _NO_REPORT.search(
        line
    )
    leaves = reports or act not in _STAYS or (is_of_the_bill and bool(_LEAVES.search(line)))
    return Said(names, reports, leaves) if names or leaves else NOTHING


def _printed(jurisdiction: str, line: str, act: Act) -> str:
    for pattern in legislature(jurisdiction).committees.referrals:
        if found := re.search(pattern, line, re.IGNORECASE):
            return found[1]
    if act in _MAY_REFER and (lead := _SENDS_TO.search(line) or (act is Act.REFERRED and _ONLY_NAMES.search(line))):
        return _END_OF_NAME.split(line[lead.end() :], maxsplit=1)[0]
    return ""


def _names(jurisdiction: str, printed: str) -> tuple[str, ...]:
    names = (re.sub(r"(?i)^the ", "", name.strip(" ,")) for name in _BETWEEN_NAMES.split(printed) if name)
    return tuple(name for name in names if is_committee(jurisdiction, name))


@lru_cache(maxsize=4096)
def is_committee(jurisdiction: str, name: str) -> bool:
    """Bills are also sent to the floor, the printer and the Committee of the Whole."""
    if name in legislature(jurisdiction).committees.names:
        return True
    return len(name) <= _LONGEST_NAME and any(map(str.isalpha, name)) and not _NO_COMMITTEE.search(name)
