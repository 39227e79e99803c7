"""The words of GPO's two HTML renderings: typed text inside `<pre>`, and the XHTML of 2026."""

import html
import re

from hopper.core.errors import BadInput
from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_html
from hopper.files.text.page_margins import body_lines
from hopper.files.text.redline import Matter, Span, redlined, stored
from hopper.files.text.wrapping import unwrapped

_PRE = re.compile(r"(?is)<pre>(.*)</pre>")
_MARGIN_NOTE = re.compile(r"(?s)<<NOTE:.*?>> ?|\s*\[\[Page [^\]]*\]\]\s*?(?=\n *\S)|</?DOC>|<all>")
_STRUCK = re.compile(r"(?s)<DELETED>(.*?)(?:</DELETED>|\Z)")
_KIND = re.compile(r"(?im)^ *(?:A BILL|AN ACT|(?:JOINT |CONCURRENT )?RESOLUTION|AMENDMENTS?:?) *$")
_END_MATTER = re.compile(
    r"(?m)^ *(?:Passed the (?:House of Representatives|Senate) \w+ \d|Attest:|Approved \w+ \d+, \d{4}\.$"
    r"|Speaker of the House of Representatives\.$|(?:Union |House |Private )?Calendar No\. \d+$"
    r"|\d+\w\w CONGRESS$|LEGISLATIVE HISTORY--)"
)
_FORMULA = re.compile(
    r"(?i)(?:Be it enacted|Resolved) by the (?:Senate|House)[^\n]{0,120}?(?:in Congress assembled|concurring\)),? ?"
    r"(?:\(two-thirds of each House concurring therein\), ?)?"
    r"|(?<=\n)Resolved, "
)
_TYPED_SIGNS = {"``": "“", "''": "”", "`": "‘", "--": "—"}


def whole_text(markup: str) -> str:
    """With the front and end matter, which name and date the version."""
    if "<pre>" not in markup[:1024].lower():
        return from_html(markup, Conventions())
    if not (typed := _PRE.search(markup)):
        raise BadInput("the HTML is cut off")
    parts = _STRUCK.split(_MARGIN_NOTE.sub("", html.unescape(typed[1])))
    return redlined(Span(part, Matter.STRUCK if index % 2 else Matter.PLAIN) for index, part in enumerate(parts))


def take_apart(whole: str) -> tuple[str, str]:
    """The front and end matter; and the text as the XML has it, from the official title on."""
    start = kind.end() if (kind := _KIND.search(whole)) else 0
    end = found.start() if kind and (found := _END_MATTER.search(whole, start)) else len(whole)
    text = stored(unwrapped(body_lines(whole[start:end])))
    text = re.sub(r"``|''|`|--(?!\])(?<!\[--)", lambda sign: _TYPED_SIGNS[sign[0]], _FORMULA.sub("", text, count=1))
    return f"{whole[:start]}\n{whole[end:]}", stored(text.split("\n"))
