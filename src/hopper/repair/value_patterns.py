"""What bill numbers, dates and chambers look like on a page, and when two printed values are one."""

import re
import unicodedata
from datetime import date

from hopper.core.errors import BadInput
from hopper.records import Chamber
from hopper.sources.defined.dates import printed_date

_MONTH = r"(?i:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[A-Za-z]*\.?"
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?,? +)"
_DATE_FORMS = (
    r"\d{4}-\d\d-\d\d",
    r"\d\d?[/.-]\d\d?[/.-]\d{2,4}",
    rf"{_MONTH} +\d\d?(?:st|nd|rd|th)?,? +\d{{4}}",
    rf"\d\d?[ -]{_MONTH},?[ -]\d{{4}}",
    rf"\d\d?-{_MONTH}-\d\d\b",
)
DATE = f"{_WEEKDAY}?(?:{'|'.join(_DATE_FORMS)})"
BILL_NUMBER = r"\b[A-Z](?:\.? ?[A-Z]){0,5}\.? *\d+[A-Z]?\b"
CHAMBER = r"(?i:House|Senate|Assembly)\b|[HSA]\b"
HONORIFIC = r"(?:Senators?|Sens?\.|Representatives?|Reps?\.|Delegates?|Dels?\.|Assembly ?(?:[Mm]embers?|man|woman))"

_CHAMBERS: dict[str, Chamber] = {
    **dict.fromkeys(("senate", "s", "upper"), "upper"),
    **dict.fromkeys(("house", "assembly", "h", "a", "lower"), "lower"),
}
_WORD = re.compile(r"[^\W\d_]+|\d+")
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—‑", "''\"\"---")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def spelling(text: str) -> str:
    """Case, spacing and the style of quotes and dashes are a site's to change. No word or sign is."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)
    return "".join(text.lower().split()).rstrip(".")


def date_like(printed: str) -> str:
    """The form of dates that are printed as this one is."""
    forms = (weekday + form for weekday in ("", _WEEKDAY) for form in _DATE_FORMS)
    return next((form for form in forms if re.fullmatch(form, printed)), DATE)


def day_of(text: str | None) -> date | None:
    try:
        return printed_date(text) if text else None
    except BadInput:
        return None


def chamber_of(text: str | None) -> Chamber | None:
    return _CHAMBERS.get(next(iter(words(text or "")), ""))
