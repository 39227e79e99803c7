"""Bytes to text, for every file that Hopper reads."""

from hopper.core.errors import BadInput

NO_TEXT = "it is not text in UTF-8, UTF-16 or Windows-1252"
UTF_8, WINDOWS = "utf-8-sig", "cp1252"
#: The library's names in order of preference, and the codecs that also drop a byte-order mark. Latin-1 fits any
#: bytes, so it stands for a text with stray ones, which would else pass for UTF-16 without its mark.
_CODECS = {
    "utf_16": "utf-16", "ascii": UTF_8, "utf_8": UTF_8, "cp1252": WINDOWS, "latin_1": UTF_8, "utf_16_le": "utf-16-le",
}  # fmt: skip
#: No punctuation or script is this messy to the library. The NULs of UTF-16, read byte by byte, are.
_TOO_MESSY = 3


def encoding_of(body: bytes) -> str:
    from charset_normalizer import from_bytes  # Slow to load, and most commands read no file.

    # A declaration is not asked, as editors leave it stale.
    found = from_bytes(body, 1, 64, _TOO_MESSY, cp_isolation=list(_CODECS), preemptive_behaviour=False)
    fitting = {name for match in found for name in match.could_be_from_charset}
    return next((codec for name, codec in _CODECS.items() if name in fitting), UTF_8)


def as_text(body: bytes) -> str:
    try:
        return body.decode(encoding_of(body))
    except UnicodeDecodeError:
        raise BadInput(NO_TEXT) from None
