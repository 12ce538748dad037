"""Writing a file whole or not at all, and the per-user cache folder."""

import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from coderetreat.system.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` only if the block ends well."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        if real.exists() and not real.is_file():
            raise InputError(f"Cannot write {path}: it is not a file.")
        if real.exists() and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
            raise InputError(f"Cannot write {path}: it is read-only.")
        with draft.open("xb") as stream:
            yield stream
        if real.exists():
            shutil.copymode(real, draft)
        draft.replace(real)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def move_unless_taken(source: Path, target: Path) -> bool:
    """Moves a file unless the target exists, and says whether it did.

    It uses a hard link, which fails if the target has just appeared. A rename would overwrite it.
    """
    try:
        os.link(source, target)
    except OSError:  # the name is taken, or this drive has no hard links
        if os.path.lexists(target):
            return False
        source.rename(target)
    source.unlink(missing_ok=True)
    return True


def cache_folder() -> Path:
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    return Path(os.environ.get(variable) or Path.home() / ".cache", "coderetreat")


def is_link(path: Path) -> bool:
    """A symbolic link, or a Windows junction."""
    junction = 0xA0000003
    try:
        return path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", 0) == junction
    except OSError:
        return False
