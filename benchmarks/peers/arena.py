"""One PostgreSQL server, on which contenders are run and measured one at a time."""

import json
import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

from hopper.db.cluster import Cluster
from hopper.db.connection import open_url, value

HERE = Path(__file__).parent
_ENVIRONMENTS = HERE.parent.parent / ".tools" / "peers"
_PEERS = {"openstates": ["openstates>=6.25.6,<7"], "dlt": ["dlt[postgres,parquet]>=1.31,<2"]}


@dataclass
class Measure:
    python: float
    postgres: float
    wall: float
    megabytes: float
    statements: int
    wal_bytes: int

    @property
    def cpu(self) -> float:
        return self.python + self.postgres


def interpreter(contender: str) -> Path:
    if contender not in _PEERS:
        return Path(sys.executable)
    folder = _ENVIRONMENTS / contender
    if not (folder / "ready").exists():
        print(f"Installing {contender} into {folder}.", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", *_PEERS[contender]], check=True)
        (folder / "ready").touch()
    return folder / "bin/python"


class Arena:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._cluster = Cluster(folder)

    def __enter__(self) -> "Arena":
        with open_url(self._cluster.start()) as db:
            db.execute("ALTER SYSTEM SET shared_preload_libraries = 'pg_stat_statements'")
            # Its work would be counted against whoever happened to be running.
            db.execute("ALTER SYSTEM SET autovacuum = off")
        self._cluster.stop()
        url = self._cluster.start()
        self._server, self._admin = url.rpartition("/")[0], open_url(url)
        self._admin.execute("CREATE EXTENSION pg_stat_statements")
        return self

    def __exit__(self, *_: object) -> None:
        self._admin.close()
        self._cluster.stop()

    def create(self, database: str) -> None:
        self._admin.execute(f"CREATE DATABASE {database}")

    def ask(self, database: str, query: str) -> object:
        with open_url(f"{self._server}/{database}") as db:
            return value(db, query)

    def vacuum(self, database: str) -> None:
        with open_url(f"{self._server}/{database}") as db:
            db.execute("VACUUM ANALYZE")

    def run(self, contender: str, database: str, *arguments: object) -> str:
        home = self.folder / database
        home.mkdir(exist_ok=True)
        kept = {name: text for name, text in os.environ.items() if name in ("PATH", "HOME", "TMPDIR", "HOPPER_TODAY")}
        own = {"DATABASE_URL": f"{self._server}/{database}", "HOPPER_HOME": str(home), "DLT_DATA_DIR": str(home)}
        command = [interpreter(contender), HERE / f"with_{contender}.py", *map(str, arguments)]
        result = subprocess.run(command, env=kept | own, cwd=home, capture_output=True, text=True)
        if result.returncode:
            sys.exit(f"{contender} failed:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
        return result.stdout

    def measure(self, contender: str, database: str, *arguments: object) -> Measure:
        self._admin.execute("CHECKPOINT; SELECT pg_stat_statements_reset()")
        position, before = value(self._admin, "SELECT pg_current_wal_insert_lsn()::text"), self._server_cpu()
        own = json.loads(self.run(contender, database, *arguments).splitlines()[-1])
        postgres = self._server_cpu() - before
        [(statements, wal_bytes)] = self._admin.execute(
            "SELECT sum(calls), pg_current_wal_insert_lsn() - %s::pg_lsn "
            "FROM pg_stat_statements JOIN pg_database ON oid = dbid WHERE datname = %s",
            [position, database],
        )
        return Measure(**own, postgres=postgres, statements=int(statements), wal_bytes=int(wal_bytes))

    def _server_cpu(self) -> float:
        """The postmaster's own time, that of its finished backends, and that of those still running."""
        time.sleep(0.5)
        server = psutil.Process(int((self.folder / "postgres/data/postmaster.pid").read_text().split()[0]))
        return sum(sum(process.cpu_times()[:4]) for process in (server, *server.children()))
