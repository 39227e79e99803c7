"""What is staged of an old database's rows. A payload is already in Hopper's terms, and needs no map to be read."""

import re
from itertools import takewhile

import msgspec
from msgspec.structs import replace

from hopper.files.text.conventions import Conventions
from hopper.files.text.extraction import from_text
from hopper.records import Bill, Member, Text
from hopper.sourcekit.formats import Json, Shape

NAME = "legacy"


def key_of(slug: str) -> str:
    return f"{NAME}:{slug}"


def _family_of(slug: str, name: str) -> str:
    """What a slug starts with, before any name or number: `ny-leg` or `state-new-york`."""
    own = set(re.findall(r"[a-z]+", name.lower()))
    return "-".join(takewhile(lambda part: part.isalpha() and part not in own, re.split(r"[-_.]", slug.lower())))


def _person(payload: Json) -> Member:
    member = msgspec.convert(payload["person"], Member)
    # Each of the old pipeline's sources made slugs of its own, and so listed the same people again.
    terms = tuple(replace(term, end_is_stated=True) for term in member.terms)
    return replace(member, terms=terms, list_name=_family_of(payload["slug"], member.name))


def _text(payload: Json) -> Text:
    text = msgspec.convert(payload, Text)
    return replace(text, text=from_text(text.text, Conventions()))


PERSON = Shape("person", Member, _person, ordered=frozenset({"keys"}), keeps_emptied_parts=False)
BILL = Shape(
    "bill",
    Bill,
    lambda payload: replace(msgspec.convert(payload["bill"], Bill), status_is_hint=True),
    ordered=frozenset({"sponsors"}),
    keeps_emptied_parts=False,
)
TEXT = Shape("text", Text, _text, keeps_emptied_parts=False, printed_text="text")
