"""Ending a session."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from coderetreat.sessions import settings
from coderetreat.system.errors import InputError
from coderetreat.system.files import cache_folder


def deletable(folder: Path) -> Path:
    """The folder's full path, if `start` made it."""
    if not os.path.lexists(folder):
        raise InputError(f"There is no folder {folder}.")
    if _is_link(folder):
        raise InputError(f"{folder} is a link, and `delete` follows none. Name the folder itself.")
    if not settings.was_made_by_start(folder):
        raise InputError(f"{folder.resolve()} was not made by `start`, so it is left alone.")
    return folder.resolve()


def delete(folder: Path) -> bool:
    """Whether the folder itself is kept, empty, because the shell is standing in it."""
    is_in_use = Path.cwd().resolve().is_relative_to(folder)
    # The settings go last, so that a delete which fails half way can be tried again.
    for path in sorted(folder.iterdir(), key=lambda path: path.name == settings.FILE):
        _remove(path)
    if is_in_use:
        _note_emptied(folder)
    else:
        folder.rmdir()
    return is_in_use


def was_emptied(folder: Path) -> bool:
    try:
        return _note().read_bytes() == os.fsencode(folder.resolve())
    except (OSError, RuntimeError):
        return False


def _note() -> Path:
    """Kept outside the folder, so that the folder is truly empty."""
    return cache_folder() / "last-emptied"


def _note_emptied(folder: Path) -> None:
    with suppress(OSError, RuntimeError):
        _note().parent.mkdir(parents=True, exist_ok=True)
        _note().write_bytes(os.fsencode(folder))


def _remove(path: Path) -> None:
    """Unlike shutil.rmtree, this copes with read-only files, such as git's on Windows."""
    if _is_link(path):
        path.unlink()
    elif path.is_dir():
        with suppress(OSError):
            path.chmod(stat.S_IRWXU)
        for child in list(path.iterdir()):
            _remove(child)
        path.rmdir()
    else:
        try:
            path.unlink()
        except PermissionError:
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
            path.unlink()


def _is_link(path: Path) -> bool:
    windows_junction = 0xA0000003
    return path.is_symlink() or getattr(path.lstat(), "st_reparse_tag", 0) == windows_junction
