"""Tells that repositories have no new commit, without a git process and a handshake for each."""

from typing import Self

import httpx

from hopper.core.certificates import ssl_context
from hopper.sourcekit.git import Remote

_SECONDS = 5
#: HEAD comes first. A longer list of refs only costs the connection.
_BYTES = 1 << 16


class Lookout:
    """Any other answer is left to git, which knows the operator's proxies and credentials, and words the faults."""

    def __init__(self) -> None:
        self._client = httpx.Client(timeout=_SECONDS, headers={"Cache-Control": "no-cache"}, verify=ssl_context())
        self._is_cut_off = False

    def is_still_at(self, remote: Remote | None, commit: str | None) -> bool:
        if self._is_cut_off or not (commit and remote and remote.is_on_the_web):
            return False
        url = f"{remote.url.rstrip('/')}/info/refs?service=git-upload-pack"
        login = (remote.user, remote.password) if remote.user or remote.password else None
        try:
            with self._client.stream("GET", url, auth=login) as reply:
                refs = next(reply.iter_bytes(_BYTES), b"")
        except (httpx.HTTPError, httpx.InvalidURL):
            self._is_cut_off = True
            return False
        return reply.is_success and f"{commit} HEAD\0".encode() in refs

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
