"""Where a request goes, and how its key goes with it to the vendor's own host and nowhere else."""

from dataclasses import replace
from urllib.parse import quote_plus

import httpx

from hopper.core.errors import FetchError, ServiceDown
from hopper.core.redaction import MASK, one_line
from hopper.core.settings import Settings
from hopper.sourcekit.registry import Service
from hopper.sourcekit.steps import Request


def address(service: Service, request: Request) -> httpx.URL:
    is_whole = service.follows_links or "://" in request.url
    whole = request.url if is_whole else f"{service.base_url.rstrip('/')}/{request.url.lstrip('/')}"
    try:
        return _with_query(httpx.URL(whole), request.params)
    except httpx.InvalidURL as error:
        raise FetchError(one_line(f"{whole} is not a web address ({error}).")) from None


def build(
    client: httpx.Client, settings: Settings, service: Service, request: Request, url: httpx.URL
) -> httpx.Request:
    headers = {"Accept": f"application/{request.expect}"} if request.expect in ("json", "xml") else {}
    headers |= request.headers
    if service.key_setting and is_own(service, url):
        key = settings.key(service.key_setting) or ""
        if not (key.isascii() and key.isprintable()):
            raise ServiceDown(f"{service.key_setting} holds a character that no key has. Paste it again.")
        if service.key_header:
            headers[service.key_header] = key
        else:
            url = _with_query(url, {_key_param(service): key})
    timeout = httpx.Timeout(service.timeout_seconds, connect=min(15, service.timeout_seconds))
    method = "HEAD" if request.head else "GET" if request.json_body is request.body is None else "POST"
    return client.build_request(
        method, url, headers=headers, json=request.json_body, content=request.body, timeout=timeout
    )


def redirected(request: Request, status: int, to_another_host: bool) -> Request:
    if status == 303:
        request = replace(request, json_body=None, body=None)
    headers = {name: text for name, text in request.headers.items() if name.lower() != "authorization"}
    return replace(request, headers=headers) if to_another_host else request


def without_key(service: Service, url: httpx.URL) -> httpx.URL:
    """A redirect often repeats the query, key and all. `build` adds the key again where it belongs."""
    if not service.key_setting or service.key_header:
        return url
    kept = [pair for pair in url.query.split(b"&") if pair.partition(b"=")[0] != _key_param(service).encode()]
    return url.copy_with(query=b"&".join(kept) or None)


def without_echoed_key(settings: Settings, service: Service, body: bytes) -> bytes:
    """A link to the next page may repeat the query, and replies are stored."""
    if not service.key_setting or service.key_header:
        return body
    name, key = _key_param(service), quote_plus(settings.key(service.key_setting) or "")
    return body.replace(f"{name}={key}".encode(), f"{name}={MASK}".encode())


def is_own(service: Service, url: httpx.URL) -> bool:
    base = httpx.URL(service.base_url)
    return (url.scheme, url.netloc) == (base.scheme, base.netloc)


def is_link(service: Service, url: httpx.URL) -> bool:
    return service.follows_links or (service.scraped and not is_own(service, url))


def _key_param(service: Service) -> str:
    return service.key_param or "api_key"


def _with_query(url: httpx.URL, params: object) -> httpx.URL:
    """Adds to the query without re-encoding it: a vendor's paging token must arrive as it was given."""
    added = str(httpx.QueryParams(params)).encode()  # type: ignore[arg-type]
    return url.copy_with(query=b"&".join(filter(None, [url.query, added]))) if added else url
