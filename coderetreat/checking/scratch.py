"""A pair's code runs on a copy of their folder, so that it can write what it likes."""

import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from coderetreat.sources.listing import pair_files

MOST_FILES, LARGEST_FILE = 1000, 1024**2  # of those that are copied beside their Python
MOST_DESCRIPTORS = 64
DESTROYING = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "shutil.move"}
MAKING = {"os.mkdir", "os.chmod", "os.link", "os.symlink", "sqlite3.connect"}


def move_into_a_copy(target: Path) -> Path:
    """Copies the target's folder, makes the copy current, and gives the target's path in it."""
    folder = top = target if target.is_dir() else target.parent
    while (top / "__init__.py").exists() and (top.parent / "__init__.py").exists():
        top = top.parent  # a module may import from anywhere in its package
    copy = Path.cwd() / "copy" / (top.name or "code")
    python = [file.path for file in pair_files(target) if file.path.suffix == ".py"]
    for path in dict.fromkeys([*python, *islice(_small_things_in(top), MOST_FILES)]):
        with suppress(OSError):
            (there := copy / path.relative_to(top)).parent.mkdir(parents=True, exist_ok=True)
            there.mkdir(exist_ok=True) if path.is_dir() else shutil.copyfile(path, there)
    (here := copy / folder.relative_to(top)).mkdir(parents=True, exist_ok=True)
    _guard(top, Path.cwd(), modules=[copy / path.relative_to(top) for path in python])
    os.chdir(here)
    return copy / target.relative_to(top)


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
                waiting += [path] * os.path.isdir(path)
                if os.path.isdir(path) or (path.is_file() and path.stat().st_size <= LARGEST_FILE):
                    yield path


def _guard(original: Path, scratch: Path, modules: list[Path]) -> None:
    """Stops this process from changing their real folder, or deleting files elsewhere.

    It guards against accidents, such as discovery calling a `clean_up` of theirs.
    """
    theirs, ours, temporary = (
        Path(e).resolve() for e in (original, scratch, tempfile.gettempdir())
    )
    our_descriptors = set(filter(_is_open, range(MOST_DESCRIPTORS)))

    def is_refused(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open" and isinstance(arguments[0], int):  # a number we passed, used as a file
            return arguments[0] in our_descriptors
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return False
        given = arguments[: 1 if event == "open" else 2]
        names = (os.fsdecode(each) for each in given if isinstance(each, str | bytes | os.PathLike))
        return any(is_protected(Path(name).resolve(), event in DESTROYING) for name in names)

    def is_protected(path: Path, is_destroyed: bool) -> bool:
        if path.is_relative_to(ours):  # their modules are imported again after the search
            return is_destroyed and any(each.resolve().is_relative_to(path) for each in modules)
        return path.is_relative_to(theirs) or (is_destroyed and not path.is_relative_to(temporary))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        touches_a_file = event == "open" or event in DESTROYING or event in MAKING
        if touches_a_file and is_refused(event, arguments):
            raise PermissionError("while it is being checked, code may change only its own copy")

    sys.addaudithook(audit)
    # Python saves a .pyc by renaming a temporary file, which the hook would refuse and so strand.
    sys.dont_write_bytecode = True
    os.system = lambda command: 0  # in Life it clears the screen
    time.sleep = lambda seconds, /: None  # and this slows an animation down


def _is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True
