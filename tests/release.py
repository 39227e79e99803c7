"""The first release, built from this repository's history, and what a release shows its users."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import yaml

from tests.conftest import ONLINE, ROOT
from tests.driver import Result

FIRST_RELEASE = "2b6f2ce"


def is_in_history():
    found = subprocess.run(["git", "cat-file", "-e", f"{FIRST_RELEASE}^{{commit}}"], cwd=ROOT, capture_output=True)
    return found.returncode == 0


@dataclass
class Release:
    tree: Path
    #: Put before the checkout on the path, so that the dependencies are shared.
    packages: Path | None = None

    @classmethod
    def built_in(cls, folder):
        release = cls(folder / "tree", folder / "packages")
        release.tree.mkdir()
        archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True, check=True)
        subprocess.run(["tar", "x"], input=archive.stdout, cwd=release.tree, check=True)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target", release.packages]
        subprocess.run([*pip, release.tree], env=ONLINE, check=True, capture_output=True)
        return release

    def python(self, *arguments, env=None):
        path = {"PYTHONPATH": str(self.packages)} if self.packages else {}
        command = [sys.executable, "-P", *map(str, arguments)]
        return subprocess.run(command, env=os.environ | (env or {}) | path, capture_output=True, text=True)

    def run(self, hopper, *arguments, expect=0):
        """On that Hopper's database, with the services that this release knows."""
        known = yaml.safe_load((self.packages / "hopper/sources/registry.yaml").read_text())
        registry = {
            source: entry | {"services": {n: s for n, s in entry["services"].items() if n in known[source]["services"]}}
            if source in known
            else entry
            for source, entry in hopper.registry.items()
            if source in known or "bills" in entry
        }
        (path := hopper.home / "first-sources.yaml").write_text(yaml.safe_dump(registry))
        done = self.python("-m", "hopper", *arguments, env=hopper.env | {"HOPPER_SOURCES": str(path)})
        assert done.returncode == expect, f"{arguments}\n{done.stdout}\n{done.stderr}"
        return Result(done.returncode, done.stdout, done.stderr)

    def public_names(self):
        done = self.python(Path(__file__).with_name("public_names.py"), self.tree / "prefect.yaml")
        assert done.returncode == 0, done.stderr
        manual = "".join(page.read_text() for page in self.tree.glob("docs/**/*.md"))
        documented = re.findall(r"\b[A-Z]{3,}(?:_[A-Z]+)*_(?:KEY|URL|STATES|QUEUE|MIRROR)\b", manual)
        return {*json.loads(done.stdout), *(f"documented setting {name}" for name in documented)}

    def public_columns(self):
        reference = (self.tree / "docs/tables.md").read_text()
        tables = re.findall(r"^### `(\w+)`\n\n.*\n\n(.*)$", reference, re.MULTILINE)
        return {table: re.findall(r"`(\w+)` ([^,]+)", columns) for table, columns in tables}
