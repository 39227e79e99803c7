"""Enough of a JSON file to recognise it by, whatever the order of its keys."""

import re

from hopper.files.documents import MEGABYTE, Document

#: A bill may open with its text, its abstract or its roll calls, before any field that tells the route.
_LONGEST_OPENING = 8 * MEGABYTE
_VENDOR_WORD = re.compile(r'"ocd-|"(?:_id|abstracts|raw_text|voter_name|media_type)"')


def opening(document: Document) -> str:
    """Empty unless it is JSON. It goes past the head only where that has a word of the vendor's."""
    head = document.head
    if not head.startswith(("{", "[")):
        return ""
    if document.size <= len(document.first_bytes) or not _VENDOR_WORD.search(head):
        return head
    with document.open() as stream:
        return stream.read(min(document.size, _LONGEST_OPENING)).decode(document.encoding, "replace")
