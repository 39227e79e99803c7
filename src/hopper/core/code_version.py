"""Tells one release's code from another's."""

import hashlib
from functools import cache
from importlib.resources import files
from pathlib import Path


@cache
def digest_of(*packages: str) -> str:
    """Of the code itself, so that no release can forget to say that it has changed."""
    digest = hashlib.sha256()
    for package in packages:
        for path in sorted(Path(str(files(f"hopper.{package}"))).rglob("*")):
            if path.suffix in (".py", ".yaml", ".sql", ".csv", ".html"):
                digest.update(path.read_bytes())
    return digest.hexdigest()
