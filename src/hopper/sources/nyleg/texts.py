"""New York's plain text, which is the printed page: new law is in capitals, and repealed law in brackets."""

import re

from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_plain

_CONVENTIONS = Conventions(struck_in_brackets=True, added_in_capitals=True)
_PRINT_NUMBER = r"[SA]\. ?\d+(?:--[A-Z])?"
_FOOTER = re.compile(r"(?m)^ *EXPLANATION--Matter in .*\n.*old law to be omitted\. *$|^ *LBD\d+-\d+-\d+ *$")
#: `A. 100  2`, `S. 7--A  2  A. 9--A`, or in a budget bill the page and the drafting number.
_HEAD = re.compile(rf"(?m)^ *(?:{_PRINT_NUMBER} +\d+(?: +{_PRINT_NUMBER})?|\d+ +\d{{5}}-\d\d-\d) *$")
_LETTER_SPACED = re.compile(r"(?m)^ *[A-Z](?: {1,3}[A-Z-]){6,} *$")


def cleaned(printed: str) -> str:
    pages = _HEAD.sub("\f", _FOOTER.sub("", printed.replace("\r\n", "\n")))
    return from_plain(_LETTER_SPACED.sub(_closed_up, pages), _CONVENTIONS, hyphenates=True)


def _closed_up(heading: re.Match[str]) -> str:
    return re.sub(r"(?<=\S) (?=\S)", "", heading[0])
