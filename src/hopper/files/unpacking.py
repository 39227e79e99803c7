"""Opens folders and bundles, recognised by content, into the documents inside them."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache, partial
from pathlib import Path, PurePosixPath
from posixpath import dirname, join, normpath
from typing import IO, Any

from hopper.core import progress
from hopper.core.errors import BadInput
from hopper.files.documents import MEGABYTE, Document, Question

#: Bundles inside bundles; a `.tar.gz` is one level.
MAX_DEPTH = 4
#: The largest real input, Open States' dump, is about 11 GB.
MAX_UNPACKED_BYTES = 64 * 1024 * MEGABYTE
#: Real bundles unpack to under 30 times their size. Small ones are let through whatever their ratio.
MAX_RATIO = 200
_ALWAYS_ALLOWED_BYTES = 256 * MEGABYTE
_READ_AHEAD_BYTES = 1 << 16
_LARGEST_IN_MEMORY = 8 * MEGABYTE

#: What reading a damaged bundle raises, at any point in its stream. gzip and bzip2 raise OSError.
DAMAGED = (EOFError, OSError, zlib.error, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)
_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    b"BZh[1-9]1AY&SY": bz2.open,
}
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass
class Unreadable:
    """Something that could not be opened. What came before it in its bundle is good."""

    name: str
    cause: str


def damage(error: Exception) -> str:
    return f"the bundle is cut off or corrupt ({error})"


def _is_clutter(name: str) -> bool:
    """What file managers, editors and git leave beside the data."""
    return any(
        part in _CLUTTER or (part.startswith((".", "~$")) and part != "..") for part in PurePosixPath(name).parts
    )


def _nearest(
    names_in: Callable[[str], Iterable[str]], beside: str, suffix: str, levels: int | None = None
) -> str | None:
    """The name with this ending in the same folder, or else the nearest folder above."""
    stem = PurePosixPath(beside).name.rpartition("_")[0]
    for folder in PurePosixPath(beside).parents[:levels]:
        if found := [name for name in names_in(normpath(folder)) if name.lower().endswith(suffix.lower())]:
            return min(found, key=lambda name: (not PurePosixPath(name).name.startswith(stem), len(name), name))
    return None


#: Takes a file's name, then what `Document.survey` takes.
_Survey = Callable[[str, str, Question], Any]


def _surveyor(files_in: Callable[[str], Iterator[Document]]) -> _Survey:
    @cache
    def answer(folder: str, question: Question) -> Any:
        return question(files_in(folder))

    return lambda beside, folder, question: answer(normpath(join(dirname(beside), folder)), question)


def _by_folder(names: Iterable[str]) -> dict[str, list[str]]:
    folders = defaultdict(list)
    for name in names:
        folders[normpath(dirname(name))].append(name)
    return folders


def _names_on_disk(folder: str) -> Iterator[str]:
    return (str(path) for path in Path(folder).glob("*") if not _is_clutter(path.name) and path.is_file())


def _files_on_disk(folder: str) -> Iterator[Document]:
    return (Document.at(Path(name)) for name in _names_on_disk(folder))


def _file(path: Path) -> Document:
    def neighbour(suffix: str) -> Document | None:
        found = _nearest(_names_on_disk, str(path), suffix, levels=3)
        return _file(Path(found)) if found else None

    document = Document.at(path)
    document.modified_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    document.neighbour = neighbour
    return document


def list_files(path: Path) -> Iterator[Document | Unreadable]:
    """The file itself, or every file under the folder, in name order."""
    survey = _surveyor(_files_on_disk)
    for found in _walk_folder(path, set()):
        if isinstance(found, Document):
            found.survey = partial(survey, found.name)
        yield found


def _walk_folder(path: Path, seen: set[Path]) -> Iterator[Document | Unreadable]:
    try:
        if not path.is_dir():
            if path.exists() and not path.is_file():
                yield Unreadable(str(path), "it is not a regular file")
            else:
                yield _file(path)
        elif (real := path.resolve()) not in seen:
            seen.add(real)
            for child in sorted(path.iterdir()):
                if not _is_clutter(child.name):
                    yield from _walk_folder(child, seen)
    except OSError as error:
        yield Unreadable(str(path), f"it cannot be opened ({error.strerror})")


def is_bundle(document: Document) -> bool:
    return _opener(document) is not None


def _opener(document: Document) -> "Callable[[_Unpacker, Document], Iterator[Document | Unreadable]] | None":
    start = document.first_bytes
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _Unpacker.zip
    if decompressor(start):
        return _Unpacker.compressed
    return _Unpacker.tar if _is_tar(start) else None


def decompressor(start: bytes) -> Callable[[IO[bytes]], Any] | None:
    return next((opener for signature, opener in _COMPRESSIONS.items() if re.match(signature, start)), None)


def _is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar"


def unpack(document: Document) -> Iterator[Document | Unreadable]:
    """Every document inside, or the document itself. Each can be read only until the next is asked for."""
    return _Unpacker(document).walk(document, 0)


def allowed_size(bundle: Document) -> int:
    return min(MAX_UNPACKED_BYTES, max(_ALWAYS_ALLOWED_BYTES, bundle.size * MAX_RATIO))


class _Unpacker:
    def __init__(self, outermost: Document) -> None:
        self._outermost = outermost
        self._allowed = allowed_size(outermost)
        self._unpacked = 0

    def walk(self, document: Document, depth: int) -> Iterator[Document | Unreadable]:
        try:
            if not (opener := _opener(document)):
                yield document
                return
            if depth == MAX_DEPTH:
                raise BadInput(f"it has bundles nested more than {MAX_DEPTH} deep")
            for member in opener(self, document):
                if isinstance(member, Unreadable):
                    yield member
                else:
                    member.fetched_at, member.hints = document.fetched_at, document.hints
                    yield from self.walk(member, depth + 1)
        except DAMAGED as error:
            yield Unreadable(document.name, damage(error))
        except BadInput as error:
            yield Unreadable(document.name, str(error))

    def _charge(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > self._allowed:
            raise BadInput(
                f"it unpacks to more than {self._allowed // MEGABYTE:,} MB, the limit for a bundle of its size"
            )

    def _report(self, bundle: Document, done: int, total: int) -> None:
        if bundle is self._outermost:
            progress.report(PurePosixPath(bundle.name).name, done, total)

    def zip(self, bundle: Document) -> Iterator[Document | Unreadable]:
        with bundle.on_disk() as path, zipfile.ZipFile(path) as opened:
            members = {
                info.filename.replace("\\", "/"): info
                for info in opened.infolist()
                if not info.is_dir() and not _is_clutter(info.filename)
            }
            listed = [info for info in opened.infolist() if info.filename.replace("\\", "/") in members]
            self._charge(sum(info.file_size for info in listed))
            folders = cache(partial(_by_folder, members))

            def member(info: zipfile.ZipInfo) -> Document:
                name = info.filename.replace("\\", "/")
                document = Document(f"{bundle.name}!{name}", partial(opened.open, info), info.file_size)
                if info.file_size <= MEGABYTE:
                    # It is opened several times on its way to being recognised.
                    body = cache(partial(opened.read, info))
                    document.open = lambda: io.BytesIO(body())
                document.modified_at = _zip_time(info)
                document.neighbour = lambda suffix: (
                    member(members[found]) if (found := _nearest(folders().__getitem__, name, suffix)) else None
                )
                document.survey = partial(survey, name)
                return document

            survey = _surveyor(lambda folder: (member(members[name]) for name in folders()[folder]))
            for done, info in enumerate(listed, 1):
                try:
                    opened.open(info).close()
                except (RuntimeError, OSError, zipfile.BadZipFile) as error:
                    cause = "it is locked with a password" if info.flag_bits & 1 else damage(error)
                    yield Unreadable(member(info).name, cause)
                else:
                    yield member(info)
                self._report(bundle, done, len(listed))

    def compressed(self, bundle: Document) -> Iterator[Document | Unreadable]:
        decompress = decompressor(bundle.first_bytes)
        assert decompress
        with bundle.open() as packed, decompress(packed) as unpacked, ExitStack() as cleanup:
            holds_tar = _is_tar(unpacked.read(512))
            unpacked.seek(0)
            # tarfile reads and seeks in small steps, each of which is slow in a compressed stream.
            stream = io.BufferedReader(unpacked, _READ_AHEAD_BYTES)
            if holds_tar:
                yield from self._tar_members(bundle, stream, packed)
            else:
                document = self._spool(f"{bundle.name}!", stream, cleanup)
                document.modified_at = bundle.modified_at
                document.neighbour, document.survey = bundle.neighbour, bundle.survey
                yield document

    def tar(self, bundle: Document) -> Iterator[Document | Unreadable]:
        with bundle.open() as stream:
            yield from self._tar_members(bundle, stream, stream)

    def _tar_members(self, bundle: Document, stream: Any, packed: IO[bytes]) -> Iterator[Document]:
        with tarfile.open(fileobj=stream, mode="r:", tarinfo=_StrictTarInfo) as opened, ExitStack() as outer:
            neighbour, survey = _tar_neighbours(bundle, outer)
            while info := opened.next():
                # The list of members would otherwise grow with the bundle.
                opened.members.clear()  # type: ignore[attr-defined]
                if info.size > self._allowed or not info.isfile() or _is_clutter(info.name):
                    self._charge(info.size)
                    continue
                with ExitStack() as cleanup:
                    document = self._spool(f"{bundle.name}!{info.name}", opened.extractfile(info), cleanup, info.size)
                    document.modified_at = _tar_time(info)
                    document.neighbour, document.survey = partial(neighbour, info.name), partial(survey, info.name)
                    yield document
                self._report(bundle, packed.tell(), bundle.size)
            # gzip checks its checksum only at the very end.
            while tail := stream.read(MEGABYTE):
                self._charge(len(tail))

    def _spool(self, name: str, stream: Any, cleanup: ExitStack, size: int = _LARGEST_IN_MEMORY) -> Document:
        body = stream.read(min(size, _LARGEST_IN_MEMORY))
        self._charge(len(body))
        if len(body) < _LARGEST_IN_MEMORY:
            return Document.of(name, body)
        path = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="hopper-")), "member")
        with path.open("wb") as copy:
            copy.write(body)
            while chunk := stream.read(MEGABYTE):
                self._charge(len(chunk))
                copy.write(chunk)
        return Document.at(path, name)


class _StrictTarInfo(tarfile.TarInfo):
    """`tarfile` takes a missing or damaged header for the end of the bundle, and says nothing."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> "_StrictTarInfo":
        try:
            return super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if len(buf) == tarfile.BLOCKSIZE and not any(buf):
                raise
            raise tarfile.ReadError(str(error)) from None


def _tar_neighbours(bundle: Document, cleanup: ExitStack) -> tuple[Callable[[str, str], Document | None], _Survey]:
    """A tar file is read as a stream, so neighbours come from a second, seeking pass, made only if needed."""

    @cache
    def index() -> tuple[tarfile.TarFile, dict[str, tarfile.TarInfo]]:
        opened = cleanup.enter_context(tarfile.open(fileobj=cleanup.enter_context(bundle.open())))  # noqa: SIM115
        return opened, {info.name: info for info in opened if info.isfile() and not _is_clutter(info.name)}

    folders = cache(lambda: _by_folder(index()[1]))

    def neighbour(beside: str, suffix: str) -> Document | None:
        opened, members = index()
        if not (name := _nearest(folders().__getitem__, beside, suffix)):
            return None
        path = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="hopper-")), "member")
        with path.open("wb") as copy:
            shutil.copyfileobj(content(opened, members[name]), copy)
        return Document.at(path, f"{bundle.name}!{name}")

    def files_in(folder: str) -> Iterator[Document]:
        opened, members = index()
        return (member(opened, members[name]) for name in folders()[folder] if members[name].size <= _LARGEST_IN_MEMORY)

    def member(opened: tarfile.TarFile, info: tarfile.TarInfo) -> Document:
        # Read once, and only if asked for: each step backwards in a gzip stream starts it again.
        body = cache(lambda: content(opened, info).read())
        return Document(f"{bundle.name}!{info.name}", lambda: io.BytesIO(body()), info.size)

    def content(opened: tarfile.TarFile, info: tarfile.TarInfo) -> IO[bytes]:
        return opened.extractfile(info) or io.BytesIO()

    return neighbour, _surveyor(files_in)


def _zip_time(info: zipfile.ZipInfo) -> datetime | None:
    try:
        return datetime(*info.date_time, tzinfo=UTC)
    except ValueError:
        return None


def _tar_time(info: tarfile.TarInfo) -> datetime | None:
    try:
        return datetime.fromtimestamp(info.mtime, UTC)
    except (ValueError, OverflowError, OSError):
        return None
