"""A pair's code runs on a copy of their folder, so that it can write what it likes."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from coderetreat.sources.listing import pair_files

MOST_FILES, LARGEST_FILE = 1000, 1024**2  # of those that are copied beside their Python


@dataclass(frozen=True)
class Copy:
    target: Path  # in the copy
    original: Path  # the folder that was copied
    scratch: Path  # the folder that holds the copy
    modules: list[Path]  # in the copy


def move_into_a_copy(target: Path) -> Copy:
    """Copies the target's folder into the current one, and makes the copy current."""
    folder = top = target if target.is_dir() else target.parent
    while (top / "__init__.py").exists() and (top.parent / "__init__.py").exists():
        top = top.parent  # a module may import from anywhere in its package
    scratch = Path.cwd()
    copy = scratch / "copy" / (top.name or "code")
    python = [file.path for file in pair_files(target) if file.path.suffix == ".py"]
    for path in dict.fromkeys([*python, *islice(_small_things_in(top), MOST_FILES)]):
        there = copy / path.relative_to(top)
        with suppress(OSError):
            if path.is_dir():
                there.mkdir(parents=True, exist_ok=True)
            else:
                there.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, there)
    here = copy / folder.relative_to(top)
    here.mkdir(parents=True, exist_ok=True)
    os.chdir(here)
    modules = [copy / path.relative_to(top) for path in python]
    return Copy(copy / target.relative_to(top), top, scratch, modules)


def _small_things_in(top: Path) -> Iterator[Path]:
    """Files and folders, shallow ones first. An empty `logs` folder matters to code that logs.

    Bytecode is not copied, because Python may trust a .pyc that is older than the last edit.
    """
    waiting = [top]
    while waiting:
        with suppress(OSError):
            for path in sorted(waiting.pop(0).iterdir()):
                is_left_out = path.name.startswith((".", "__pycache__"))
                if is_left_out or os.path.exists(path / "pyvenv.cfg"):
                    continue
                if os.path.isdir(path):
                    waiting.append(path)
                    yield path
                elif path.is_file() and path.stat().st_size <= LARGEST_FILE:
                    yield path
