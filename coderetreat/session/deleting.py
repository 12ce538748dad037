"""Ending a session.

Each `watch` keeps a lock file in the story's folder. `delete` renames that file, and waits until
the `watch` has stopped its tests and removed it.
"""

import os
import stat
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coderetreat.session import settings
from coderetreat.session.session_marker import MARK, SIGNATURES, unwrapped, was_made_by_start
from coderetreat.session.story import HIDDEN
from coderetreat.sources.vendored import FILE_MANAGERS_NOTES
from coderetreat.system.errors import InputError
from coderetreat.system.files import cache_folder, is_link
from coderetreat.system.invocation import ROOT, running_kit

# In the order in which they go, last of all, so that a delete which fails can be tried again.
PROOF = (HIDDEN, *SIGNATURES, settings.FILE)
MADE_BY_START = (*PROOF, "life.py", "test_life.py")
CACHES = ("__pycache__", ".pytest_cache", *FILE_MANAGERS_NOTES)

RUNNING, ASKED_TO_STOP = ".watching", ".stop"
STOP_TIMEOUT = 3  # seconds; a `watch` that was killed has left its file, and never answers


@dataclass(frozen=True)
class Deletion:
    folder: Path  # in full
    files: int
    not_made_by_start: list[str]
    spared: list[Path]  # what this very command is running from


def deletable(folder: Path) -> Deletion:
    if not os.path.lexists(folder):
        raise InputError(f"There is no folder {folder}.")
    if is_link(folder):
        raise InputError(f"{folder} is a link, and `delete` follows none. Name the folder itself.")
    folder = folder.resolve()
    if holds_a_home(folder):
        raise InputError(f"{folder} is a home folder, or holds one, so it is left alone.")
    folder = unwrapped(folder)
    if not (folder.is_dir() and (was_made_by_start(folder) or _is_nearly_deleted(folder))):
        raise InputError(f"{folder} was not made by `start`, so it is left alone.")
    in_use = (running_kit(), ROOT / "coderetreat", Path(sys.prefix).resolve())
    spared = [path for path in in_use if path and path.is_relative_to(folder)]
    files = sum(1 for _ in _files_in(folder, spared))
    return Deletion(folder, files, _not_made_by_start(folder, spared), spared)


def _not_made_by_start(folder: Path, spared: list[Path]) -> list[str]:
    names = []
    for path in sorted(folder.iterdir()):
        if path not in spared and path.name not in (*MADE_BY_START, *CACHES):
            names.append(f"{path.name}/" if path.is_dir() else path.name)
    return names


def delete(deletion: Deletion) -> bool:
    """Deletes the session. Gives True if the folder stays, as the shell or the kit is in it."""
    folder = deletion.folder
    is_kept = bool(deletion.spared) or Path.cwd().resolve().is_relative_to(folder)
    order = {name: place for place, name in enumerate(PROOF, 1)}
    try:
        stop_watchers(folder)
        for path in sorted(folder.iterdir(), key=lambda path: order.get(path.name, 0)):
            remove(path, deletion.spared)
        if is_kept:
            _note_emptied(folder)
        else:
            _remove_the_folder(folder)
    except OSError as error:
        raise InputError(
            f"Cannot delete {error.filename}: {error.strerror}. "
            "Stop `watch`, close whatever else is using the folder, and run `delete` again."
        ) from None
    return is_kept


def was_emptied(folder: Path) -> bool:
    try:
        return _note().read_bytes() == os.fsencode(folder.resolve())
    except (OSError, RuntimeError):
        return False


def holds_a_home(folder: Path) -> bool:
    return any(home.is_relative_to(folder) for home in _homes())


def _homes() -> Iterator[Path]:
    with suppress(RuntimeError):
        yield Path.home().resolve()
    if sys.platform != "win32":  # under sudo, or with HOME set elsewhere, there are others
        import pwd

        yield from (Path(user.pw_dir).resolve() for user in pwd.getpwall() if user.pw_dir)


def _is_nearly_deleted(folder: Path) -> bool:
    """Whether a deletion left the folder empty, or with only the settings from `start`."""
    names = {path.name for path in folder.iterdir()}
    if names == {settings.FILE}:
        return settings.names_start_as_maker(folder)
    return not names and was_emptied(folder)


def _files_in(folder: Path, spared: list[Path]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        inner = (Path(parent, name) for name in folders if name not in (HIDDEN, *CACHES))
        folders[:] = [path.name for path in inner if path not in spared and not is_link(path)]
        yield from (Path(parent, name) for name in files if Path(parent, name) not in spared)


def _note() -> Path:
    """The file that names the folder last emptied. It is outside it, so that it is truly empty."""
    return cache_folder() / "last-emptied"


def _note_emptied(folder: Path) -> None:
    with suppress(OSError, RuntimeError):
        _note().parent.mkdir(parents=True, exist_ok=True)
        _note().write_bytes(os.fsencode(folder))


def _remove_the_folder(folder: Path) -> None:
    try:
        folder.rmdir()
    except OSError:  # on Windows, another terminal is standing in it
        _note_emptied(folder)
        raise


def remove(path: Path, spared: list[Path]) -> None:
    """Unlike shutil.rmtree, this copes with read-only files, such as git's on Windows."""
    if path in spared:
        return
    if is_link(path):
        path.unlink()
    elif path.is_dir():
        with suppress(OSError):
            path.chmod(stat.S_IRWXU)
        for child in sorted(path.iterdir(), key=lambda child: child.name == MARK.name):
            remove(child, spared)
        if not any(kept.is_relative_to(path) for kept in spared):
            path.rmdir()
    else:
        try:
            path.unlink(missing_ok=True)
        except PermissionError:
            path.chmod(stat.S_IREAD | stat.S_IWRITE)
            path.unlink()


class WatchLock:
    def __init__(self, folder: Path) -> None:
        self._file = folder / HIDDEN / f"{uuid.uuid4().hex}{RUNNING}"

    def announce(self) -> None:
        with suppress(OSError):
            if not is_link(self._file.parent):
                self._file.touch()

    def is_asked_to_stop(self) -> bool:
        return os.path.exists(self._file.with_suffix(ASKED_TO_STOP))

    def close(self) -> None:
        for suffix in (RUNNING, ASKED_TO_STOP):
            with suppress(OSError):
                self._file.with_suffix(suffix).unlink()


def stop_watchers(folder: Path) -> None:
    home, deadline = folder / HIDDEN, time.monotonic() + STOP_TIMEOUT
    if is_link(home):
        return
    for file in list(home.glob(f"*{RUNNING}")):
        with suppress(OSError):
            file.rename(file.with_suffix(ASKED_TO_STOP))
    while any(home.glob(f"*{ASKED_TO_STOP}")) and time.monotonic() < deadline:
        time.sleep(0.02)
