"""Replays the session calendar over the year before each Open States scrape, against hourly polling.

    python benchmarks/calendar_replay.py CORPUS/openstates/scrape

Actions have dates but no times, so each day's are spread evenly over its hours. The calendar sees
an action only once a poll has fetched it, and knows the dates of regular sessions but not of special ones.
"""

import sys
import tarfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache
from pathlib import Path, PurePosixPath

import msgspec

from hopper.core.clock import midnight
from hopper.pipeline.polling.calendar import TICKS, date_hint, is_due, judge, sessions_of
from hopper.records.sessions import SessionTraits
from hopper.sourcekit.registry import Tier

DAYS = 365
HOUR = timedelta(hours=1)
#: A day is quiet with fewer actions than this within a week either side.
QUIET_ACTIONS = 20


class _Action(msgspec.Struct):
    date: str


class _Bill(msgspec.Struct):
    legislative_session: str
    identifier: str
    scraped_at: str
    actions: list[_Action]


@dataclass
class Replay:
    days: int = 0
    polls: int = 0
    quiet_days: int = 0
    quiet_polls: int = 0
    #: The number of actions, by how many hours later than hourly polling they were fetched.
    delays: dict[int, float] = field(default_factory=dict)

    @property
    def saving(self) -> float:
        return 1 - self.polls / (24 * self.days)

    @property
    def quiet_saving(self) -> float | None:
        return 1 - self.quiet_polls / (24 * self.quiet_days) if self.quiet_days else None

    def add_delay(self, hours: int, actions: float) -> None:
        if actions:
            self.delays[hours] = self.delays.get(hours, 0) + actions

    def delay_at(self, share: float) -> int:
        """The delay, in hours, that this share of the actions did not exceed."""
        left = share * sum(self.delays.values())
        for hours, actions in sorted(self.delays.items()):
            if (left := left - actions) <= 0:
                return hours
        return max(self.delays)


def read_scrape(archive: Path) -> tuple[date, Counter[date]]:
    """The day of the scrape, and the actions by day. Where files repeat a bill, the latest counts."""
    bills: dict[tuple[str, str], _Bill] = {}
    with tarfile.open(archive, "r|gz") as members:
        for member in members:
            if PurePosixPath(member.name).name.startswith("bill_") and (file := members.extractfile(member)):
                bill = msgspec.json.decode(file.read(), type=_Bill)
                key = bill.legislative_session, bill.identifier
                bills[key] = max(bill, bills.get(key, bill), key=lambda copy: copy.scraped_at)
    scraped = date.fromisoformat(max(bill.scraped_at for bill in bills.values())[:10])
    return scraped, Counter(date.fromisoformat(action.date[:10]) for bill in bills.values() for action in bill.actions)


def _ticks(now: datetime) -> list[Tier]:
    """The schedules of prefect.yaml, to the nearest hour of UTC."""
    fires: dict[Tier, bool] = {
        "active": True,
        "interim": now.hour == 11,
        "dormant": (now.weekday(), now.hour) == (0, 13),
    }
    return [tier for tier, fired in fires.items() if fired]


def replay(actions: Counter[date], end: date, sessions: Sequence[SessionTraits]) -> Replay:
    """The year before `end`. It starts with a poll that fetches all earlier actions."""
    days = [end - timedelta(days=back) for back in range(DAYS, 0, -1)]
    quiet = {day for day in days if sum(actions[day + timedelta(n)] for n in range(-7, 8)) < QUIET_ACTIONS}
    result = Replay(days=DAYS, quiet_days=len(quiet))

    @cache
    def tier_on(today: date, polled_at: datetime) -> Tier:
        fetched = {day: count for day, count in actions.items() if day < polled_at.date()}
        fetched[polled_at.date()] = actions[polled_at.date()] * polled_at.hour // 24
        return judge(fetched, today, date_hint(sessions, today)).tier

    now = polled_at = midnight(days[0])
    result.polls, result.quiet_polls = 1, days[0] in quiet
    # It runs past the year only until the year's last actions have been fetched.
    while polled_at < midnight(end):
        now += HOUR
        tier = tier_on(now.date(), polled_at)
        if not any(is_due(tier, TICKS[tier], polled_at, tick, now) for tick in _ticks(now)):
            continue
        for waited in range((now - polled_at) // HOUR):
            if (day := (now - (waited + 1) * HOUR).date()) < end:
                result.add_delay(waited, actions[day] / 24)
        result.polls += now.date() < end
        result.quiet_polls += now.date() in quiet
        polled_at = now
    return result


def replay_folder(folder: Path) -> dict[str, Replay]:
    replays = {}
    for archive in sorted(folder.glob("*.tar.gz")):
        scraped, actions = read_scrape(archive)
        regular = [session for session in sessions_of(archive.name[:2], scraped) if not session.special]
        replays[archive.name.removesuffix(".tar.gz")] = replay(actions, scraped, regular)
    return replays


def pool(replays: Iterable[Replay]) -> Replay:
    pooled = Replay()
    for one in replays:
        pooled.days += one.days
        pooled.polls += one.polls
        pooled.quiet_days += one.quiet_days
        pooled.quiet_polls += one.quiet_polls
        for hours, actions in one.delays.items():
            pooled.add_delay(hours, actions)
    return pooled


def main() -> None:
    if len(sys.argv) != 2 or not (replays := replay_folder(Path(sys.argv[1]))):
        sys.exit("Name a folder of scraper output, with one <state>-<session>.tar.gz for each scrape.")
    row = "{:26} {:>10} {:>12} {:>10} {:>8} {:>9} {:>6} {:>7}".format
    print(row("scrape", "quiet days", "saved, quiet", "saved, all", "on time", "median h", "95% h", "worst h"))
    for name, one in (*replays.items(), ("pooled", pool(replays.values()))):
        quiet = "" if one.quiet_saving is None else f"{one.quiet_saving:.1%}"
        on_time = f"{one.delays.get(0, 0) / sum(one.delays.values()):.1%}"
        delays = (one.delay_at(0.5), one.delay_at(0.95), max(one.delays))
        print(row(name, one.quiet_days, quiet, f"{one.saving:.1%}", on_time, *delays))


if __name__ == "__main__":
    main()
