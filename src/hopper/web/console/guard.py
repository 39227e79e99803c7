"""Who may use the console: this machine's browser, or whoever has the password; and never another site's page."""

import binascii
from base64 import b64decode
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import HTTPException, Request

from hopper.core.errors import UsageError
from hopper.core.settings import Settings

_PASSWORD = "HOPPER_CONSOLE_PASSWORD"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def _is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


def check_binding(settings: Settings, host: str) -> None:
    """Call before serving the console on that address."""
    if not (_is_loopback(host) or settings.key(_PASSWORD)):
        raise UsageError(
            f"On {host}, other machines could use the console. Set {_PASSWORD}, or serve with --public-only."
        )


def guard(request: Request) -> None:
    headers, host = request.headers, request.headers.get("host", "").lower()
    if password := request.app.state.settings.key(_PASSWORD):
        if not compare_digest(_given_password(headers.get("authorization", "")), password.encode()):
            challenge = {"WWW-Authenticate": 'Basic realm="Hopper console", charset="UTF-8"'}
            raise HTTPException(401, f"Sign in with any name, and the password in {_PASSWORD}.", challenge)
    # A page elsewhere can point its own name at 127.0.0.1, and a proxy makes any visitor look local.
    elif not _is_loopback(_part(f"//{host}", "hostname")) or _is_proxied(request):
        raise HTTPException(403, f"Without a password, the console answers only at localhost. Set {_PASSWORD}.")
    if request.method not in ("GET", "HEAD") and not (host and _part(headers.get("origin", ""), "netloc") == host):
        raise HTTPException(403, "An action must come from the console's own page. Open it, and try again.")


def _is_proxied(request: Request) -> bool:
    """Unless it is told to, nginx adds no header and hides the visitor's Host. But no browser speaks HTTP/1.0."""
    return request.scope["http_version"] == "1.0" or any(name in request.headers for name in _PROXY_HEADERS)


def _part(url: str, name: str) -> str:
    try:
        return (getattr(urlsplit(url), name) or "").lower()
    except ValueError:
        return ""


def _given_password(authorization: str) -> bytes:
    scheme, _, encoded = authorization.partition(" ")
    try:
        return b64decode(encoded.encode()).partition(b":")[2] if scheme.lower() == "basic" else b""
    except binascii.Error:
        return b""
