"""A layout: where each field of a bill is, in one design of a page or reply."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

#: A field holds one text, a list of texts, or a list of rows with these parts, the first of which a row must have.
SINGLE_FIELDS = ("identifier", "session", "title", "measure", "summary", "introduced_date", "last_action_date", "url")
LIST_FIELDS = ("sponsors", "cosponsors", "subjects")
ROW_FIELDS = {"actions": ("description", "date", "chamber"), "versions": ("url", "name", "date")}
FIELDS = (*SINGLE_FIELDS, *LIST_FIELDS, *ROW_FIELDS)
#: Without these there is no bill.
ESSENTIAL = ("identifier", "session", "title")
_XPATH_WORDS = """
    and boolean ceiling comment concat contains count div false floor id lang last local-name mod name namespace-uri
    node normalize-space not number or position processing-instruction re:match re:replace re:test round starts-with
    string string-length substring substring-after substring-before sum text translate true
"""


class Selector(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    """Picks nodes, takes their text, then applies `pattern` and `split`. Raises `ValueError` if it cannot work."""

    #: At most one of these five says where to look. With none, it is the whole page, record or row.
    css: str | None = None
    xpath: str | None = None
    #: JMESPath, for JSON.
    path: str | None = None
    #: The page's own address.
    address: bool = False
    #: A constant.
    value: str | int | None = None
    #: Read this attribute instead of the text.
    attribute: str | None = None
    #: Keeps every match, or its first group. `^` and `$` match at each line; `<br>` and blocks end a line.
    #: In a field of rows, named groups are a row's parts.
    pattern: str | None = None
    #: A regular expression that separates several values in one text.
    split: str | None = None
    #: For a field of rows: a selector for each part, relative to the row.
    parts: "dict[str, Selector]" = {}
    #: A page on which a required field finds nothing is not staged.
    required: bool = True

    def __post_init__(self) -> None:
        places = [name for name in ("css", "xpath", "path", "address", "value") if getattr(self, name)]
        if len(places) > 1:
            raise ValueError(f"give only one of {' and '.join(places)}")
        for kind in ("css", "xpath", "path", "pattern", "split"):
            if (expression := getattr(self, kind)) is not None:
                compiled(kind, expression)

    @property
    def row_parts(self) -> set[str]:
        return {*self.parts, *(compiled("pattern", self.pattern).groupindex if self.pattern else ())}


class Layout(Struct, frozen=True):
    """Raises `ValueError` for fields that could not make a bill."""

    name: str
    fields: dict[str, Selector]

    def __post_init__(self) -> None:
        for field, selector in self.fields.items():
            check_field(field, selector)
        check_essentials(self.fields)


def check_essentials(fields: Mapping[str, Selector]) -> None:
    if missing := [field for field in ESSENTIAL if field not in fields]:
        raise ValueError(f"a layout needs the field {missing[0]}")


def check_field(field: str, selector: Selector) -> None:
    if field not in FIELDS:
        raise ValueError(f"{field!r} is no field; choose from {', '.join(FIELDS)}")
    if field in ESSENTIAL and not selector.required:
        raise ValueError(f"{field} is always required")
    if field not in ROW_FIELDS:
        if selector.parts:
            raise ValueError(f"only {' and '.join(ROW_FIELDS)} have parts")
        return
    allowed = ROW_FIELDS[field]
    given = selector.row_parts
    if unknown := given - set(allowed):
        raise ValueError(f"{min(unknown)!r} is no part of {field}; choose from {', '.join(allowed)}")
    if allowed[0] not in given:
        raise ValueError(f"{field} needs the part {allowed[0]}, under `parts` or as (?P<{allowed[0]}>...) in `pattern`")


@lru_cache(maxsize=4096)
def compiled(kind: str, expression: str) -> Any:
    """Raises `ValueError`, with the reason."""
    what, compile_ = _COMPILERS[kind]
    try:
        return compile_(expression)
    except Exception as error:  # Each of the four libraries has errors of its own, and some leak built-in ones.
        raise ValueError(f"{expression!r} is not {what} ({str(error).splitlines()[0].rstrip(':')})") from None


def _css(expression: str) -> Any:
    from cssselect import HTMLTranslator

    return _xpath(HTMLTranslator().css_to_xpath(expression))


def _xpath(expression: str) -> Any:
    from lxml import etree

    find = etree.XPath(expression, smart_strings=False, namespaces={"re": "http://exslt.org/regular-expressions"})
    # lxml notices an unknown function only on a page that makes it call it.
    called = re.findall(r"([a-zA-Z][\w-]*(?::[\w-]+)?)\s*\(", re.sub(r"""'[^']*'|"[^"]*\"""", "''", expression))
    if unknown := set(called).difference(_XPATH_WORDS.split()):
        raise ValueError(f"XPath 1.0 has no function {min(unknown)}")
    find(etree.Element("html"))
    return find


def _path(expression: str) -> Any:
    import jmespath

    return jmespath.compile(expression)


def _regex(expression: str) -> re.Pattern[str]:
    return re.compile(expression, re.MULTILINE)


_COMPILERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "css": ("a CSS selector", _css),
    "xpath": ("an XPath", _xpath),
    "path": ("a JMESPath", _path),
    "pattern": ("a regular expression", _regex),
    "split": ("a regular expression", _regex),
}
