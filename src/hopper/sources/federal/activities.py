"""What each committee did with a federal bill: its referrals, and its past hearings and markups."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date

from hopper.files.decoding import spaced
from hopper.records.committees import CommitteeChamber, Notice, Referral
from hopper.sourcekit.formats import Json
from hopper.sources.federal.documents import rows_of, washington_day

CHAMBERS: dict[str, CommitteeChamber] = {"h": "lower", "s": "upper", "j": "joint"}
_CHAMBER_NAMES: dict[CommitteeChamber | None, str] = {"lower": "House ", "upper": "Senate "}
#: By an activity's first word.
_MEETINGS = {"hearings": "Hearing", "markup": "Markup"}


def code_of(system_code: str | None) -> str | None:
    """`hsif00` is congress-legislators' `HSIF`, and `hsif14` its subcommittee `HSIF14`."""
    return (system_code or "").strip().upper().removesuffix("00") or None


def _days(committee: Json) -> dict[str, list[date]]:
    """By each activity's first word, which the API capitalises otherwise."""
    days: dict[str, list[date]] = defaultdict(list)
    for activity in rows_of(committee, "activities"):
        day = washington_day(activity.get("date"))
        days[(activity.get("name") or "").lower().partition(" ")[0]] += [day] if day else []
    return {name: sorted(listed) for name, listed in days.items()}


def _referral(committee: Json, days: dict[str, list[date]], parent: Referral | None = None) -> Referral:
    code, name = code_of(committee.get("systemCode")), spaced(committee.get("name"))
    referred, reported = days.get("referred", []), days.get("reported", [])
    # A bill may be sent back to a committee that has let it go.
    last_out = max([*reported, *days.get("discharged", ())], default=None)
    return Referral(
        name=f"{parent.name}: {name}" if parent else name,
        chamber=parent.chamber if parent else CHAMBERS.get((committee.get("chamber") or code or "")[:1].lower()),
        date=referred[0] if referred else None,
        code=code,
        pending=bool(referred) and (not last_out or referred[-1] > last_out) and (not parent or parent.pending),
        reported_date=reported[0] if reported else None,
        is_subcommittee=bool(parent),
    )


def read_committees(committees: Iterable[Json]) -> tuple[tuple[Referral, ...], tuple[Notice, ...]]:
    """The stamp of a hearing is when it was recorded, so only its day is taken."""
    referrals, notices = [], []
    for referral, days in _each(committees):
        referrals.append(referral)
        name = _CHAMBER_NAMES.get(referral.chamber, "") + referral.name
        own_name = referral.name.rpartition(": ")[2]
        notices += [
            Notice(day, None, name, own_name, referral.chamber, referral.code, subject=subject)
            for activity, subject in _MEETINGS.items()
            for day in dict.fromkeys(days.get(activity, ()))
        ]
    referrals.sort(key=lambda each: (each.date or each.reported_date or date.max, each.is_subcommittee, each.name))
    notices.sort(key=lambda notice: (notice.date, notice.name, notice.subject))
    return tuple(referrals), tuple(notices)


def _each(committees: Iterable[Json]) -> Iterator[tuple[Referral, dict[str, list[date]]]]:
    for committee in committees:
        parent = _referral(committee, days := _days(committee))
        yield parent, days
        for child in rows_of(committee, "subcommittees"):
            yield _referral(child, own_days := _days(child), parent), own_days
