"""Bytes to text, for every file that Hopper reads."""

from hopper.core.errors import BadInput

#: The library's names, and the codecs that also drop a byte-order mark.
_CODECS = {"ascii": "utf-8-sig", "utf_8": "utf-8-sig", "utf_16": "utf-16", "utf_16_le": "utf-16-le", "cp1252": "cp1252"}


def encoding_of(body: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to load, and most commands read no file.

    # Every byte must fit, but only the start is judged for how plain it looks: one Vietnamese or Chinese name
    # further on would else tip good UTF-8 to Windows-1252. A declaration is not asked, as editors leave it stale.
    match = from_bytes(body, steps=1, chunk_size=64, cp_isolation=list(_CODECS), preemptive_behaviour=False).best()
    if match is None:
        raise BadInput("it is not text in UTF-8, UTF-16 or Windows-1252")
    return _CODECS[match.encoding]


def as_text(body: bytes) -> str:
    return body.decode(encoding_of(body))
