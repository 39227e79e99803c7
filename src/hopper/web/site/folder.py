"""The folder of a static site. It writes only what differs, and touches only files that it wrote itself."""

# ruff: noqa: PTH102, PTH103, PTH105, PTH123
# For each of many thousand files, making a Path would cost more than the system call.

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import BinaryIO, TypeVar

import msgspec
from msgspec import Raw, Struct

from hopper.core.errors import HopperError
from hopper.core.outcome import Outcome

MANIFEST = ".hopper-files"
GROUPS = ".hopper-versions"
_INDEX = "index.html"
Key = TypeVar("Key", int, str)


class _Group(Struct, array_like=True, gc=False):
    """Files that are made together, and the version of what they were made from, if they can be kept."""

    version: int | None = None
    kind: str = ""
    #: Those that belong in the sitemap, and the rest.
    listed: list[str] = []
    others: list[str] = []


#: By what they are, and by key.
_Groups = dict[str, dict[int | str, _Group]]


class _Built(Struct):
    #: What every file depends on: the code, the settings and which database it is.
    edition: str
    #: All else that any file depends on. None if the next build must look again, whatever that is.
    stamp: str | None = None
    #: How many files there are of each kind.
    files: dict[str, int] = {}
    #: How many are in the manifest. If it has fewer, it is damaged.
    own: int = 0
    groups: Raw = Raw(msgspec.msgpack.encode({}))


class Folder:
    def __init__(self, root: Path, outcome: Outcome, manifest: BinaryIO, edition: str, stamp: str) -> None:
        self._root, self._outcome, self._manifest = root, outcome, manifest
        self._prefix = f"{root}{os.sep}"
        manifest.seek(0)
        self._own = manifest.read().decode(errors="replace").splitlines()
        self._current: set[str] = set()
        #: The files for the sitemap.
        self.listed: list[str] = []
        self._written = Counter[tuple[str, bool]]()
        self._files = Counter[str]()
        self._groups: _Groups = {}
        self._built, self._group = _Built(edition, stamp), _Group()
        self._last, self._lost = _Built(edition), set[str]()
        with suppress(FileNotFoundError, msgspec.DecodeError):
            last = msgspec.msgpack.decode((root / GROUPS).read_bytes(), type=_Built)
            if last.edition == edition and len(self._own) >= last.own:
                self._last, self._lost = last, self._lost_or_changed((root / GROUPS).stat().st_mtime_ns)

    def _lost_or_changed(self, since: int) -> set[str]:
        """Nothing cheaper would show that one page had been deleted or written over."""
        found, root = set(), os.open(self._root, os.O_RDONLY)
        try:
            for name in self._own:
                try:
                    if os.stat(name, dir_fd=root).st_mtime_ns > since:
                        found.add(name)
                except OSError:
                    found.add(name)
        finally:
            os.close(root)
        return found

    @cached_property
    def _earlier(self) -> set[str]:
        return set(self._own)

    @cached_property
    def _last_groups(self) -> _Groups:
        with suppress(msgspec.DecodeError):
            return msgspec.msgpack.decode(self._last.groups, type=_Groups)
        return {}

    @property
    def is_current(self) -> bool:
        """Whether the last build was of the same stamp, and all its files are untouched. Then write nothing."""
        return self._last.stamp == self._built.stamp and not self._lost

    def due(self, what: str, versions: Mapping[Key, int]) -> list[Key]:
        """The groups to be made. The files of the rest are there, untouched, from the same version, and are kept."""
        last, kept, due = self._last_groups.get(what, {}), self._groups.setdefault(what, {}), []
        for key, version in versions.items():
            group = last.get(key)
            if group and group.version == version and self._lost.isdisjoint(names := group.listed + group.others):
                kept[key] = group
                self._current.update(names)
                self.listed += group.listed
                self._files[group.kind] += len(names)
            else:
                due.append(key)
        return due

    def files_of(self, what: str, key: str) -> Iterator[tuple[str, bytes]]:
        return ((name, (self._root / name).read_bytes()) for name in self._groups[what][key].others)

    @contextmanager
    def group(self, what: str, key: int | str, version: int) -> Iterator[None]:
        self._group = self._groups[what][key] = _Group(version)
        yield
        self._group = _Group()

    def write_page(self, path: str, content: str, in_sitemap: bool = True) -> None:
        self.write("page", path[1:] + _INDEX, content, in_sitemap)

    def write(self, kind: str, name: str, content: str | bytes, in_sitemap: bool = False) -> None:
        body, path = content.encode() if isinstance(content, str) else content, self._prefix + name
        if in_sitemap:
            self.listed.append(name)
        before = None if name not in self._earlier and _made_folder_for(path) else _read(path)
        if name not in self._earlier:
            if before is not None:
                self._leave_alone(kind, name, is_the_same=before == body)
                return
            # Listed before it exists, so that a killed build leaves no file unaccounted for.
            self._manifest.write(f"{name}\n".encode())
            _write(path, body)
        elif before != body:
            self._replace(name, body)
        self._current.add(name)
        self._files[kind] += 1
        self._group.kind = kind
        (self._group.listed if in_sitemap else self._group.others).append(name)
        if before != body:
            self._written[kind, before is None] += 1

    def _leave_alone(self, kind: str, name: str, is_the_same: bool) -> None:
        self._group.version = self._built.stamp = None
        if is_the_same:
            self._outcome.count("site", kind, "unchanged")
        else:
            self._outcome.warn(
                f"{self._root / name} is not Hopper's, and was left alone. Remove it to get Hopper's own."
            )
            self._outcome.count("site", kind, "skipped", "not written by Hopper")

    def _replace(self, name: str, body: bytes) -> None:
        """A server that reads the folder meanwhile never sees half of a file that it had whole."""
        path, unfinished = self._prefix + name, f"{self._prefix}{MANIFEST}.part"
        _made_folder_for(path)
        _write(unfinished, body)
        os.replace(unfinished, path)

    def finish(self) -> None:
        is_skipped = self.is_current and not self._current
        unchanged = Counter(self._last.files if is_skipped else self._files)
        for (kind, is_new), times in self._written.items():
            self._outcome.count("site", kind, "inserted" if is_new else "updated", times=times)
            unchanged[kind] -= times
        for kind, times in unchanged.items():
            self._outcome.count("site", kind, "unchanged", times=times)
        if not is_skipped:
            self._remove_the_rest()
            self._remember()

    def _remove_the_rest(self) -> None:
        if gone := self._earlier - self._current:
            for name in (inside := list(filter(_is_inside, gone))):
                (self._root / name).unlink(missing_ok=True)
                with suppress(OSError):
                    for parent in Path(name).parents[:-1]:
                        (self._root / parent).rmdir()
            self._outcome.count("site", "removed_file", "updated", times=len(inside))
            self._replace(MANIFEST, "".join(f"{name}\n" for name in sorted(self._current)).encode())

    def _remember(self) -> None:
        if self._groups:
            self._built.files, self._built.own = self._files, len(self._current)
            self._built.groups = Raw(msgspec.msgpack.encode(self._groups))
            self._replace(GROUPS, msgspec.msgpack.encode(self._built))


def page_path(name: str) -> str:
    return f"/{name.removesuffix(_INDEX)}"


def _made_folder_for(path: str) -> bool:
    """Whether it had none. Most pages have a folder to themselves, so a new one says that the page is new too."""
    folder = path.rpartition("/")[0]
    try:
        os.mkdir(folder)
    except FileExistsError:
        return False
    except FileNotFoundError:
        os.makedirs(folder)
    return True


def _write(path: str, body: bytes) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o666)
    try:
        while body:
            body = body[os.write(file, body) :]
    finally:
        os.close(file)


def _read(path: str) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except FileNotFoundError:
        return None


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts


@contextmanager
def rewriting(root: Path, outcome: Outcome, edition: str, stamp: str = "") -> Iterator[Folder]:
    """What an earlier build wrote and this one did not is removed, but only if this one ends well."""
    try:
        root.mkdir(parents=True, exist_ok=True)
        with (root / MANIFEST).open("a+b", buffering=0) as manifest:
            folder = Folder(root, outcome, manifest, edition, stamp)
            yield folder
            folder.finish()
    except OSError as error:
        raise HopperError(
            f"Cannot write {error.filename or root} ({error.strerror}). Make room there, or choose another --out."
        ) from None
