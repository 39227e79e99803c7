"""Reads a git repository's files at its head, without a working tree. It knows nothing of bills."""

import hashlib
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, Self, cast
from urllib.parse import unquote

from hopper.core import redaction
from hopper.core.errors import BadInput, FetchError, ServiceDown
from hopper.files.documents import MAX_RECORD_BYTES, MEGABYTE

#: The last `@` before the path ends the credentials, since people paste passwords unescaped.
_URL = re.compile(r"(?P<scheme>[a-zA-Z][\w+.-]*)://(?:(?P<user>[^/:]*?)(?::(?P<password>.*))?@)?(?P<rest>[^@]*)")
_WEB = ("http", "https")
_SSH_SHORTHAND = re.compile(r"[\w.-]+@[\w.-]+:.*")
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_FILE_MODE = "100"
_FETCH_SECONDS = 6 * 3600
_STALLED_SECONDS = 120
_PASSING_FAULT = re.compile(r"(?i)timed out|too slow|could not resolve|connect|early EOF|hung up|error: (?:429|5\d\d)")
# Credentials reach git through its environment, so they are in no command line, message or file.
_HELPER = '!f() { printf "username=%s\\npassword=%s\\n" "$MIRROR_USER" "$MIRROR_PASSWORD"; }; f'


class Change(NamedTuple):
    path: str
    #: None for a file that was deleted.
    blob: str | None


class Remote(NamedTuple):
    #: Without credentials.
    url: str
    user: str = ""
    password: str = ""

    @classmethod
    def of(cls, location: str) -> Self | None:
        """None for a path."""
        if "://" not in location:
            return cls(location) if _SSH_SHORTHAND.fullmatch(location) else None
        if not (parts := _URL.fullmatch(location)) or re.search(r"[?#\s]", parts["rest"]):
            raise ServiceDown(
                "The mirror's URL cannot be read. Write it as https://USER:TOKEN@HOST/PATH, with no query."
            )
        scheme, user, password = parts["scheme"].lower(), parts["user"] or "", parts["password"] or ""
        if scheme not in _WEB:
            # For ssh the user is part of the address, and the key is the secret.
            return cls(f"{scheme}://{user and user + '@'}{parts['rest']}")
        for secret in (password or user, unquote(password or user)):
            redaction.hide(secret)
        return cls(f"{scheme}://{parts['rest']}", unquote(user), unquote(password))


class Repository:
    def __init__(self, location: str, cache: Path) -> None:
        """A path is read where it is. A URL's newest commit is fetched into a folder under `cache`."""
        remote = Remote.of(location)
        self._folder = Path(location).expanduser().absolute()
        #: Safe to store and to show.
        self.name = remote.url if remote else str(self._folder)
        if remote:
            self._folder = cache / hashlib.sha256(remote.url.encode()).hexdigest()[:16]
            self._fetch(remote)
        elif not self._folder.is_dir():
            # It may be a URL that has lost its scheme, but not its credentials.
            shown = self.name.rpartition("@")[2]
            raise ServiceDown(f"The mirror {shown} is neither a folder nor a URL. Correct it.")
        self.head = self._run("rev-parse", "--verify", "refs/heads/mirror" if remote else "HEAD^{commit}")

    def _fetch(self, remote: Remote) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._run("init", "--quiet", "--bare")
        # The log of the ref keeps earlier commits, to compare with, from being collected.
        options = ["core.logAllRefUpdates=true", "gc.autoDetach=false", "http.lowSpeedLimit=1"]
        options.append(f"http.lowSpeedTime={_STALLED_SECONDS}")
        if remote.user or remote.password:
            # The empty helper keeps the operator's own from saving them, and no other host is offered them.
            site = "/".join(remote.url.split("/")[:3])
            options += ["credential.helper=", f"credential.{site}.helper={_HELPER}"]
        fetch = [*(part for option in options for part in ("-c", option)), "fetch", "--quiet", "--no-tags"]
        wanted = ("--", remote.url, "+HEAD:refs/heads/mirror")
        secrets = {"MIRROR_USER": remote.user, "MIRROR_PASSWORD": remote.password}
        try:
            self._run(*fetch, "--depth=1", *wanted, **secrets)
        except FetchError as error:
            # A plain file server cannot leave the history out.
            if "shallow" not in str(error):
                raise
            self._run(*fetch, *wanted, **secrets)

    def holds(self, commit: str | None) -> bool:
        """A forced push can take a commit away, and an operator can edit a cursor into anything."""
        if not (commit and _COMMIT.fullmatch(commit)):
            return False
        try:
            self._run("cat-file", "-e", f"{commit}^{{tree}}")
        except FetchError:
            return False
        return True

    def changes(self, since: str | None) -> Iterator[Change]:
        """Every file that differs at the head, or with None every file. The two need share no history."""
        old = since or self._run("hash-object", "-t", "tree", "--stdin")
        with self._process("diff-tree", "-r", "--no-renames", old, self.head, "--", ".") as (_, output):
            for line in output:
                fields, _, path = line.decode(errors="replace").rstrip("\n").partition("\t")
                _, mode, _, blob, status = fields.split()
                # A link or a submodule is no file.
                if status == "D" or mode.startswith(_FILE_MODE):
                    yield Change(path.strip('"'), None if status == "D" else blob)

    @contextmanager
    def reading(self) -> "Iterator[Blobs]":
        with self._process("cat-file", "--batch-command") as pipes:
            yield Blobs(*pipes, self.head)

    def _run(self, *arguments: str, **variables: str) -> str:
        process = self._start(arguments, subprocess.PIPE, variables)
        try:
            output, said = process.communicate(b"", _FETCH_SECONDS)
        except subprocess.TimeoutExpired:
            raise self._fault(b"it timed out") from None
        finally:
            process.kill()
        if process.returncode:
            raise self._fault(said)
        return output.decode().strip()

    @contextmanager
    def _process(self, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        """Its input and its output. A fault shows on leaving, so a listing that broke off never passes for whole."""
        with tempfile.TemporaryFile() as said:
            with self._start(arguments, said, {}) as process:
                yield cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
            if process.returncode:
                said.seek(0)
                raise self._fault(said.read())

    def _start(
        self, arguments: tuple[str, ...], errors: int | IO[bytes], variables: dict[str, str]
    ) -> "subprocess.Popen[bytes]":
        # Started from a git hook, Hopper would otherwise inherit the hook's repository.
        inherited = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
        try:
            return subprocess.Popen(
                ["git", "-C", self._folder, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=inherited | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"} | variables,
            )
        except FileNotFoundError:
            raise ServiceDown("A mirror is read with git, which is not installed. Install git 2.36 or later.") from None

    def _fault(self, said: bytes) -> ServiceDown:
        cause = redaction.one_line(said.decode(errors="replace"), 300).rstrip(".")
        remedy = "Check its address and credentials; for a folder that is no repository, use `hopper import`."
        return ServiceDown(
            f"git cannot read the mirror {self.name} ({cause}). {remedy}", transient=bool(_PASSING_FAULT.search(cause))
        )


class Blobs:
    """One git process serves every file of a run."""

    def __init__(self, asks: IO[bytes], answers: IO[bytes], head: str) -> None:
        self._asks, self._answers, self._head = asks, answers, head

    def _size(self, command: str, name: str) -> int | None:
        try:
            self._asks.write(f"{command} {name}\n".encode())
            self._asks.flush()
        except BrokenPipeError:
            answer = []
        else:
            answer = self._answers.readline().split()
        if not answer:
            raise ServiceDown("git stopped while reading the mirror. Check that it is git 2.36 or later.")
        return int(answer[-1]) if answer[-1].isdigit() else None

    def exists(self, path: str) -> bool:
        return self._size("info", f"{self._head}:{path}") is not None

    def read(self, blob: str) -> bytes:
        if (size := self._size("info", blob)) is None:
            raise BadInput("the repository has lost its content")
        if size > MAX_RECORD_BYTES:
            raise BadInput(f"it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB")
        self._size("contents", blob)
        return self._answers.read(size + 1)[:size]
