"""Names a disk that is full or cannot be written, which otherwise shows only as some other failure."""

import errno
import shutil
from pathlib import Path

from hopper.core.errors import HopperError

#: PostgreSQL stops when it cannot add 16 MB to its log, and gives some room back as it does.
FULL_BYTES = 64 << 20
LOW_BYTES = 2 << 30


def nearest_folder(folder: Path) -> Path:
    """Itself, or where it would be made."""
    return next(path for path in (folder, *folder.parents) if path.exists())


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(nearest_folder(folder)).free


def shortage(folder: Path, needed: int = FULL_BYTES) -> str | None:
    if (free := free_bytes(folder)) >= needed:
        return None
    state = "full" if free < FULL_BYTES else "nearly full"
    return f"The disk of {folder} is {state} ({free >> 20:,} MB free). Make room there."


def explain(error: OSError) -> HopperError | None:
    """None for an error that is not about room or the right to use a file."""
    where = f" at {error.filename}" if error.filename else ""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return HopperError(f"The disk is full{where}. What was committed is kept: make room, then run it again.")
    if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
        return HopperError(
            f"Cannot use the disk{where} ({error.strerror}). "
            "Correct its permissions, or set HOPPER_HOME to a folder of your own."
        )
    return None
