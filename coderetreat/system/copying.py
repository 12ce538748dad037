"""Copying a folder so that nothing done to the copy can reach the original."""

import os
import shutil
import stat
from collections.abc import Callable
from pathlib import Path

from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link

MOST_FILES, MOST_BYTES = 100_000, 1024**3


def contents_to_copy(folder: Path, is_left_out: Callable[[Path, str], bool]) -> list[str]:
    """Paths in the folder, each folder before what it holds. Past a limit, it stops at once."""
    names, size, waiting = [], 0, [""]
    while waiting:
        prefix = waiting.pop()
        for path in sorted((folder / prefix).iterdir()):
            name, facts = prefix + path.name, path.lstat()
            is_ordinary = stat.S_ISREG(facts.st_mode) or stat.S_ISDIR(facts.st_mode)
            if not (is_ordinary or is_link(path)) or is_left_out(path, name):
                continue
            names.append(name)
            size += facts.st_size
            if len(names) > MOST_FILES or size > MOST_BYTES:
                raise InputError(
                    f"{folder} is too large to copy: the limits are {MOST_FILES:,} files and 1 GB."
                )
            if stat.S_ISDIR(facts.st_mode) and not is_link(path):
                waiting.append(f"{name}/")
    return names


def copy(names: list[str], folder: Path, destination: Path) -> None:
    """`folder` is a resolved path. A link that leads into it is made to lead into the copy."""
    destination.mkdir(parents=True, exist_ok=True)
    for name in names:
        path, there = folder / name, destination / name
        if is_link(path):
            end = Path(os.path.realpath(path))
            if end.is_relative_to(folder):
                end = Path(os.path.relpath(end, path.parent))
            there.symlink_to(end, target_is_directory=path.is_dir())
        elif path.is_dir():
            there.mkdir()
        else:
            shutil.copy2(path, there)
            there.chmod(there.stat().st_mode | stat.S_IWUSR)
