"""A bill's history may say that its hearing is off, while its vendor's calendar goes on listing it."""

import re
from collections.abc import Collection
from datetime import date, timedelta

from hopper.legislatures import legislature
from hopper.records import ActionType
from hopper.records.timeline import Timeline

_PULLED = re.compile(r"(?i)(?:\b([a-z]{3})[a-z]* (\d\d?),? (?:set for \w+ )?)?\bhearing (?:cancell?ed|postponed)\b")
#: A report may be filed some days after the vote.
_REPORT_LAG = timedelta(days=2)


def pulled_days(jurisdiction: str, timeline: Timeline, listed: Collection[date]) -> set[date]:
    """Of the days on which the bill is listed, those from which it was taken before the day came."""
    reach = timedelta(days=6 if legislature(jurisdiction).committees.meet_weekly else 0)
    pulled: set[date] = set()
    for step in timeline.steps:
        if not ((said := step.action.date) and (found := _PULLED.search(step.action.description))):
            continue
        if found[1]:
            named = [day for day in listed if (f"{day:%b}".lower(), day.day) == (found[1].lower(), int(found[2]))]
            pulled.update(day for day in named if 0 < (day - said).days < 180)
        else:
            # A later entry than this may be the new date.
            pulled.update({min((day for day in listed if said <= day <= said + reach), default=said)} - {said})
    reports = [step.action.date for step in timeline.steps if step.counts_as is ActionType.REPORTED] if pulled else []
    return {day for day in pulled if not any(report and day <= report <= day + _REPORT_LAG for report in reports)}
