"""A pair's code runs on a copy of their folder, so that it can write what it likes."""

import os
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from coderetreat.sources.listing import pair_files
from coderetreat.system import files
from coderetreat.system.files import things_in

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
    names = [path.relative_to(top).as_posix() for path in python]
    with suppress(OSError):
        names.extend(islice(things_in(top, _is_not_needed), MOST_FILES))
    for name in dict.fromkeys(names):
        with suppress(OSError):
            files.copy([name], top, copy)
    here = copy / folder.relative_to(top)
    here.mkdir(parents=True, exist_ok=True)
    os.chdir(here)
    modules = [copy / path.relative_to(top) for path in python]
    return Copy(copy / target.relative_to(top), top, scratch, modules)


def _is_not_needed(path: Path, _name: str) -> bool:
    """Bytecode is left, because Python may trust a .pyc that is older than the last edit."""
    if path.name.startswith((".", "__pycache__")) or os.path.exists(path / "pyvenv.cfg"):
        return True
    is_large = Path(path).is_file() and path.stat().st_size > LARGEST_FILE
    return is_large or not os.access(path, os.R_OK)
