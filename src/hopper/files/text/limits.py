"""A line or a tag takes a few bytes to write, and hundreds once it is read."""

from hopper.core.errors import BadInput

#: The longest real bills have under 100,000 lines.
MOST_LINES_OR_TAGS = 1_000_000


def check_count(count: int, of_what: str) -> None:
    if count > MOST_LINES_OR_TAGS:
        raise BadInput(f"it has more than {MOST_LINES_OR_TAGS:,} {of_what}, the limit for one text")
