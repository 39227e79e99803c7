"""Gets a pinned JavaScript file through the user's own npm, and so from whichever registry that is set to."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from hopper.core.errors import HopperError

_SECONDS = 60


class Script(NamedTuple):
    package: str
    member: str
    sha256: str

    def place(self, folder: Path) -> Path:
        return folder / self.package / Path(self.member).name


FUSE = Script(
    "fuse.js@7.1.0", "dist/fuse.basic.min.mjs", "a8ea348ae9aa6044dbbf88f3f69181a43279989a06bcccf6e7496336b7ca78e2"
)


def installed_folder() -> Path:
    """Beside Hopper itself. The image has no npm, so its first stage puts the script there."""
    return Path(sys.prefix, "share", "hopper", "npm")


def install() -> None:
    obtain(FUSE, installed_folder())


def obtain(script: Script, folder: Path) -> bytes:
    """Unless it was installed with Hopper, fetches it once, and keeps it in the folder."""
    kept = script.place(folder)
    for copy in (kept, script.place(installed_folder())):
        if copy.is_file() and _is_genuine(script, content := copy.read_bytes()):
            return content
    if not _is_genuine(script, content := _fetch(script)):
        raise HopperError(f"npm's copy of {script.package} has the wrong checksum")
    kept.parent.mkdir(parents=True, exist_ok=True)
    kept.write_bytes(content)
    return content


def _is_genuine(script: Script, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == script.sha256


def _fetch(script: Script) -> bytes:
    if not (npm := shutil.which("npm")):
        raise HopperError("npm is not installed")
    command = [npm, "pack", script.package, "--ignore-scripts", "--fetch-retries=0", "--no-update-notifier"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=_SECONDS)
            with tarfile.open(next(Path(folder).glob("*.tgz"))) as bundle:
                member = bundle.extractfile(f"package/{script.member}")
                return member.read() if member else b""
        except (OSError, subprocess.SubprocessError, tarfile.TarError, StopIteration, KeyError):
            raise HopperError(f"`npm pack {script.package}` failed") from None
