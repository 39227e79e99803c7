"""A line or a tag takes a few bytes to write, and hundreds once it is read."""

import re

from hopper.core.errors import BadInput

#: The longest real bills have under 100,000 lines.
MOST_LINES_OR_TAGS = 1_000_000
_MARKUP = re.compile(r"(?i)<(?:html|body|p|pre|div|table|br|span|h[1-6]|li|\?xml)\b")


def check_count(count: int, of_what: str) -> None:
    if count > MOST_LINES_OR_TAGS:
        raise BadInput(f"it has more than {MOST_LINES_OR_TAGS:,} {of_what}, the limit for one text")


def is_markup(content: str) -> bool:
    return bool(_MARKUP.search(content, 0, 16_384))


def as_far_as_can_fail(content: str) -> str:
    """Only markup, or too many lines, can make a text unreadable. The start of any other stands for all of it."""
    return content if len(content) > MOST_LINES_OR_TAGS or is_markup(content) else content[:100]
