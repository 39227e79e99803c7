"""A site that serves feeds, and a clock to move. The items built here are constructed."""

import hashlib
from datetime import timedelta
from unittest.mock import patch
from xml.sax.saxutils import escape

from hopper.core import clock
from hopper.core.settings import load_settings
from tests.fakes.server import Answer, FakeServer


def item(**fields):
    return "<item>" + "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in fields.items()) + "</item>"


def rss(*items):
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Bills</title>{"".join(items)}</channel></rss>'


class FakeFeeds(FakeServer):
    """Any feed that has not been published is valid and empty."""

    def __init__(self):
        super().__init__()
        self.documents = {}
        self.sends_etags = True

    def serve(self, hopper):
        for source in hopper.registry:
            if source.endswith("_feeds"):
                hopper.point(source, "site", f"{self.url}/{source}")

    def publish(self, fragment, document):
        """Serves the document at the addresses that hold the fragment."""
        self.documents[fragment] = document.encode() if isinstance(document, str) else document

    def answer(self, asked):
        address = f"{asked.path}?{asked.raw_query}"
        body = next((body for fragment, body in self.documents.items() if fragment in address), rss().encode())
        if not self.sends_etags:
            return Answer(body)
        etag = f'"{hashlib.sha256(body).hexdigest()[:16]}"'
        return Answer(status=304) if asked.headers["If-None-Match"] == etag else Answer(body, headers={"ETag": etag})


class Timeline:
    """Calls the library in a Hopper's environment, at a time that moves only when it is told to."""

    def __init__(self, hopper, monkeypatch):
        self.hopper = hopper
        self.now = clock.midnight(clock.today()) + timedelta(hours=12)
        monkeypatch.setattr(clock, "now", lambda: self.now)

    def wait(self, **duration):
        self.now += timedelta(**duration)

    def call(self, function):
        """The function is given the settings."""
        with patch.dict("os.environ", self.hopper.env):
            return function(load_settings())
