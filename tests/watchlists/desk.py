"""A constructed Alabama whose bills a test moves from day to day."""

import re
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from tests.fakes.openstates import Bill, scraper_files, write_files, write_people

FILED = ("2026-01-13", "Introduced", "lower", ["introduction"])


def passed(day):
    return day, "Motion to Read a Third Time and Pass - Adopted", "lower", ["passage"]


def step(day, words="Read for the second time"):
    return day, words, "lower", []


class Desk:
    def __init__(self, hopper):
        self.hopper, self.bills, self._loads = hopper, {}, count()
        hopper.env["HOPPER_SITE_URL"] = "https://bills.example"
        hopper.env["HOPPER_TODAY"] = "2026-02-01"
        hopper("import", write_people(hopper.home / "people"))

    def on(self, day, *bills):
        """Loads these bills on that day."""
        self.hopper.env["HOPPER_TODAY"] = day
        self.bills |= {bill.identifier: bill for bill in bills}
        number = next(self._loads)
        stamp = datetime.fromisoformat(day).replace(second=number, tzinfo=UTC)
        self.hopper.load(write_files(self.hopper.home / f"load{number}", scraper_files(bills, stamp)))

    def moved(self, identifier, *actions, **fields):
        bill = self.bills[identifier]
        return replace(bill, actions=(*bill.actions, *actions), **fields)

    def __call__(self, *arguments, expect=0):
        return self.hopper("watchlist", *arguments, expect=expect)

    def news(self, name):
        """All that the list has been told, by bill."""
        [digest] = self.hopper("digest", name, "--days", 1000, "--json").json
        items = (item for item in digest["items"] if item["link"])
        return {re.match(r"\w+ (\w+ \d+)", item["heading"])[1]: item["lines"] for item in items}


def bill(identifier, title="An act", filed=None, **fields):
    actions = ((filed, *FILED[1:]),) if filed else (FILED,)
    return Bill(identifier, title=title, **{"actions": actions} | fields)
