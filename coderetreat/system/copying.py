"""Copying a folder so that nothing done to the copy can reach the original."""

import os
import shutil
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link

MOST_FILES, MOST_BYTES = 100_000, 1024**3


def contents_to_copy(folder: Path, is_left_out: Callable[[Path, str], bool]) -> list[str]:
    """All of `things_in` the folder. Past a limit, it stops at once."""
    names, size = [], 0
    for name in things_in(folder, is_left_out):
        names.append(name)
        size += Path(folder / name).stat().st_size if Path(folder / name).is_file() else 0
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
            if Path(path).is_file() or (is_link(path) and not leads_out(path, folder)):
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
