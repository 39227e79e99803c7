"""Keyset cursors: the sort key of the last row, opaque to the reader."""

import base64
from typing import TypeVar

import msgspec

from hopper.queries.parameters import BadParameter

DEFAULT_LIMIT = 25
LARGEST_LIMIT = 500

_Key = TypeVar("_Key", bound=tuple[object, ...])


def encode(*key: object) -> str:
    return base64.urlsafe_b64encode(msgspec.json.encode(key)).decode().rstrip("=")


def decode(cursor: str, key_type: type[_Key]) -> _Key:
    try:
        key = msgspec.json.decode(base64.urlsafe_b64decode(cursor + "=="), type=key_type)
    except (ValueError, msgspec.DecodeError):
        raise bad_cursor() from None
    # PostgreSQL takes no NUL.
    if any(isinstance(part, str) and "\0" in part for part in key):
        raise bad_cursor()
    return key


def bad_cursor() -> BadParameter:
    return BadParameter("cursor", "It is not a `next_cursor` of this list. Leave it out to start again.")
