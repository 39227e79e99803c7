"""Tells a file that may name private donors or payees, even where no format reads it. Such a file is never kept."""

import re
from contextlib import suppress
from typing import Any

from hopper.files.documents import MEGABYTE, Document
from hopper.files.unpacking import DAMAGED, allowed_size, decompressor

# The FEC's files of transactions, by their names, their columns or their rows.
_NAMES = r"(?:it(?:pas2|oth|cont)|oppexp)[\w-]*\.txt|(?:pas2|oth|indiv|oppexp)\d\d\.zip|schedule_[ab]\b"
_COLUMNS = r"contributor_(?:name|last_name)|recipient[_ ]name|payee_last_name|\bTRANSACTION_AMT\b"
_ROWS = r"C\d{8}\"? ?[|,;\t](?:[^|,;\t\n]*[|,;\t]){19}"
_SIGNS = re.compile(f"{_NAMES}|{_COLUMNS}|{_ROWS}", re.IGNORECASE)
_NAMES_IN_BUNDLE = re.compile(_NAMES.encode())
_OVERLAP = 64


def may_name_people(document: Document) -> bool:
    # One stray byte makes a file no text, and leaves every name in it.
    start = document.head or str(document.first_bytes, "latin-1")
    return bool(_SIGNS.search(document.name.rpartition("/")[2]) or _SIGNS.search(start))


def may_hide_people(bundle: Document) -> bool:
    """For a damaged bundle, whose members cannot all be looked at: their names still stand in its bytes."""
    if may_name_people(bundle):
        return True
    with suppress(*DAMAGED), bundle.open() as packed:
        stream: Any = decompress(packed) if (decompress := decompressor(bundle.first_bytes)) else packed
        tail = b""
        # `read` would drop what it had unpacked when it met the damage.
        while chunk := stream.read1(MEGABYTE):
            # What swells past the limit is not searched to its end, and so cannot be cleared.
            if stream.tell() > allowed_size(bundle) or _NAMES_IN_BUNDLE.search(tail + chunk):
                return True
            tail = chunk[-_OVERLAP:]
    return False
