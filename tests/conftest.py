import hashlib
import hmac
import itertools
import os
import shutil
import tempfile
from base64 import b64encode
from pathlib import Path

import pytest

from hopper.db.cluster import Cluster
from hopper.db.connection import open_url
from hopper.db.migrations import migrate
from tests.driver import Hopper
from tests.fakes.server import Answer, FakeServer

ROOT = Path(__file__).resolve().parent.parent
CORPUS = Path(os.environ.get("HOPPER_CORPUS", ROOT.parent / "shared" / "corpus")).resolve()
#: Who sits depends on the date. A test that needs another sets HOPPER_TODAY in `hopper.env`.
TODAY = "2026-08-05"
#: The environment as it was before it was sealed, for tests that install something.
ONLINE = dict(os.environ)
_OWN_SETTINGS = (
    "HOPPER_", "DATABASE_URL", "PREFECT_", "DISCORD_", "OPENSTATES_", "NYLEG_", "FEDERAL_", "PRISM_",
    "LEGISCAN_", "ALISON_", "FEC_", "QDRANT_",
)  # fmt: skip


class Refuser(FakeServer):
    def answer(self, asked):
        return Answer("This test has no fake for that vendor.", 403)


@pytest.fixture(scope="session")
def refuser():
    with Refuser() as server:
        yield server.url


@pytest.fixture(scope="session", autouse=True)
def sealed_environment(tmp_path_factory, refuser):
    """No key, no `.env` and no telemetry; whatever is not on loopback goes to a proxy that refuses."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(_OWN_SETTINGS) or name.endswith("_API_KEY"):
                patch.delenv(name)
        for name in ("http_proxy", "https_proxy", "no_proxy"):
            for spelling in (name, name.upper()):
                patch.setenv(spelling, "127.0.0.1,localhost" if name == "no_proxy" else refuser)
        folder = tmp_path_factory.mktemp("workplace")
        patch.chdir(folder)
        patch.setenv("HOPPER_TODAY", TODAY)
        patch.setenv("HOPPER_HOME", str(folder / "home"))
        patch.setenv("HOPPER_RETRY_DELAY_SECONDS", "0")
        patch.setenv("OLLAMA_HOST", refuser)
        patch.setenv("OPENSTATES_MIRROR", "off")
        patch.setenv("FEDERAL_VOTES", "off")
        patch.setenv("FEDERAL_MEETINGS", "off")
        patch.setenv("npm_config_registry", refuser)
        patch.setenv("PREFECT_HOME", str(folder / "prefect"))
        patch.setenv("PREFECT_SERVER_ANALYTICS_ENABLED", "false")
        patch.setenv("PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY", "false")
        patch.setenv("DO_NOT_TRACK", "1")
        yield


def _quick_verifier(password):
    """The password is random, so one round protects it as well as 4,096, which take a fifth of a connection's time."""
    salt = os.urandom(16)
    salted = hashlib.pbkdf2_hmac("sha256", password.encode(), salt, 1)
    client, server = (hmac.digest(salted, name, "sha256") for name in (b"Client Key", b"Server Key"))
    parts = (b64encode(part).decode() for part in (salt, hashlib.sha256(client).digest(), server))
    return "SCRAM-SHA-256$1:{}${}:{}".format(*parts)


@pytest.fixture(scope="session")
def quick_folder():
    """In memory where there is room, as most tests copy and drop a database of a thousand files."""
    memory = Path("/dev/shm")
    has_room = memory.is_dir() and shutil.disk_usage(memory).free > 8 << 30
    with tempfile.TemporaryDirectory(dir=memory if has_room else None) as folder:
        yield Path(folder)


@pytest.fixture(scope="session")
def server(quick_folder):
    """A real PostgreSQL cluster, with a migrated database to copy. Gives its URL without a database name."""
    cluster = Cluster(quick_folder)
    url = cluster.start().rpartition("/")[0]
    try:
        with open_url(f"{url}/postgres") as db:
            db.execute("ALTER SYSTEM SET fsync = off")
            db.execute("SELECT pg_reload_conf()")
            db.execute(f"ALTER ROLE CURRENT_USER PASSWORD '{_quick_verifier(db.info.password)}'")
            db.execute("CREATE DATABASE migrated")
        with open_url(f"{url}/migrated") as db:
            migrate(db)
        yield url
    finally:
        cluster.stop()


_numbers = itertools.count()


def _hoppers(server, tmp_path_factory, refuser):
    made = []

    def new(template="migrated"):
        name = f"test_{next(_numbers)}"
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        made.append((name, Hopper(f"{server}/{name}", tmp_path_factory.mktemp(name) / "home", refuser)))
        return made[-1][1]

    with open_url(f"{server}/postgres") as admin:
        yield new
        for name, hopper in made:
            hopper.db.close()
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def new_hopper(server, tmp_path_factory, refuser):
    """Makes Hoppers, each with an empty database and a home of its own."""
    yield from _hoppers(server, tmp_path_factory, refuser)


@pytest.fixture(scope="module")
def new_module_hopper(server, tmp_path_factory, refuser):
    """The same, for a load that a module's tests share."""
    yield from _hoppers(server, tmp_path_factory, refuser)


@pytest.fixture
def hopper(new_hopper):
    return new_hopper()


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("The real vendor files are not here. Set HOPPER_CORPUS to their folder.")
    return CORPUS
