"""The guard on vendors' links. Names are looked up in a table here, and nothing is connected to."""

import socket

import httpx
import pytest

from hopper.core.errors import FetchError
from hopper.ingest.links import Robots, checked_address, pinned
from hopper.sourcekit.registry import Service

LINKS = Service("https://unused.example", follows_links=True)
URL = httpx.URL("https://legislature.example:8443/bills/1.pdf?v=2")
PUBLIC = "93.184.216.34"


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 192.168.0.9 169.254.0.9 100.64.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1 fe80::1 ::ffff:10.0.0.1 "  # noqa: SIM905
    "64:ff9b::a00:1 2002:a00:1::1".split(),
)
def test_one_private_address_rules_a_host_out(address):
    with pytest.raises(FetchError, match="not a public host"):
        checked_address(URL, LINKS, lambda _: [PUBLIC, address])


def test_the_request_goes_to_the_address_that_was_checked():
    request = pinned(httpx.Request("GET", URL), checked_address(URL, LINKS, lambda _: ["2606:2800::1", PUBLIC]))
    assert request.url == f"https://{PUBLIC}:8443/bills/1.pdf?v=2"
    assert request.headers["host"] == "legislature.example:8443"
    assert request.extensions["sni_hostname"] == "legislature.example"


def test_only_hosts_admits_a_private_host_and_no_other():
    listed = Service("https://unused.example", only_hosts=(URL.host,))
    assert str(checked_address(URL, listed, lambda _: ["10.1.2.3"])) == "10.1.2.3"
    with pytest.raises(FetchError, match="only_hosts"):
        checked_address(URL.copy_with(host="other.example"), listed, lambda _: [PUBLIC])


def test_a_vanished_host_is_a_dead_link_unless_no_name_can_be_looked_up():
    def resolver(code, known=()):
        def resolve(host):
            if host not in known:
                raise socket.gaierror(code, "constructed")
            return [PUBLIC]

        return resolve

    with pytest.raises(FetchError, match="no host named") as dead:
        checked_address(URL, LINKS, resolver(socket.EAI_NONAME, ["unused.example"]))
    assert not dead.value.transient
    for passing in (resolver(socket.EAI_NONAME), resolver(socket.EAI_AGAIN, ["unused.example"])):
        with pytest.raises(httpx.ConnectError):
            checked_address(URL, LINKS, passing)


def test_robots_txt_is_read_once_and_obeyed():
    robots, files = Robots(), iter([b"User-agent: *\nDisallow: /*.doc$\nCrawl-delay: 5"])
    assert robots.crawl_delay(URL, lambda _: next(files)) == 5
    with pytest.raises(FetchError, match=r"forbids /1\.doc"):
        robots.crawl_delay(URL.join("/1.doc"), lambda _: next(files))
