"""Bytes to text, for every file that Hopper reads."""

from charset_normalizer import from_bytes

from hopper.errors import BadInput

#: The library's names, and the codecs that also drop a byte-order mark.
_CODECS = {"ascii": "utf-8-sig", "utf_8": "utf-8-sig"} | {
    name: name for name in ("utf_16", "utf_16_le", "utf_16_be", "cp1252")
}


def encoding_of(body: bytes) -> str:
    # What a file declares is not asked: an editor that saves it again leaves the old declaration.
    if (match := from_bytes(body, cp_isolation=list(_CODECS), preemptive_behaviour=False).best()) is None:
        raise BadInput("it is not text in UTF-8, UTF-16 or Windows-1252")
    return _CODECS[match.encoding]


def as_text(body: bytes) -> str:
    return body.decode(encoding_of(body))
