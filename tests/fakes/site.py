"""A constructed legislature's site, and a constructed Wayback Machine. Every bill and person is invented."""

import base64
import hashlib
import ssl
from datetime import UTC, datetime
from email.utils import format_datetime

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.fakes.server import Answer, FakeServer

LAYOUT = {
    "identifier": {"css": "h1"},
    "session": {"css": ".session"},
    "title": {"css": ".title"},
    "sponsors": {"css": ".by", "split": ", "},
    "actions": {"css": "tr", "parts": {"date": {"xpath": "td[1]"}, "description": {"xpath": "td[2]"}}},
}
LISTS = [{"url": "{year}/list", "links": {"css": "a.bill"}, "next": {"css": "a[rel=next]"}}]
NUMBERED = [{"url": "{year}/hb{number:03}", "gap": 3}]
BLOCK_PAGE = "<html><head><title>Request Rejected</title></head><body>Your support ID is 12.</body></html>"


def bill_page(number, title=None, actions=(("1/13/2026", "Introduced"),), more=""):
    rows = "".join(f"<tr><td>{day}</td><td>{what}</td></tr>" for day, what in actions)
    return (
        f"<!doctype html><html><title>Sample Legislature</title><body><h1>HB {number}</h1>"
        f"<p class=session>2026 Regular Session</p><p class=title>{title or f'An act numbered {number}'}</p>"
        f"<p class=by>Member1, Member2</p><table>{rows}</table>{more}</body></html>"
    )


def list_page(*numbers, following=None):
    links = "".join(f'<a class=bill href="hb{number:03}#top">HB {number}</a>' for number in numbers)
    return f"<html><body>{links}{f'<a rel=next href={following}>Next</a>' if following else ''}</body></html>"


def define(hopper, site, name="sample", entry=(), **bills):
    """Adds a source for Alabama to the test's registry."""
    service = {"base_url": site.url, "backoff_seconds": 0, "attempts": 1, "only_hosts": ["127.0.0.1"]}
    hopper.env["HOPPER_CONTACT"] = "operator@example.org"
    hopper.registry[name] = {
        "type": "scrape",
        "change_detection": "hash",
        "credit": "The Sample Legislature",
        "rate_limit_rps": 10_000,
        "services": {"site": service},
        "bills": {"jurisdiction": "al", "layouts": {"first": LAYOUT}} | bills,
    } | dict(entry)
    hopper.save_registry()


class Site(FakeServer):
    """`pages` maps a path to a body, an `Answer`, or a function of the request."""

    def __init__(self, pages=()):
        super().__init__()
        self.pages = dict(pages)
        self.missing = Answer("<html><body>Not found</body></html>", 404)

    def use_untrusted_tls(self, folder):
        """Call it before the server is entered."""
        key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=127.0.0.1")
        dates = (datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2100))
        certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, hashes.SHA256())
        pem = serialization.Encoding.PEM
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        (folder / "site.pem").write_bytes(private + certificate.public_bytes(pem))
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(folder / "site.pem")
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")

    def answer(self, asked):
        page = self.pages.get(asked.path, Answer("", 404) if asked.path == "/robots.txt" else self.missing)
        page = page(asked) if callable(page) else page
        if isinstance(page, str):
            return Answer(page, headers={"ETag": hashlib.sha256(page.encode()).hexdigest()})
        return page


class Archive(FakeServer):
    """Its index gives two rows at a time, and an empty page after the last key."""

    def __init__(self):
        super().__init__()
        self.captures = {}

    def capture(self, timestamp, url, body, status=200, listed_as="200"):
        self.captures[timestamp, url] = body, status, listed_as

    def answer(self, asked):
        if asked.path == "/cdx/search/cdx":
            rows = [
                f"key:{url.lower()} {at} {url} text/html {listed} {_digest(body)} 99\n"
                for (at, url), (body, _, listed) in sorted(self.captures.items())
                if asked.get("from", "") <= at <= asked.get("to", "9")
            ]
            start = int(asked.get("resumeKey", "%3A0").removeprefix("%3A"))
            page = rows[start : start + 2]
            return "".join(page) + (f"\n%3A{start + 2}\n" if len(page) == 2 else "")
        timestamp, _, url = asked.path.removeprefix("/web/").partition("id_/")
        body, status, _ = self.captures[timestamp, url]
        when = datetime.strptime(timestamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC)
        return Answer(body, status, {"Memento-Datetime": format_datetime(when, usegmt=True)})


def _digest(body):
    return base64.b32encode(hashlib.sha1(body.encode()).digest()).decode()
