"""Extracted values as a bill. A staged payload holds the values as printed, and needs no layout to be read."""

import re
from datetime import date

from hopper.records import Action, Bill, Chamber, Measure, Sponsor
from hopper.sourcekit.formats import Json, Shape
from hopper.sources.defined.dates import printed_date

_CHAMBERS: dict[Chamber, str] = {"upper": r"s|sen(ate)?\b.*|upper", "lower": r"[ha]|(house|assembly|lower)\b.*"}
_MEASURES: dict[Measure, str] = {
    "joint resolution": r"\bjoint\b|^[has]j(r|m|res)?\b",
    "concurrent resolution": r"\bconcurrent\b|^[has]c(r|m|onres)\b",
    "resolution": r"resolution|memorial|^[hasl](r|m|res)\b",
}
_NO_PERSON = re.compile(r"(?i)\b(?:committee|delegation|commission|council|caucus)\b")


def day_of(text: str | None) -> date | None:
    return printed_date(text) if text else None


def _parse(fields: Json) -> Bill:
    letters = "".join(re.findall(r"[a-z]", re.split(r"\d", fields["identifier"].lower())[0]))
    kind = fields.get("measure", letters).lower()
    actions = [
        Action(day_of(row.get("date")), row["description"], _chamber(row.get("chamber", "")))
        for row in fields.get("actions", ())
    ]
    days = [action.date for action in actions if action.date]
    return Bill(
        title=fields["title"],
        measure=next((measure for measure, signs in _MEASURES.items() if re.search(signs, kind)), "bill"),
        chamber=_chamber(letters[:1]),
        url=fields.get("url"),
        introduced_date=day_of(fields.get("introduced_date")),
        last_action_date=day_of(fields.get("last_action_date")),
        summary=fields.get("summary"),
        subjects=tuple(sorted(fields.get("subjects", ()))),
        actions=tuple(reversed(actions) if days and days[0] > days[-1] else actions),
        sponsors=_sponsors(fields),
    )


def _chamber(text: str) -> Chamber | None:
    return next((chamber for chamber, words in _CHAMBERS.items() if re.fullmatch(words, text.lower())), None)


def _sponsors(fields: Json) -> tuple[Sponsor, ...]:
    """Where a site has one list for all, the first leads."""
    listed = fields.get("sponsors", [])
    leads = listed if "cosponsors" in fields else listed[:1]
    return tuple(
        Sponsor(name, "primary" if name in leads else "cosponsor", is_person=not _NO_PERSON.search(name))
        for name in dict.fromkeys([*listed, *fields.get("cosponsors", ())])
    )


BILL = Shape("page", Bill, _parse, ordered=frozenset({"sponsors", "cosponsors", "actions", "versions"}))
