"""Takes a name apart as legislatures print it: `Rep. Smith, J., Jr. (12th)`, `SMITH of Polk`, `Hall (L)`."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hopper.kinds.people.standard_forms import standard_name
from hopper.records import Chamber
from hopper.records.seats import district_key

Words = tuple[str, ...]

_UPPER_TITLE = r"sen(?:ator|adora?)?s?|senate(?=\s+president)"
_LOWER_TITLE = (
    r"rep(?:resentative|resentante)?s?|delegates?|del(?=\.)|asm|assembly\s*(?:members?|m[ae]n|wom[ae]n|persons?)"
    r"|(?:house\s+)?speaker|spkr?(?=\.)"
)
_OTHER_TITLE = (
    r"mr|mrs|ms|miss|madame?|mme|dr|rev|hon(?:orable)?|state|council\s*(?:member|man|woman)|president|pro[\s-]*tem(?:pore)?"
    r"|(?:vice[\s-]*|co-?)?chair(?:man|woman|person)?|(?:majority|minority)\s+(?:leader|whip)|by\s+request"
    r"|(?:primary|prime|chief|lead|co)[\s-]*(?:sponsor|author|patron)|primary|prime"
)
_TITLE = re.compile(
    rf"\s*(?:(?P<upper>{_UPPER_TITLE})|(?P<lower>{_LOWER_TITLE})|{_OTHER_TITLE})(?:\.\s*|:?\s+|$)", re.IGNORECASE
)
_SUFFIX = re.compile(r"(?<![^\s,])(?:((?i:jr|sr|ii|iii|iv))|M\.?D(?=\.?$)|(?i:ph\.?\s?d|esq|dds|cpa))\.?(?![^\s,])")
_ASIDE = re.compile(r"""\(([^()]*)\)|\[([^][]*)\]|["“]([^"”]*)["”]|(?<!\S)['‘](\w[^'’]*)['’](?!\S)""")
_PARTY_AND_SEAT = re.compile(r"^[DRI]\s*[-,]\s*(?=\w\w|\d)")
_PLACE = re.compile(r"\s+of\s+(?!representatives|delegates)(?:the\s+)?(.+)", re.IGNORECASE)
_NUMBERED_SEAT = re.compile(r"\b(?:(?:[hs]d|dist(?:rict)?)\W*)?(\d+(?:st|nd|rd|th|[a-c])?)\b(?:\s*dist\w*\.?)?", re.I)
_AND_OTHERS = re.compile(r",?\s+et\.? al\.?$", re.IGNORECASE)
#: Letters whose mark is no combining accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_GENERATIONS = {"sr": 1, "jr": 2, "ii": 2, "iii": 3, "iv": 4}
_RUN_OF_INITIALS = re.compile(r"\b[A-Z]{2}\b")
_BODY = re.compile(
    r"\b(?:committees?|subcommittee|cmte|delegations?|commissions?|council|board|caucus|task force|conference"
    r"|departments?|dept|office|division|bureau|agency|authority|administration|association|university|courts?"
    r"|governors?|attorney general|secretary|treasurer|auditor|comptroller|initiative|petition|membership"
    r"|senators|delegates|representatives|members|senate|assembly|legislature|commonwealth|legislative|joint|select|interim"
    # A committee is often printed as its subject alone.
    r"|rules|budget|appropriations?|finance|fiscal|ways and means|revenue|taxation|judiciary|education|health"
    r"|agriculture|transportation|commerce|labor|energy|environment|resources|affairs|services|government"
    r"|insurance|banking|elections|corporations|minerals|management|oversight|policy|utilities|development"
    r"|safety|veterans|technology|ethics|miembros|comision|camara|senado)\b|^house \w"
)


def words_of(text: str) -> Words:
    """Without accents, case or punctuation."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
        text = text.casefold().translate(_PLAIN_LETTERS)
    return tuple(re.findall(r"[^\W_ʻʼ]+", text.casefold()))


def fold(name: str) -> str:
    return " ".join(words_of(re.sub(r"['’]", "", name)))


class Reading(NamedTuple):
    """One way to part a printed name. A surname has no spaces, so that `De La Rosa` is `DeLaRosa`."""

    surname: str
    given: Words
    #: False where the given name follows with no comma, or where part of the surname is left out.
    plain: bool = True


class PrintedName(NamedTuple):
    words: Words
    after_comma: Words
    #: What stood in brackets or quotes: a given name, a nickname or an initial.
    aside: Words
    suffix: str | None
    #: What a title, such as `Senator`, says.
    chamber: Chamber | None
    #: The words of a district or a place.
    seat: Words

    def readings(self) -> Iterator[Reading]:
        words = self.words
        if self.after_comma:
            for given in filter(None, (self.after_comma, self.aside)):
                yield Reading("".join(words), given)
                yield from (Reading(part, given, plain=False) for part in parts_of(words))
            return
        yield Reading("".join(words), self.aside)
        for cut in range(1, len(words)):
            before, after = words[:cut], words[cut:]
            for given in filter(None, (before, self.aside)):
                yield Reading("".join(after), given)
            yield from (Reading("".join(after[:end]), before, plain=False) for end in range(1, len(after)))
            yield Reading("".join(before), after, plain=all(len(word) == 1 for word in after))

    @property
    def names_a_body(self) -> bool:
        """A committee, a delegation or an office, which vendors often call a person."""
        return bool(_BODY.search(" ".join(self.words + self.after_comma)))


def are_other_generations(suffixes: Collection[str], others: Collection[str]) -> bool:
    """`Sr.` is not `Jr.`, but `II` may be. No suffix says nothing."""
    mine, theirs = ({_GENERATIONS[suffix] for suffix in each} for each in (suffixes, others))
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def parts_of(surname: Words) -> set[str]:
    """The beginnings and endings of a compound surname."""
    return {"".join(part) for cut in range(1, len(surname)) for part in (surname[:cut], surname[cut:])}


def read_name(printed: str) -> PrintedName:
    text = _AND_OTHERS.sub("", standard_name(printed))
    asides = [_PARTY_AND_SEAT.sub("#", "".join(found).strip()) for found in _ASIDE.findall(text)]
    text = _ASIDE.sub(" ", text).strip()
    seats = [aside for aside in asides if re.search(r"^#|^of\s|\d", aside)]
    asides = [aside for aside in asides if aside not in seats]
    if place := _PLACE.search(text) or _NUMBERED_SEAT.search(text):
        seats.append(place[1])
        text = text[: place.start()] + " " + text[place.end() :]
    suffix = next((found.lower() for found in _SUFFIX.findall(text.strip()) if found), None)
    surname, _, given = _SUFFIX.sub("", text.strip()).partition(",")
    titles, parts = zip(*map(_without_titles, (surname, given, next(iter(asides), ""))), strict=True)
    words, after_comma, aside = (words_of(_spaced_initials(part, printed.isupper())) for part in parts)
    if not words:
        words, after_comma, aside = (after_comma, (), aside) if after_comma else (aside, (), ())
    seat = district_key(_NUMBERED_SEAT.sub(r"\1", " ".join(seats))).split()
    return PrintedName(words, after_comma, aside, suffix, next(filter(None, titles), None), tuple(seat))


def _without_titles(text: str) -> tuple[Chamber | None, str]:
    chamber: Chamber | None = None
    while title := _TITLE.match(text):
        chamber = "upper" if title["upper"] else "lower" if title["lower"] else chamber
        text = text[title.end() :]
    return chamber, text


def _spaced_initials(text: str, all_capitals: bool) -> str:
    """`Smith DB` has two initials, but `ED SMITH` has a name."""
    return _RUN_OF_INITIALS.sub(
        lambda pair: pair[0] if all_capitals and re.search("[AEIOUY]", pair[0]) else " ".join(pair[0]), text
    )
