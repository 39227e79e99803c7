"""Tells a block page from a page. One is reported, and is never worked round or sent to repair."""

import re

from hopper.core.errors import BadInput, ServiceDown
from hopper.sources.defined.pages import read_page, text_of

_TITLE = re.compile(
    r"(?i)(?:request rejected|access denied|just a moment|attention required|pardon our interruption|(?:403 )?forbidden"
    r"|(?:human|bot) verification|are you (?:a )?(?:robot|human)|security check(?:point)?|(?:429 )?too many requests"
    r"|(?:request|access|you have been|web page) blocked|ddos-guard|(?:radware )?captcha(?: page)?"
    r"|access to this page has been denied|error: the request could not be satisfied)[\s.!?…]*(?:\| cloudflare)?"
)
#: What the makers of block pages put in their pages. Their scripts in ordinary pages match none of these.
_MARKUP = re.compile(
    rb"(?i)the requested url was rejected|window\._cf_chl_opt|incapsula incident id|px-captcha"
    rb"|geo\.captcha-delivery\.com|AwsWafIntegration\.getToken|sucuri website firewall - access denied"
)
_WORDS = re.compile(
    r"(?i)access (?:is |has been )?denied|captcha"
    r"|\b(?:you|your|this request|access)\b[^.]{0,50}\b(?:blocked|banned|rejected)"
    r"|(?:verify|confirm|prove)\w* (?:that )?you(?: are|'re) (?:a |not a )?(?:human|robot)|unusual traffic"
    r"|automated (?:access|requests|traffic|queries)|checking your browser|too many requests"
)
_LONGEST_TEXT = 1500
_MOST_BYTES = 500_000


def blocked(url: str, sign: str) -> ServiceDown:
    return ServiceDown(
        f"{url} answered with a block page ({sign}), so the site was asked no more. "
        "Ask its owner for access, or lower `rate_limit_rps`."
    )


def block_page_in(body: bytes, unreadable: bool = False) -> str | None:
    """The words that show a block page. A bill may use them too, so mere words count only if it is `unreadable`."""
    if len(body) > _MOST_BYTES or not body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return None
    try:
        root = read_page(body).root
    except BadInput:
        return None
    if _TITLE.fullmatch(title := " ".join((root.findtext(".//title") or "").split())):
        return title
    if len(text := " ".join(text_of(root).split())) > _LONGEST_TEXT:
        return None
    if markup := _MARKUP.search(body):
        return markup[0].decode()
    return words[0] if unreadable and (words := _WORDS.search(text)) else None
