"""Reading a file that may be gone, writing one whole or not at all, and copying a folder."""

import os
import shutil
import stat
import sys
import uuid
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from coderetreat.system.errors import InputError

MOST_FILES, MOST_BYTES = 100_000, 1024**3


def bytes_in(path: Path, most: int = -1) -> bytes:
    """There are none if the file cannot be read."""
    try:
        with path.open("rb") as stream:
            return stream.read(most)
    except OSError:
        return b""


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream that takes the place of `path` only if the block ends well."""
    real = Path(os.path.realpath(path))
    draft = hidden_beside(real)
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


def hidden_beside(path: Path) -> Path:
    return path.with_name(f".{uuid.uuid4().hex}.tmp")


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


def contents_to_copy(folder: Path, is_left_out: Callable[[Path, str], bool]) -> list[str]:
    """All of `things_in` the folder. Past a limit, it stops at once."""
    names, size = [], 0
    for name in things_in(folder, is_left_out):
        names.append(name)
        size += (folder / name).stat().st_size if (folder / name).is_file() else 0
        if len(names) > MOST_FILES or size > MOST_BYTES:
            raise InputError(
                f"{folder} is too large to copy: the limits are {MOST_FILES:,} files and 1 GB."
            )
    return names


def things_in(folder: Path, is_left_out: Callable[[Path, str], bool]) -> Iterator[str]:
    """Paths in the folder, shallow ones first. A link that leads out is followed."""
    waiting = deque([("", [folder.resolve()])])  # each with the real folders that it lies in
    while waiting:
        prefix, above = waiting.popleft()
        for path in sorted((folder / prefix).iterdir()):
            name = prefix + path.name
            if is_left_out(path, name):
                continue
            if path.is_file() or (is_link(path) and not leads_out(path, folder)):
                yield name
            elif os.path.isdir(path):
                real = path.resolve()
                if not any(outer.is_relative_to(real) for outer in above):  # or it would not end
                    yield name
                    waiting.append((f"{name}/", [*above, real]))


def copy(names: Iterable[str], folder: Path, destination: Path) -> None:
    """`folder` is a resolved path. A link that leads into it is made to lead into the copy."""
    destination.mkdir(parents=True, exist_ok=True)
    for name in names:
        path, there = folder / name, destination / name
        there.parent.mkdir(parents=True, exist_ok=True)
        if is_link(path) and not leads_out(path, folder):
            end = os.path.relpath(os.path.realpath(path), path.parent)
            there.symlink_to(end, target_is_directory=path.is_dir())
        elif path.is_dir():
            there.mkdir(exist_ok=True)
        else:
            shutil.copy2(path, there)
            there.chmod(there.stat().st_mode | stat.S_IWUSR)


def leads_out(path: Path, folder: Path) -> bool:
    return not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
