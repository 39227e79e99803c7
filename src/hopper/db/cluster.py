"""Hopper's private PostgreSQL cluster, run from the machine's own PostgreSQL programs.

It listens on loopback only, behind a random password, and keeps running between commands.
"""

import os
import pwd
import secrets
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hopper.core import disk
from hopper.core.errors import HopperError
from hopper.core.postgres import OLDEST_VERSION, find_programs
from hopper.core.redaction import one_line

_USER = "hopper"
_DATABASE = "postgres"
_SETTINGS = """
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
shared_buffers = 256MB
max_wal_size = 2GB
work_mem = 32MB
"""


class Cluster:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "postgres"
        self._data = self._folder / "data"
        self._log = self._folder / "server.log"

    @property
    def exists(self) -> bool:
        return (self._data / "PG_VERSION").exists()

    def last_url(self) -> str | None:
        """Where it listens, if it was left running. Cheap, and so possibly out of date."""
        try:
            port = (self._data / "postmaster.pid").read_text().splitlines()[3]
            password = (self._folder / "password").read_text()
        except (OSError, IndexError):
            return None
        if self._is_copy():
            return None
        return f"postgresql://{_USER}:{password}@127.0.0.1:{port}/{_DATABASE}"

    def start(self) -> str:
        """Creates and starts it as needed, and returns its URL."""
        with self._lock():
            if not self.exists:
                self._create()
            if not self._is_running():
                port = self._choose_port()
                (self._folder / "started-in").write_text(str(self._data.stat().st_ino))
                self._run("pg_ctl", "start", "-w", "-t120", "-D{}/data", "-l{}/server.log", f"-o-p {port}")
        url = self.last_url()
        if not url:
            raise HopperError(f"The private database stopped as it started. See {self._log}.")
        return url

    def revive(self) -> bool:
        """Returns whether it had to be started."""
        if stopped := self.exists and not self._is_running():
            self.start()
        return stopped

    def stop(self) -> bool:
        """Returns whether it was running."""
        if not self.exists:
            return False
        with self._lock():
            if running := self._is_running():
                self._run("pg_ctl", "stop", "-w", "-t120", "-mfast", "-D{}/data")
        return running

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock  # Slow to import, and most commands find the cluster running.

        try:
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o700, exist_ok=True)
            lock = FileLock(self._home / "postgres.lock").acquire()
        except OSError as error:
            raise HopperError(
                disk.shortage(self._home)
                or f"Cannot write to {self._home} ({error.strerror}). Set HOPPER_HOME to a folder of your own."
            ) from None
        with lock:
            yield

    def _create(self) -> None:
        password = self._folder / "password"
        password.touch(mode=0o600)
        password.write_text(secrets.token_urlsafe(24))
        if account := _account():
            for path in (self._folder, password):
                os.chown(path, account.pw_uid, account.pw_gid)
        # Built under another name, so that an interrupted start leaves no half-made cluster.
        unfinished = self._folder / "new"
        shutil.rmtree(unfinished, ignore_errors=True)
        self._run(
            "initdb", "-D{}/new", f"-U{_USER}", "--pwfile={}/password", "-Ascram-sha-256", "-EUTF8",
            f"--locale={'C.UTF-8' if sys.platform == 'linux' else 'C'}",
        )  # fmt: skip
        with (unfinished / "postgresql.conf").open("a") as configuration:
            configuration.write(_SETTINGS)
        unfinished.rename(self._data)

    def _choose_port(self) -> int:
        """The same port as last time if it is free, so that saved connections keep working."""
        remembered = self._folder / "port"
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                probe.bind(("127.0.0.1", int(remembered.read_text())))
            except (OSError, ValueError):
                probe.bind(("127.0.0.1", 0))
            port: int = probe.getsockname()[1]
        remembered.write_text(str(port))
        return port

    def _is_running(self) -> bool:
        is_running = self._run("pg_ctl", "status", "-D{}/data", check=False) == 0
        if is_running and self._is_copy():
            raise HopperError(
                f"{self._home} was copied while its database was running, and still names that server. Run "
                "`hopper down` for the original and copy it again, or use `hopper backup` and `hopper restore`."
            )
        return is_running

    def _is_copy(self) -> bool:
        """A copy has the original's port and password, and would reach the original's server."""
        try:
            return (self._folder / "started-in").read_text() != str(self._data.stat().st_ino)
        except FileNotFoundError:
            return False

    def _programs(self) -> Path:
        wanted = int((self._data / "PG_VERSION").read_text()) if self.exists else None
        if folder := find_programs(wanted):
            return folder
        raise HopperError(
            f"PostgreSQL {wanted or f'{OLDEST_VERSION} or later'} is not installed. Install it "
            "(`make setup` does, or apt, brew or conda), or set DATABASE_URL to a server."
        )

    def _run(self, program: str, *arguments: str, check: bool = True) -> int:
        """Runs a PostgreSQL program, with `{}` in its arguments standing for the cluster's folder."""
        account = _account()
        descriptor = os.open(self._folder, os.O_RDONLY)
        # PostgreSQL refuses to run as root, and its own account cannot walk through a private home
        # folder. Handing it the open folder lets it in without loosening any permission.
        by_descriptor = account is not None and sys.platform == "linux"
        folder = f"/proc/self/fd/{descriptor}" if by_descriptor else str(self._folder)
        try:
            result = subprocess.run(
                [self._programs() / program, *(text.replace("{}", folder) for text in arguments)],
                cwd="/",
                env={"PATH": os.environ.get("PATH", ""), "LC_ALL": "C"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                pass_fds=[descriptor] if by_descriptor else [],
                user=account.pw_uid if account else None,
                group=account.pw_gid if account else None,
                extra_groups=[] if account else None,
            )
        except OSError as error:
            raise HopperError(
                f"Cannot run PostgreSQL's {program} ({error.strerror}). Install PostgreSQL where every "
                "account can run it, or set DATABASE_URL to a server."
            ) from None
        finally:
            os.close(descriptor)
        if check and result.returncode:
            raise HopperError(
                disk.shortage(self._home)
                or f"The private database failed in {program}: {one_line(result.stderr, 300)} "
                f"See {self._log}, or set DATABASE_URL to a server."
            )
        return result.returncode


def _account() -> pwd.struct_passwd | None:
    """The account to run as, when Hopper itself runs as root."""
    if os.geteuid():
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")
