"""Reads a git repository's files at its head, without a working tree. It knows nothing of bills."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, Self, cast
from urllib.parse import unquote

from hopper.core import redaction
from hopper.core.errors import BadInput, FetchError, HopperError, ServiceDown
from hopper.files.documents import MAX_RECORD_BYTES, MEGABYTE

#: The last `@` before the path ends the credentials, since people paste passwords unescaped.
_URL = re.compile(r"(?P<scheme>[a-zA-Z][\w+.-]*)://(?:(?P<user>[^/:]*?)(?::(?P<password>.*))?@)?(?P<rest>[^@]*)")
_WEB = ("http", "https")
_SSH_SHORTHAND = re.compile(r"[\w.-]+@[\w.-]+:.*")
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_FILE_MODE = "100"
_FETCH_SECONDS = 6 * 3600
_STALLED_SECONDS = 120
_NO_ANSWER = re.compile(r"(?i)timed out|too slow|could not resolve|connect")
_PASSING_FAULT = re.compile(r"(?i)early EOF|hung up|error: (?:429|5\d\d)")
# GitHub asks for a password where there is no repository, so as not to show which private ones exist.
_NO_REPOSITORY = re.compile(
    r"(?i)repository (?:'.*' )?not found|could not read Username|not exported|does not appear to be a git repository"
)
_LFS_POINTER = b"version https://git-lfs"
#: Nobody is there to answer a prompt, and an editor's terminal may have set up one of its own.
_UNATTENDED = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", "GCM_INTERACTIVE": "never", "LC_ALL": "C"}
MISSING = "A mirror is read with git, which is not installed. Install it with `apt install git` or `brew install git`."
# Credentials reach git through its environment, so they are in no command line, message or file.
_HELPER = '!f() { printf "username=%s\\npassword=%s\\n" "$MIRROR_USER" "$MIRROR_PASSWORD"; }; f'


def find_git() -> str | None:
    """`make` may have put it beside Python, in an environment that is not activated."""
    return shutil.which("git") or shutil.which("git", path=Path(sys.executable).parent)


class NoAnswer(ServiceDown):
    """The host could not be reached, or stalled."""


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

    @property
    def is_on_the_web(self) -> bool:
        return self.url.partition("://")[0] in _WEB


class Repository:
    def __init__(self, location: str) -> None:
        self.remote = Remote.of(location)
        self._folder = Path("/" if self.remote else location).expanduser().absolute()
        #: Safe to store and to show. A path may be a URL that has lost its scheme, but not its credentials.
        self.name = self.remote.url if self.remote else str(self._folder).rpartition("@")[2]
        #: The commit that `fetch` took.
        self.head = ""

    def newest_commit(self) -> str | None:
        """It downloads nothing. None where there is no repository, or an empty one."""
        if not self.remote:
            if not self._folder.is_dir():
                return None
            return self._run("rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--") or None
        try:
            refs = self._ask("ls-remote", "--", self.remote.url, "HEAD", "refs/heads/*", seconds=_STALLED_SECONDS)
        except FetchError as error:
            if _NO_REPOSITORY.search(str(error)):
                return None
            raise
        commits = {name: commit for commit, name in map(str.split, refs.splitlines())}
        if commits and "HEAD" not in commits:
            raise self._fault(b"its HEAD names no branch")
        return commits.get("HEAD")

    def fetch(self, cache: str | Path) -> None:
        """A path is read where it is. A URL's newest commit is fetched into a folder under `cache`."""
        if remote := self.remote:
            self._folder = Path(cache, hashlib.sha256(remote.url.encode()).hexdigest()[:16])
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._run("init", "--quiet", "--bare")
            fetch, wanted = ("fetch", "--quiet", "--no-tags"), ("--", remote.url, "+HEAD:refs/heads/mirror")
            try:
                self._ask(*fetch, "--depth=1", *wanted)
            except FetchError as error:
                # A plain file server cannot leave the history out.
                if "shallow" not in str(error):
                    raise
                self._ask(*fetch, *wanted)
        elif not self._folder.is_dir():
            raise ServiceDown(f"The mirror {self.name} is neither a folder nor a URL. Correct it.")
        self.head = self._run("rev-parse", "--verify", "refs/heads/mirror" if remote else "HEAD^{commit}")

    def _ask(self, *arguments: str, seconds: int = _FETCH_SECONDS) -> str:
        remote = cast(Remote, self.remote)
        # The log of the ref keeps earlier commits, to compare with, from being collected.
        options = ["core.logAllRefUpdates=true", "gc.autoDetach=false", "http.lowSpeedLimit=1"]
        options.append(f"http.lowSpeedTime={_STALLED_SECONDS}")
        if remote.user or remote.password:
            # The empty helper keeps the operator's own from saving them, and no other host is offered them.
            site = "/".join(remote.url.split("/")[:3])
            options += ["credential.helper=", f"credential.{site}.helper={_HELPER}"]
        secrets = {"MIRROR_USER": remote.user, "MIRROR_PASSWORD": remote.password}
        configured = (part for option in options for part in ("-c", option))
        return self._run(*configured, *arguments, seconds=seconds, variables=secrets)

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
        with self._process("diff-tree", "-r", "--no-renames", old, self.head, "--", ".") as output:
            for line in output:
                fields, _, path = line.decode(errors="replace").rstrip("\n").partition("\t")
                _, mode, _, blob, status = fields.split()
                # A link or a submodule is no file.
                if status == "D" or mode.startswith(_FILE_MODE):
                    yield Change(path.strip('"'), None if status == "D" else blob)

    def having(self, paths: Iterable[str]) -> set[str]:
        """Those of them that are files at the head."""
        paths = list(paths)
        with self._process("cat-file", "--batch-check", asks=(f"{self.head}:{path}" for path in paths)) as output:
            return {path for path, line in zip(paths, output, strict=False) if not line.endswith(b" missing\n")}

    def contents(self, blobs: Iterable[str]) -> Iterator[bytes | BadInput]:
        """Each one's bytes or its fault, in order. One git process serves them all."""
        with self._process("cat-file", "--batch", "--buffer", asks=blobs) as output:
            while heading := output.readline().split():
                if not heading[-1].isdigit():
                    yield BadInput("the repository has lost its content")
                elif (size := int(heading[-1])) > MAX_RECORD_BYTES:
                    for start in range(0, size + 1, MEGABYTE):
                        output.read(min(MEGABYTE, size + 1 - start))
                    yield BadInput(f"it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB")
                elif (body := output.read(size)).startswith(_LFS_POINTER) and output.read(1):
                    yield BadInput("it is kept in Git LFS, so check the mirror out and use `hopper import`")
                elif output.read(1):
                    yield body

    def _run(self, *arguments: str, seconds: int = _FETCH_SECONDS, variables: dict[str, str] | None = None) -> str:
        process = self._start(arguments, subprocess.DEVNULL, subprocess.PIPE, variables or {})
        try:
            output, said = process.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            raise self._fault(b"it timed out") from None
        finally:
            process.kill()
        if process.returncode:
            raise self._fault(said)
        return output.decode().strip()

    @contextmanager
    def _process(self, *arguments: str, asks: Iterable[str] = ()) -> Iterator[IO[bytes]]:
        """Its output. A fault shows on leaving, so a listing that broke off never passes for whole."""
        with tempfile.TemporaryFile() as asked, tempfile.TemporaryFile() as said:
            asked.writelines(f"{line}\n".encode() for line in asks)
            asked.seek(0)
            with self._start(arguments, asked, said, {}) as process:
                yield cast(IO[bytes], process.stdout)
            if process.returncode:
                said.seek(0)
                raise self._fault(said.read())

    def _start(
        self, arguments: tuple[str, ...], asked: int | IO[bytes], errors: int | IO[bytes], variables: dict[str, str]
    ) -> "subprocess.Popen[bytes]":
        # Started from a git hook, Hopper would otherwise inherit the hook's repository.
        inherited = {name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")}
        try:
            return subprocess.Popen(
                [find_git() or "git", "-C", self._folder, *arguments],
                bufsize=1 << 16,
                stdin=asked,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=inherited | _UNATTENDED | variables,
            )
        except FileNotFoundError:
            raise HopperError(MISSING) from None

    def _fault(self, said: bytes) -> ServiceDown:
        cause = redaction.one_line(said.decode(errors="replace"), 300).rstrip(".")
        remedy = "Check its address and credentials" if self.remote else "If it is no repository, use `hopper import`"
        message = f"git cannot read the mirror {self.name} ({cause}). {remedy}."
        if _NO_ANSWER.search(cause.replace(self.name, "")):
            return NoAnswer(message, transient=True)
        return ServiceDown(message, transient=bool(_PASSING_FAULT.search(cause)))
