"""Reads `.env` as people type and save it. No message repeats a line, which may hold a key."""

import re
from collections.abc import Collection
from io import StringIO
from pathlib import Path

from dotenv import dotenv_values
from dotenv.parser import parse_stream

from hopper.core.charsets import as_text
from hopper.core.errors import BadInput, UsageError

PATH = Path(".env")
#: Its value is a command line, which may set variables of its own.
_COMMAND = "OPENSTATES_SCRAPER_COMMAND"


def read(known: Collection[str]) -> dict[str, str]:
    """Its variables, with their names in upper case. `known` are the names that a line can run into."""
    if not PATH.exists() or PATH.is_dir():
        return {}
    try:
        text = as_text(PATH.read_bytes())
    except OSError as error:
        raise UsageError(f"Cannot read {PATH.absolute()} ({error.strerror}). Correct its permissions.") from None
    except BadInput as error:
        raise UsageError(f"{PATH.absolute()}: {error}. Save it again as UTF-8.") from None
    for entry in parse_stream(StringIO(text)):
        if mistake := _mistake(entry.key, entry.value, entry.original.string.strip() if entry.error else "", known):
            # The parser starts an entry at the blank lines before it.
            written = entry.original.string
            number = entry.original.line + written[: len(written) - len(written.lstrip())].count("\n")
            raise UsageError(f"{PATH.absolute()}, line {number}: {mistake}")
    return {name.upper(): unquoted(value or "") for name, value in dotenv_values(stream=StringIO(text)).items()}


def _mistake(name: str | None, value: str | None, unread: str, known: Collection[str]) -> str | None:
    if re.match(r"""(export\s+)?\w+\s*=\s*["']""", unread):
        return "its quotes do not enclose the value. Put one at each end, and nothing after."
    if unread or (name and (value is None or not re.fullmatch(r"[\w.-]+", name))):
        return "it is not of the form NAME=value. Write it so, or start it with #."
    if not (name and value) or name.upper() == _COMMAND:
        return None
    is_known = name.upper() in known
    # Another program's value may be a list of variables.
    searched = value.upper() if is_known or "\n" in value else value.upper().partition(" ")[0]
    if swallowed := [other for other in known if f"{other}=" in searched]:
        step = "Close its quote" if "\n" in value else "Give each setting a line of its own"
        return f"the value of {name} runs on into {max(swallowed, key=len)}. {step}."
    if is_known and name.upper().endswith("_API_KEY") and not re.fullmatch(r"[!#-&(-~]*", unquoted(value)):
        return f"{name} holds a space, a quote or another character that no key has. Paste it again."
    return None


def unquoted(value: str) -> str:
    """Word processors, and TextEdit, curl the quotes that are typed."""
    curled = re.fullmatch(r"[“”„‘’]([^“”„]*)[“”‘’]", value := value.strip())
    return curled[1].strip() if curled else value
