"""Where each watchlist's news goes. The addresses are in the database, so any worker can send."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from hopper import sql
from hopper.core import clock
from hopper.core.errors import UsageError
from hopper.db.connection import Connection, rows, value
from hopper.queries.watchlists import lists, news
from hopper.queries.watchlists.lists import OPERATORS_WEBHOOK, Watchlist

_SQL = sql.statements("watchlists")


@dataclass(frozen=True)
class Destination:
    id: int
    watchlist_id: int
    list_name: str
    service: str
    last_news_id: int
    #: How many messages are written and not yet sent.
    waiting: int
    digest_hour: int | None
    time_zone: str | None
    last_digest_on: date | None
    sent_at: datetime | None
    failed_at: datetime | None
    problem: str | None
    secret: str | None = field(repr=False)

    @property
    def watchlist(self) -> Watchlist:
        return Watchlist(self.watchlist_id, self.list_name)

    @property
    def lacks_address(self) -> bool:
        return not self.secret and self.service != OPERATORS_WEBHOOK

    @property
    def when(self) -> str:
        return "at once" if self.digest_hour is None else f"daily at {self.digest_hour}:00, {self.time_zone}"

    @property
    def standing(self) -> str:
        if self.lacks_address:
            return "needs its address again"
        return self.problem or (f"last sent {self.sent_at:%Y-%m-%d %H:%M} UTC" if self.sent_at else "nothing sent yet")

    @property
    def digest_due(self) -> date | None:
        """The day of the digest that is to be sent now. One that was missed is not made up: the next holds its news."""
        if self.digest_hour is None:
            return None
        now = clock.now().astimezone(ZoneInfo(self.time_zone or "UTC"))
        return now.date() if now.hour >= self.digest_hour and now.date() != self.last_digest_on else None

    def failed_within(self, span: timedelta) -> bool:
        return bool(self.failed_at and timedelta() <= clock.now() - self.failed_at < span)

    def __str__(self) -> str:
        return f"The watchlist {self.list_name!r}, destination {self.id} ({self.service})"


def destinations_of(db: Connection, watchlist: Watchlist | None = None) -> list[Destination]:
    return [Destination(**row) for row in rows(db, _SQL["destinations"], [watchlist and watchlist.id])]


def add(db: Connection, watchlist: Watchlist, url: str, digest_hour: int | None, time_zone: str | None) -> Destination:
    """An address that the list has keeps its place, and so does a destination that lost its address in a restore."""
    from hopper.ops.notifying import Address

    address = Address(url := url.strip())
    if address.recipients > 1:
        # If one of them refused a message, the others would get it again with every try.
        raise UsageError("That address has several recipients. Add each by itself, or put the others in `cc=`.")
    zone = _checked_zone(time_zone) if time_zone else lists.time_zone(db, watchlist)
    with db.transaction():
        news.gather(db, watchlist)
        held = destinations_of(db, watchlist)
        lost = [each for each in held if each.lacks_address and each.service == address.service]
        lost.sort(key=lambda each: each.digest_hour != digest_hour)
        if same := next((each for each in held if each.secret == url), None):
            chosen = same.id
        elif lost:
            chosen = lost[0].id
            if digest_hour is None:
                digest_hour, zone = lost[0].digest_hour, lost[0].time_zone or zone
        else:
            chosen = value(db, _SQL["add_destination"], {"list": watchlist.id, "service": address.service})
        statement = "UPDATE watchlist_destinations SET digest_hour = %s, time_zone = %s WHERE id = %s"
        db.execute(statement, [digest_hour, zone, chosen])
        statement = "INSERT INTO watchlist_secrets (destination_id, secret) VALUES (%s, %s) ON CONFLICT DO NOTHING"
        db.execute(statement, [chosen, url])
    return numbered(db, watchlist, chosen)


def _checked_zone(typed: str) -> str:
    for zone in available_timezones():
        if zone.lower() == typed.strip().lower():
            return zone
    raise UsageError(f"{typed!r} is no time zone. Name one such as America/Chicago.")


def numbered(db: Connection, watchlist: Watchlist, number: int) -> Destination:
    for destination in destinations_of(db, watchlist):
        if destination.id == number:
            return destination
    raise UsageError(f"{watchlist.name!r} has no destination {number}. See `hopper watchlist show`.")


def remove(db: Connection, destination: Destination) -> None:
    db.execute("DELETE FROM watchlist_destinations WHERE id = %s", [destination.id])
