"""The backup file: a zip of tables in COPY's text format, files from HOPPER_HOME, and a manifest."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path, PurePosixPath

import msgspec
from msgspec import Struct

from hopper.core.errors import HopperError
from hopper.files.documents import MEGABYTE

VERSION = 1
FORMAT = "hopper backup"
_MANIFEST = "manifest.json"
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, ValueError, RuntimeError, msgspec.DecodeError)


class Table(Struct):
    columns: list[str]
    rows: int


class Partition(Struct):
    parent: str
    bound: str


class _AnyManifest(Struct):
    format: str
    version: int


class Manifest(_AnyManifest):
    created_at: datetime
    postgres_version: int
    migrations: list[int]
    tables: dict[str, Table]
    partitions: dict[str, Partition]
    #: The last value of each sequence that has been used.
    sequences: dict[str, int]
    #: Paths below HOPPER_HOME.
    files: list[str]
    #: By source: an exclusion list that was edited in Prefect, and not yet taken up.
    edited_exclusions: dict[str, tuple[str, ...]]
    #: The SHA-256 of every other member.
    checksums: dict[str, str]


def table_member(table: str) -> str:
    return f"tables/{table}.copy"


def file_member(file: str) -> str:
    return f"home/{file}"


class Writer:
    def __init__(self, bundle: zipfile.ZipFile) -> None:
        self._bundle = bundle
        self.checksums: dict[str, str] = {}

    def add(self, member: str, chunks: Iterable[bytes | bytearray | memoryview]) -> None:
        digest = hashlib.sha256()
        with self._bundle.open(member, "w", force_zip64=True) as stream:
            for chunk in chunks:
                digest.update(chunk)
                stream.write(chunk)
        self.checksums[member] = digest.hexdigest()

    def finish(self, manifest: Manifest) -> None:
        self._bundle.writestr(_MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


class Reader(ExitStack):
    """Whatever is wrong with the file comes out as a `HopperError`."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        with self._reading():
            self._bundle = self.enter_context(zipfile.ZipFile(path))
            self.manifest = self._read_manifest()

    def _read_manifest(self) -> Manifest:
        text = self._bundle.read(_MANIFEST)
        kind = msgspec.json.decode(text, type=_AnyManifest)
        if kind.format != FORMAT:
            raise ValueError("its manifest is another program's")
        if kind.version > VERSION:
            raise HopperError(
                f"{self._path} is in backup format {kind.version}, newer than this Hopper's {VERSION}. Upgrade Hopper."
            )
        manifest = msgspec.json.decode(text, type=Manifest)
        for file in map(PurePosixPath, manifest.files):
            if file.is_absolute() or ".." in file.parts:
                raise ValueError(f"it names a file outside HOPPER_HOME, {file}")
        return manifest

    def chunks(self, member: str) -> Iterator[bytes]:
        """Checks the member's checksum after its last chunk."""
        digest = hashlib.sha256()
        with self._reading(), self._bundle.open(member) as stream:
            while chunk := stream.read(MEGABYTE):
                digest.update(chunk)
                yield chunk
            if digest.hexdigest() != self.manifest.checksums[member]:
                raise ValueError(f"the checksum of {member} does not match")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except PermissionError:
            raise HopperError(f"Cannot read {self._path} (permission denied). Copy it as its owner.") from None
        except _DAMAGED as error:
            raise HopperError(
                f"{self._path} is cut off, corrupt or not a Hopper backup ({error}). "
                "Nothing was changed: restore from a good copy."
            ) from None
