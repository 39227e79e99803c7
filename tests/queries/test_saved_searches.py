import re

import pytest

from hopper.core.errors import HopperError
from hopper.queries import saved_searches
from tests.builders import INTRODUCED, PASSED, REFERRED, write
from tests.reading import files, load, settings_of


class Discord:
    def __init__(self, breaks_after=None):
        self.bodies, self.breaks_after = [], breaks_after

    def post(self, subject, lines):
        if len(self.bodies) == self.breaks_after:
            raise HopperError("The alert was not delivered (429).")
        self.bodies.append("\n".join(lines))
        return True

    @property
    def bills(self):
        return sorted(int(number) for number in re.findall(r"US HR (\d+)", "\n".join(self.bodies)))


@pytest.fixture
def watching(hopper, monkeypatch):
    monkeypatch.setattr(saved_searches, "SECONDS_BETWEEN_MESSAGES", 0)
    load(hopper)("searches", "add", "Homes", "--topic", "housing", "--state", "us")
    return hopper


def test_each_bill_is_posted_once_whatever_goes_wrong(watching, monkeypatch):
    settings, discord = settings_of(watching), Discord(breaks_after=1)
    news = {number: {"title": f"Landlord Act {'and more ' * 40}"} for number in range(10, 40)}
    news |= {3: {"title": "Affordable Housing Act", "actions": (INTRODUCED, REFERRED, PASSED)}, 50: {}}
    watching.load(write(watching.home / "next", files(news, stamp="2025-08-01T00:00:00Z")))

    assert saved_searches.post_news(settings, lambda subject, lines: False).rows()[0]["skipped"] == 31
    assert saved_searches.post_news(settings, discord.post).status == "failed"
    discord.breaks_after = None
    monkeypatch.setattr(saved_searches, "MESSAGES_PER_RUN", 2)
    saved_searches.post_news(settings, discord.post)
    assert len(discord.bodies) == 3
    for _ in range(3):
        saved_searches.post_news(settings, discord.post)
    assert discord.bills == [3, *range(10, 40)]
    assert max(map(len, discord.bodies)) <= saved_searches.LONGEST_MESSAGE
    assert "US HR 3 (119), passed: Affordable Housing Act\n  2025-06-10 Passed" in "\n".join(discord.bodies)


def test_searches_are_listed_checked_and_removed(hopper):
    hopper("searches", "add", "Homes", "--topic", "housing", "--state", "NY")
    assert hopper("searches", "--json").json == [{"name": "Homes", "query": None, "topic": "housing", "state": "ny"}]
    assert "every bill" in hopper("searches", "add", "All", expect=2).err
    hopper("searches", "remove", "Homes")
    assert "No search is saved as" in hopper("searches", "remove", "Homes", expect=2).err
