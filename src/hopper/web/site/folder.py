"""The folder of a static site. It writes only what differs, and touches only files that it wrote itself."""

# ruff: noqa: PTH103, PTH105, PTH116, PTH120, PTH123
# For each of many thousand files, making a Path would cost more than the system call.

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import TextIO

import msgspec
from msgspec import Struct

from hopper.core.errors import HopperError
from hopper.core.outcome import Fate, Outcome

MANIFEST = ".hopper-files"
GROUPS = ".hopper-versions"
_INDEX = "index.html"


class _Group(Struct, array_like=True, gc=False):
    """Files that are made together, and the version of what they were made from, if they can be kept."""

    version: int | None = None
    kind: str = ""
    #: Those that belong in the sitemap, and the rest.
    listed: list[str] = []
    others: list[str] = []


class _Built(Struct):
    #: All else that the files depend on: the code, the settings and the database.
    edition: str
    groups: dict[str, _Group]


class Folder:
    def __init__(self, root: Path, outcome: Outcome, manifest: TextIO, edition: str) -> None:
        self._root, self._outcome, self._manifest = root, outcome, manifest
        self._prefix = f"{root}{os.sep}"
        manifest.seek(0)
        self._earlier = set(manifest.read().splitlines())
        self._current: set[str] = set()
        self._listed: list[str] = []
        self._unchanged = Counter[str]()
        self._built, self._group = _Built(edition, {}), _Group()
        self._last, self._last_time = _Built(edition, {}), 0
        with suppress(FileNotFoundError, msgspec.DecodeError):
            if (last := msgspec.msgpack.decode((root / GROUPS).read_bytes(), type=_Built)).edition == edition:
                self._last, self._last_time = last, (root / GROUPS).stat().st_mtime_ns

    @property
    def pages(self) -> list[str]:
        """The paths for the sitemap."""
        return sorted(f"/{name.removesuffix(_INDEX)}" for name in self._listed)

    def keeps(self, key: str, version: int) -> bool:
        """Whether the group's files are there, untouched, from the same version. If so, they stay as they are."""
        if not (group := self._last.groups.get(key)) or group.version != version:
            return False
        names = group.listed + group.others
        try:
            if any(os.stat(self._prefix + name).st_mtime_ns > self._last_time for name in names):
                return False
        except OSError:
            return False
        self._built.groups[key] = group
        self._current.update(names)
        self._listed += group.listed
        self._unchanged[group.kind] += len(names)
        return True

    def files_of(self, key: str) -> Iterator[tuple[str, bytes]]:
        return ((name, (self._root / name).read_bytes()) for name in self._built.groups[key].others)

    @contextmanager
    def group(self, key: str, version: int) -> Iterator[None]:
        self._group = self._built.groups[key] = _Group(version)
        yield
        self._group = _Group()

    def write_page(self, path: str, content: str, in_sitemap: bool = True) -> None:
        self.write("page", path[1:] + _INDEX, content, in_sitemap)

    def write(self, kind: str, name: str, content: str | bytes, in_sitemap: bool = False) -> None:
        body = content.encode() if isinstance(content, str) else content
        before = _read(self._prefix + name)
        if in_sitemap:
            self._listed.append(name)
        if name not in self._earlier:
            if before not in (None, body):
                self._outcome.warn(
                    f"{self._root / name} is not Hopper's, and was left alone. Remove it to get Hopper's own."
                )
                self._outcome.count("site", kind, "skipped", "not written by Hopper")
            if before is None:
                # Listed before it exists, so that a killed build leaves no file unaccounted for.
                print(name, file=self._manifest, flush=True)
            else:
                # The next build must look at the file again.
                self._group.version = None
                self._unchanged[kind] += before == body
                return
        self._current.add(name)
        self._group.kind = kind
        if in_sitemap:
            self._group.listed.append(name)
        else:
            self._group.others.append(name)
        fate: Fate = "unchanged" if before == body else "inserted" if before is None else "updated"
        if fate != "unchanged":
            self._replace(name, body)
        self._outcome.count("site", kind, fate)

    def _replace(self, name: str, body: bytes) -> None:
        """A server that reads the folder meanwhile never sees half a file."""
        path, unfinished = self._prefix + name, f"{self._prefix}{MANIFEST}.part"
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(unfinished, "wb") as file:
            file.write(body)
        os.replace(unfinished, path)

    def finish(self) -> None:
        for kind, times in (+self._unchanged).items():
            self._outcome.count("site", kind, "unchanged", times=times)
        if gone := list(filter(_is_inside, self._earlier - self._current)):
            for name in gone:
                (self._root / name).unlink(missing_ok=True)
                with suppress(OSError):
                    for parent in Path(name).parents[:-1]:
                        (self._root / parent).rmdir()
            self._outcome.count("site", "removed_file", "updated", times=len(gone))
            self._replace(MANIFEST, "".join(f"{name}\n" for name in sorted(self._current)).encode())
        if self._built.groups and (self._built != self._last or self._outcome.written()):
            self._replace(GROUPS, msgspec.msgpack.encode(self._built))


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return None


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts


@contextmanager
def rewriting(root: Path, outcome: Outcome, edition: str) -> Iterator[Folder]:
    """What an earlier build wrote and this one did not is removed, but only if this one ends well."""
    try:
        root.mkdir(parents=True, exist_ok=True)
        with (root / MANIFEST).open("a+", encoding="utf-8") as manifest:
            folder = Folder(root, outcome, manifest, edition)
            yield folder
            folder.finish()
    except OSError as error:
        raise HopperError(
            f"Cannot write {error.filename or root} ({error.strerror}). Make room there, or choose another --out."
        ) from None
