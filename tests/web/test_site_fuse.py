"""How a build gets Fuse.js: with the real npm, from a registry on loopback that has a constructed package."""

import hashlib
import io
import json
import re
import shutil
import sys
import tarfile
from pathlib import Path

import pytest

from hopper.web.site import npm
from tests.fakes.server import Answer, FakeServer

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = b"export default class Constructed {}"

pytestmark = pytest.mark.slow


class Registry(FakeServer):
    def answer(self, asked):
        name, version = npm.FUSE.package.split("@")
        manifest = {"name": name, "version": version}
        if asked.path == f"/{name}":
            release = manifest | {"dist": {"tarball": f"{self.url}/package.tgz"}}
            return Answer({"name": name, "dist-tags": {"latest": version}, "versions": {version: release}})
        with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as bundle:
            for member, content in (("package.json", json.dumps(manifest).encode()), (npm.FUSE.member, SCRIPT)):
                entry = tarfile.TarInfo(f"package/{member}")
                entry.size = len(content)
                bundle.addfile(entry, io.BytesIO(content))
        return Answer(packed.getvalue())


@pytest.fixture
def registry(hopper, tmp_path, monkeypatch):
    monkeypatch.setattr(npm, "FUSE", npm.FUSE._replace(sha256=hashlib.sha256(SCRIPT).hexdigest()))
    monkeypatch.setenv("PATH", f"{ROOT}/.tools/node/bin", prepend=":")
    assert shutil.which("npm"), "Run scripts/install-browser."
    with Registry() as fake:
        for name, setting in (("registry", fake.url), ("cache", tmp_path / "cache"), ("noproxy", "127.0.0.1")):
            monkeypatch.delenv(f"NPM_CONFIG_{name.upper()}", raising=False)
            monkeypatch.setenv(f"npm_config_{name}", str(setting))
            hopper.env[f"npm_config_{name}"] = str(setting)
        yield fake


def warnings_of_a_build(hopper):
    return hopper("build", "--base-url", "https://news.example", "--json").json[0]["warnings"]


def test_a_build_warns_while_npm_fails_then_fetches_once(hopper, registry):
    registry.fail("", Answer({"error": "down"}, 503))
    assert "`npm pack fuse.js@7.1.0` failed" in warnings_of_a_build(hopper)[0]
    registry.heal()
    assert warnings_of_a_build(hopper) == warnings_of_a_build(hopper) == []
    assert (hopper.home / "site/static/fuse.js").read_bytes() == SCRIPT
    assert "data-fuse" in (hopper.home / "site/search/index.html").read_text()
    assert len(registry.asked_for("package.tgz")) == 1


def test_the_image_has_the_script_though_it_has_no_npm(hopper, registry, tmp_path, monkeypatch):
    _, first_stage, last_stage = (ROOT / "Dockerfile").read_text().split("FROM ")
    assert " npm " in first_stage and "COPY --from=build /opt/hopper /opt/hopper" in last_stage
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "opt/hopper"))
    exec(re.search(r'/opt/hopper/bin/python -c "(.*)"', first_stage)[1])
    monkeypatch.setattr(npm.shutil, "which", lambda _: None)
    assert warnings_of_a_build(hopper) == []
    assert (hopper.home / "site/static/fuse.js").read_bytes() == SCRIPT
