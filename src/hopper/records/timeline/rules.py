"""Rules over `plain_words`: how one is written, and how a list of them is tried."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hopper.records import Chamber
from hopper.records.timeline.acts import Act

CHAMBER = "(?:house|senate|assembly|council|h|s)"
CARRIED = "(?:adopted|adopts|agreed to|prevailed|prevails|passed|carried)"
LOST = (
    "(?:failed|fails|failure|lost|rejected|rejects|defeated|refused|refuses"
    "|not (?:adopted|agreed to|passed|concurred)|did not (?:concur|prevail|pass))"
)
CHANGE = "(?<!without )(?:amendment|substitute)"


class Rule(NamedTuple):
    act: Act
    pattern: re.Pattern[str]
    #: Who acts, where the phrase itself tells.
    chamber: Chamber | None = None


def pattern_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases, as whole words. ` ... ` stands for any words between, or none."""
    # The words are searched with a space before them: a pattern that opens with a literal is tried only there.
    either = re.sub(r"(?<!\[)\^", "(?<=^ )", "|".join(phrases).replace(" ... ", " (?:.* )?"))
    return re.compile(rf" (?:{either})(?!\S)")


def rule(act: Act, *phrases: str) -> Rule:
    return Rule(act, pattern_of(phrases))


def first_match(rules: Iterable[Rule], words: str) -> Rule | None:
    spaced = f" {words}"
    for candidate in rules:
        if candidate.pattern.search(spaced):
            return candidate
    return None
