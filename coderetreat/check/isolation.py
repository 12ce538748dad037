"""In a child process: loading a pair's code from a copy, where it can change no other file."""

import os
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.katas import FOLDER
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.loading import Loaded, load
from coderetreat.drivers.protocol import load_a_driver
from coderetreat.sources.listing import pair_files
from coderetreat.system import files
from coderetreat.system.children import Parent
from coderetreat.system.files import things_in
from coderetreat.system.guards import limit_memory

MOST_FILES, LARGEST_FILE = 1000, 1024**2  # of those that are copied beside their Python

MOST_DESCRIPTORS = 64
DESTROYING = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "shutil.move"}
MAKING = {"os.mkdir", "os.chmod", "os.link", "os.symlink", "sqlite3.connect"}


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


def protect_files_outside(copy: Copy) -> None:
    """It lasts as long as the process. It is for accidents, as when discovery calls `clean_up`."""
    theirs, ours = copy.original.resolve(), copy.scratch.resolve()
    temporary = Path(tempfile.gettempdir()).resolve()
    our_descriptors = set(filter(_is_open, range(MOST_DESCRIPTORS)))

    def is_refused(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open" and isinstance(arguments[0], int):  # a number we passed, used as a file
            return arguments[0] in our_descriptors
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return False
        given = arguments[: 1 if event == "open" else 2]
        names = (os.fsdecode(name) for name in given if isinstance(name, str | bytes | os.PathLike))
        return any(is_protected(Path(name).resolve(), event in DESTROYING) for name in names)

    def is_protected(path: Path, is_destroyed: bool) -> bool:
        if path.is_relative_to(ours):  # their modules are imported again after the search
            return is_destroyed and any(
                file.resolve().is_relative_to(path) for file in copy.modules
            )
        return path.is_relative_to(theirs) or (is_destroyed and not path.is_relative_to(temporary))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        touches_a_file = event == "open" or event in DESTROYING or event in MAKING
        if touches_a_file and is_refused(event, arguments):
            raise PermissionError("while it is being checked, code may change only its own copy")

    sys.addaudithook(audit)
    # Python saves a .pyc by renaming a temporary file, which the hook would refuse and so strand.
    sys.dont_write_bytecode = True


def _is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True


def load_in_a_child(parent: Parent, target: Target, options: CallOptions) -> Loaded:
    """What follows has the whole time limit, however long this took."""
    try:
        if options.driver:  # with no limit on memory, under which no virtual machine can start
            return load_a_driver(options.driver, options)
        limit_memory()
        if not target.kata:
            copy = move_into_a_copy(target.path)
            protect_files_outside(copy)
            target = replace(target, path=copy.target)
        parent.folder = FOLDER if target.kata else target.folder
        return load(target, options)
    finally:
        parent.restart_the_clock()
