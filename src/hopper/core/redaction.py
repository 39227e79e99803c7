"""Keeps keys, passwords and webhook URLs out of everything that is printed or stored."""

import re
from urllib.parse import quote

MASK = "***"
# Masking a shorter value everywhere would garble ordinary words; the patterns still catch it in URLs.
_SHORTEST_SECRET = 6
#: Each under a string that it cannot match without, as most text holds none.
_PATTERNS = {
    "=": re.compile(r"([?&;](?:api_?key|key|token|access_token|access_key|password)=)[^&\s\"'<>]+", re.IGNORECASE),
    "@": re.compile(r"(://[^/:@\s]+:)[^/\s]+(?=@)"),
    "/webhooks/": re.compile(r"(/api/webhooks/)[^\s\"']+"),
}
_secrets: set[str] = set()


def hide(secret: str | None) -> None:
    if secret and len(secret) >= _SHORTEST_SECRET:
        _secrets.update((secret, quote(secret, safe="")))


def hidden() -> frozenset[str]:
    """For another process to hide too."""
    return frozenset(_secrets)


def redact(text: str) -> str:
    for secret in sorted(_secrets, key=len, reverse=True):
        text = text.replace(secret, MASK)
    for sign, pattern in _PATTERNS.items():
        if sign in text:
            text = pattern.sub(rf"\g<1>{MASK}", text)
    return text


def one_line(text: object, limit: int = 1000) -> str:
    """Outside text made safe for a log line and for PostgreSQL."""
    line = " ".join(redact(str(text)).split())
    if not line.isprintable():
        line = "".join(character if character.isprintable() else "?" for character in line)
    return line if len(line) <= limit else line[: limit - 3] + "..."
