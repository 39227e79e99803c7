"""The folder of a static site. It writes only what differs, and touches only files that it wrote itself."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import TextIO

from hopper.core.errors import HopperError
from hopper.core.outcome import Fate, Outcome

MANIFEST = ".hopper-files"


class Folder:
    def __init__(self, root: Path, outcome: Outcome, manifest: TextIO) -> None:
        self._root, self._outcome, self._manifest = root, outcome, manifest
        manifest.seek(0)
        self._earlier = {name for name in manifest.read().splitlines() if _is_inside(name)}
        self._current: set[str] = set()

    def write(self, kind: str, name: str, content: str | bytes) -> None:
        body = content.encode() if isinstance(content, str) else content
        path = self._root / name
        before = path.read_bytes() if path.exists() else None
        if name not in self._earlier:
            if before not in (None, body):
                self._outcome.warn(f"{path} is not Hopper's, and was left alone. Remove it to get Hopper's own.")
                self._outcome.count("site", kind, "skipped", "not written by Hopper")
                return
            if before is None:
                # Listed before it exists, so that a killed build leaves no file unaccounted for.
                print(name, file=self._manifest, flush=True)
        if before is None or name in self._earlier:
            self._current.add(name)
        fate: Fate = "unchanged" if before == body else "inserted" if before is None else "updated"
        if fate != "unchanged":
            self._replace(path, body)
        self._outcome.count("site", kind, fate)

    def _replace(self, path: Path, body: bytes) -> None:
        """A server that reads the folder meanwhile never sees half a file."""
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = self._root / f"{MANIFEST}.part"
        unfinished.write_bytes(body)
        unfinished.replace(path)

    def remove_the_rest(self) -> None:
        gone = self._earlier - self._current
        for name in gone:
            (self._root / name).unlink(missing_ok=True)
            with suppress(OSError):
                for parent in Path(name).parents[:-1]:
                    (self._root / parent).rmdir()
        if gone:
            self._outcome.count("site", "removed_file", "updated", times=len(gone))
            self._replace(self._root / MANIFEST, "".join(f"{name}\n" for name in sorted(self._current)).encode())


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts


@contextmanager
def rewriting(root: Path, outcome: Outcome) -> Iterator[Folder]:
    """What an earlier build wrote and this one did not is removed, but only if this one ends well."""
    try:
        root.mkdir(parents=True, exist_ok=True)
        with (root / MANIFEST).open("a+", encoding="utf-8") as manifest:
            folder = Folder(root, outcome, manifest)
            yield folder
            folder.remove_the_rest()
    except OSError as error:
        raise HopperError(
            f"Cannot write {error.filename or root} ({error.strerror}). Make room there, or choose another --out."
        ) from None
