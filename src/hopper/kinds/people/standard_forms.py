"""One spelling for names, parties, districts and contact details, whatever the source."""

import re
import unicodedata
from contextlib import suppress
from urllib.parse import urlsplit

_PARTIES = {
    spelling: party
    for party, spellings in {
        "Democratic": ("d", "dem", "democrat", "democratic"),
        "Republican": ("r", "rep", "gop", "republican"),
        "Independent": ("i", "ind", "independent"),
        "Nonpartisan": ("np", "non partisan", "nonpartisan"),
        "Libertarian": ("l", "libertarian"),
        "Conservative": ("c", "con", "conservative"),
        "Working Families": ("wf", "wfp", "working families"),
        "Democratic-Farmer-Labor": ("dfl", "democratic farmer labor"),
    }.items()
    for spelling in spellings
}
_MAJOR_PARTIES = ("Democratic", "Republican")
# UTF-8 that was read as Latin-1: `Oâ\x80\x99Brien`, `MartÃ\xadnez`.
_MISREAD = re.compile(r"[ÃÂâ][\x80-\xbf€]")
_PUNCTUATION = str.maketrans("‘’\x92“”‐‑", "'''\"\"--", "\u200b\ufeff\xad")
_PHONE = re.compile(r"(?:\+?1\W*)?\(?(\d{3})\W*(\d{3})\W*(\d{4})(?:\W*(?:x|ext\w*)\W*(\d+))?", re.IGNORECASE)
_EMAIL = re.compile(r"(?:mailto:)?([^\s@:<>]+@[\w-]+(?:\.[\w-]+)+)", re.IGNORECASE)
_PROFILE_PAGE = re.compile(r"(?:https?://)?(?:\w+\.)?(?:twitter|x|facebook|instagram|youtube)\.com/(?:user/)?|@")
_NETWORKS = ("twitter", "facebook", "instagram", "youtube")


def standard_name(name: str) -> str:
    """Its spelling and case are the person's own; only damage, typography and spacing are changed."""
    if not name.isascii():
        for encoding in ("latin-1", "cp1252") if _MISREAD.search(name) else ():
            with suppress(UnicodeError):
                name = name.encode(encoding).decode()
        name = unicodedata.normalize("NFC", name).translate(_PUNCTUATION)
    return " ".join(name.split()).replace(" ,", ",")


def standard_party(party: str | None) -> str | None:
    """A fusion label keeps all its parties, the major one first: `Democratic/Working Families`."""
    parties = (
        _PARTIES.get(re.sub(r"[\s.-]+", " ", part.lower()).strip().removesuffix(" party"), part)
        for part in re.split(r"\s*[/,;]\s*", standard_name(party or ""))
        if part
    )
    return "/".join(sorted(dict.fromkeys(parties), key=lambda name: name not in _MAJOR_PARTIES)) or None


def standard_gender(gender: str | None) -> str | None:
    return {"male": "M", "m": "M", "female": "F", "f": "F"}.get((gender or "").lower(), gender)


def standard_district(district: str | None) -> str | None:
    """`7` for `District 07`, `7A` for `7-a`. A district that has a name keeps it."""
    text = standard_name(district or "")
    if number := re.fullmatch(r"(?:district |[hs]d[ -]?)?0*(\d+)(?:\.0|st|nd|rd|th)?[ -]?([a-c]?)", text, re.I):
        return number[1] + number[2].upper()
    return "At-Large" if re.fullmatch(r"at[ -]?large", text, re.IGNORECASE) else text or None


def standard_link(url: str | None) -> str | None:
    """None for anything but a web address, since links are shown on pages."""
    url = re.sub(r"^(?://|(?=www\.))", "https://", (url or "").strip()).replace(" ", "%20")
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.hostname and url.isprintable() else None


def standard_phone(phone: str) -> str | None:
    """`334-261-0592`, with ` ext. 12` where there is one. Anything else with a number in it is kept as it is."""
    if match := _PHONE.fullmatch(phone.strip()):
        return "-".join(match.groups()[:3]) + (f" ext. {match[4]}" if match[4] else "")
    return " ".join(phone.split()) if re.search(r"\d", phone) else None


def _standard_detail(kind: str, detail: str) -> str | None:
    if kind in ("website", "contact_form"):
        return standard_link(detail)
    if kind == "phone":
        return standard_phone(detail)
    if kind == "email":
        return match[1].lower() if (match := _EMAIL.fullmatch(detail.strip())) else None
    if kind == "address":
        return ", ".join(filter(None, map(standard_name, re.split(r"[;,\n]", detail))))
    if kind in _NETWORKS:
        return _PROFILE_PAGE.sub("", detail.strip()).rstrip("/")
    return detail.strip()


def standard_contact(contact: dict[str, str]) -> dict[str, str]:
    return {kind: standard for kind, detail in contact.items() if (standard := _standard_detail(kind, detail))}
