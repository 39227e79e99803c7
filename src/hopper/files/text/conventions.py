"""How legislatures show old and new law, beyond the strike-through and underline that need no rule."""

import re
from dataclasses import dataclass
from typing import Self

from hopper.files.text.redline import STRUCK_MATTER, Matter, without_redline
from hopper.legislatures import legislature

ENACTING_CLAUSE = re.compile(
    r"be it (?:further )?(?:enacted|resolved|ordained)|\bdo(?:es)? enact\b|\benacts?(?: as follows)?:"
    r"|it is (?:hereby )?enacted|\bresolved(?:,| by| that)",
    re.IGNORECASE,
)
_LONGEST_CLAUSE = 150
_BRACKET_LEGEND = re.compile(r"(?is)matter\b.{0,40}\bbrackets\b.{0,90}\b(?:omitted|deleted|removed)")
_BRACKETED = re.compile(r"\[(?!-)(?! *\])([^\[\]]+)(?<!-)\]")
_STRUCK_IN_BRACKETS = re.compile(r"\[ ?(?=\[-)|(?<=-\]) ?\]|(?<=\[-)\[|\](?=-\])")
_ADDED_SIGN = re.compile(r"\{\+|\+\}")
_AMENDS = re.compile(r"read as follows:?$")
_PART_HEADING = re.compile(r"(?:SUB)?PART [A-Z]+(?:-\w+)?")
_CAPITAL_WORD = r"[^\sa-z\0]*[A-Z][^\sa-z\0]*"
_CAPITALS = re.compile(rf"(?<![^\s\0]){_CAPITAL_WORD}(?:(?: [^\sa-zA-Z\0]+)* {_CAPITAL_WORD})*(?![^\s\0])")


@dataclass(frozen=True)
class Conventions:
    struck_in_brackets: bool = False
    added_in_italics: bool = False
    added_in_bold: bool = False
    #: Only where the underline is lost, as in New York's plain text.
    added_in_capitals: bool = False

    @classmethod
    def of(cls, state: str) -> Self:
        texts = legislature(state).texts
        return cls(texts.struck_in_brackets, texts.added_in_italics, texts.added_in_bold)

    def matter_of(self, *, struck: bool, underlined: bool, italic: bool, bold: bool) -> Matter:
        if struck:
            return Matter.STRUCK
        added = underlined or (italic and self.added_in_italics) or (bold and self.added_in_bold)
        return Matter.ADDED if added else Matter.PLAIN

    def apply(self, text: str) -> str:
        """Before the enacting clause, brackets, capitals and type faces are only ornament."""
        if "[" not in text and "]" not in text and "+" not in text and not self.added_in_capitals:
            return text
        start = _start_of_body(text)
        front, body = text[:start], text[start:]
        if "[-" in body or "-]" in body:
            body = _STRUCK_IN_BRACKETS.sub("", body)
        if self.added_in_italics or self.added_in_bold:
            front = _ADDED_SIGN.sub("", front)
        if self.struck_in_brackets or ("brackets" in text.lower() and _BRACKET_LEGEND.search(text)):
            body = _BRACKETED.sub(lambda found: Matter.STRUCK.around(without_redline(found[1])), body)
        return front + (_redline_capitals(body) if self.added_in_capitals else body)


def _start_of_body(text: str) -> int:
    """After the enacting clause's paragraph; or before it, where it goes on into the law."""
    if not (clause := ENACTING_CLAUSE.search(text)):
        return 0
    end = text.find("\n", clause.end(), clause.end() + _LONGEST_CLAUSE)
    return (end if end >= 0 else text.rfind("\n", 0, clause.start())) + 1


def _redline_capitals(body: str) -> str:
    paragraphs = body.split("\n")
    ordinary_words = set(re.findall(r"\b[a-z]{2,}\b", body))
    first = next((index + 1 for index, paragraph in enumerate(paragraphs) if _AMENDS.search(paragraph)), None)
    if first is None:
        return body
    return "\n".join([*paragraphs[:first], *(_with_capitals_added(one, ordinary_words) for one in paragraphs[first:])])


def _with_capitals_added(paragraph: str, ordinary_words: set[str]) -> str:
    if _PART_HEADING.fullmatch(paragraph):
        return paragraph
    struck = iter(STRUCK_MATTER.findall(paragraph))
    # A NUL stands in for each struck passage, so that no run of capitals reaches into one.
    rest = STRUCK_MATTER.sub("\0", paragraph)
    if rest.isupper() and "\0" not in rest:
        return Matter.ADDED.around(rest)

    def added_if_new(run: re.Match[str]) -> str:
        """One word in capitals may be old law's acronym, unless it replaces something or is an ordinary word."""
        words = re.findall(r"[A-Z]{2,}", run[0])
        replaces = "\0" in rest[max(0, run.start() - 2) : run.start()]
        is_new = replaces or len(words) > 1 or any(word.lower() in ordinary_words for word in words)
        return Matter.ADDED.around(run[0]) if is_new else run[0]

    return re.sub("\0", lambda _: next(struck), _CAPITALS.sub(added_if_new, rest))
