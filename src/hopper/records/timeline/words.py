"""A clerk's line reduced to plain words, so that one rule serves every legislature's spelling of it."""

import re
import unicodedata

#: What happened is said early in a line. The rest lists voters, and would only slow the rules.
LONGEST_READ = 300

_SHORT_FORMS = {
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
    "adopted": "adptd",
    "amendment": "am amd amdt amdts amend amendments amnd",
    "approved": "approval",
    "chapter": "ch chap chaptered",
    "committee": "cmte com comm committees coms comte",
    "committee of the whole": "cow",
    "committee substitute": "cs",
    "companion": "comp",
    "do not pass": "dnp",
    "do pass": "dp",
    "do pass amended": "dpa",
    "favorable": "fav favorably",
    "first consideration": "p1c",
    "governor": "gov governors",
    "introduced": "intro introduction",
    "lieutenant": "lt",
    "motion adopted": "aa ma",
    "motion failed": "mf",
    "ought not to pass": "ontp",
    "ought to pass": "otp",
    "public": "pub",
    "public law": "pl",
    "reading": "rdg readers",
    "recommended": "rec recommend recommendation recommendations recommending recommends",
    "referred": "recommit recommitted ref refer referral rerefer rereferred",
    "rejected": "rej",
    "reported": "report reports reptd rereported rpt rptd",
    "second consideration": "p2c",
    "senate": "sen",
    "substitute": "sub subst",
    "unfavorable": "adverse adversely unfav unfavorably",
    "veto": "vetoes",
}
_PLAIN_FORMS = {short: plain for plain, shorts in _SHORT_FORMS.items() for short in shorts.split()}
_PUNCTUATED_FORMS = {
    "w/o": "without",
    "w/out": "without",
    "w/": "with",
    "s/c": "subcommittee",
    "p.l.": "public law",
    "&": "and",
    "ha's": "house amendment",
    "sa's": "senate amendment",
}
_PUNCTUATED = re.compile(r"\b(?:w/(?:o(?:ut)?\b)?|s/c\b|p\.l\.|[hs]a's)|&")
# Left in, "8:00 AM" would speak of an amendment.
_TIME_OF_DAY = re.compile(r"(:\d\d) ?[ap]\.?m\b")

# A leading date or chamber tag, such as "3/4/25:" or "(H)".
_PREFIX = re.compile(r"^(?:(?:#|h|s|lc) )+")
# What follows these words is the fate of another bill.
_ABOUT_ANOTHER_BILL = re.compile(r"\b(?:companion|see|for further action)\b.*")
# A formality that follows a vote, or the journal's page.
_AFTERWORD = re.compile(r"(?: motion to reconsider (?:was )?(?:tabled|laid on (?:the )?table)| [hs] ?j #)$")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[a-z0-9]+")


def all_words(description: str) -> str:
    """Lower-case words with short forms spelt out, no punctuation, and `#` for each run of numbers."""
    text = description[:LONGEST_READ].lower().replace("(s)", " ")
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).replace("’", "'"))
    if "/" in text or "&" in text or "p.l." in text or "a's" in text:
        text = _PUNCTUATED.sub(lambda short: f" {_PUNCTUATED_FORMS[short[0]]} ", text)
    if ":" in text:
        text = _TIME_OF_DAY.sub(r"\1", text)
    words: list[str] = []
    for word in _WORD.findall(text.replace("'", "")):
        if word.isalpha() or word in _PLAIN_FORMS:
            words.append(_PLAIN_FORMS.get(word, word))
        elif words[-1:] != ["#"]:
            words.append("#")
    return _PREFIX.sub("", " ".join(words))


def own_words(words: str) -> str:
    """Those of `all_words` that tell of the line's own bill."""
    return _AFTERWORD.sub("", _ABOUT_ANOTHER_BILL.sub("", words).strip())


def plain_words(description: str) -> str:
    return own_words(all_words(description))
