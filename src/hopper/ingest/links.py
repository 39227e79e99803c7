"""The guard on links that a vendor gave: public hosts only, and only what their robots.txt allows."""

import ipaddress
import socket
from collections import defaultdict
from collections.abc import Callable, Sequence
from threading import Lock

import httpx
from protego import Protego

from hopper.core.errors import FetchError
from hopper.core.redaction import one_line
from hopper.core.settings import Settings
from hopper.sourcekit.registry import CONTACT, Service

AGENT = "billhopper"
ROBOTS = "/robots.txt"
Address = ipaddress.IPv4Address | ipaddress.IPv6Address
#: IPv6 ranges that lead to the IPv4 address in their last four bytes: mapped, compatible and NAT64.
_IPV4_INSIDE = tuple(map(ipaddress.ip_network, ("::ffff:0:0/96", "::/96", "64:ff9b::/96")))
_NO_SUCH_NAME = (socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME))


def user_agent(settings: Settings) -> str:
    contact = one_line(settings.variable(CONTACT) or "", 200).encode("ascii", "ignore").decode()
    return f"{AGENT} (+{contact})" if contact else AGENT


def look_up(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in network for network in _IPV4_INSIDE):
            return is_public(ipaddress.IPv4Address(address.packed[-4:]))
        if address.sixtofour or address.teredo or address.is_site_local:
            return False
    return address.is_global and not address.is_multicast


def checked_address(url: httpx.URL, service: Service, resolve: Callable[[str], Sequence[str]] = look_up) -> Address:
    """Connects to nothing. Raises `httpx.ConnectError` for a name that cannot be looked up for now."""
    if service.only_hosts and url.host not in service.only_hosts:
        raise FetchError(one_line(f"{url.host} is not among the registry's only_hosts, so it was not asked."))
    try:
        addresses = [ipaddress.ip_address(found) for found in resolve(url.raw_host.decode())]
    except (OSError, UnicodeError) as error:
        if _has_vanished(error, service, resolve):
            raise FetchError(one_line(f"There is no host named {url.host}.")) from None
        raise httpx.ConnectError(str(error)) from None
    if not service.only_hosts and not all(map(is_public, addresses)):
        raise FetchError(one_line(f"{url.host} is not a public host, so it was not asked."))
    # Many machines have an IPv6 address and no route for it.
    return min(addresses, key=lambda address: address.version)


def _has_vanished(error: Exception, service: Service, resolve: Callable[[str], Sequence[str]]) -> bool:
    """Some systems say "no such name" of every name while the network is down, so a known one is looked up too."""
    if not isinstance(error, socket.gaierror) or error.errno not in _NO_SUCH_NAME:
        return isinstance(error, UnicodeError)
    try:
        return bool(resolve(httpx.URL(service.base_url).host))
    except OSError:
        return False


def pinned(request: httpx.Request, address: Address) -> httpx.Request:
    """The same request, to the address that was checked: a second look-up could give another.

    Two sites may share an address, so the connection, with its checked certificate, is not used again.
    """
    return httpx.Request(
        request.method,
        request.url.copy_with(host=str(address)),
        headers={**request.headers, "connection": "close"},
        content=request.read() or None,
        extensions={**request.extensions, "sni_hostname": request.url.raw_host.decode()},
    )


class Robots:
    """Each site's robots.txt, read once in a run. One that cannot be read for now allows nothing (RFC 9309)."""

    def __init__(self) -> None:
        self._rules: dict[str, Protego | FetchError] = {}
        self._locks: dict[str, Lock] = defaultdict(Lock)

    def crawl_delay(self, url: httpx.URL, read: Callable[[str], bytes]) -> float:
        """The seconds that the site asks for between requests. Raises `FetchError` if it forbids this one."""
        site = f"{url.scheme}://{url.netloc.decode()}"
        with self._locks[site]:
            if site not in self._rules:
                try:
                    self._rules[site] = Protego.parse(read(site + ROBOTS).decode("utf-8-sig", "replace"))
                except FetchError as error:
                    self._rules[site] = error
        rules = self._rules[site]
        if isinstance(rules, FetchError):
            raise rules.with_traceback(None)
        if not rules.can_fetch(str(url), AGENT):
            raise FetchError(one_line(f"{site}{ROBOTS} forbids {url.path}, so it was not fetched."))
        return rules.crawl_delay(AGENT) or 0
