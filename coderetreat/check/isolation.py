"""In a child process: loading a pair's code from a copy, where it can change no other file."""

import builtins
import io
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.katas import FOLDER, is_a_model_answer
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.loading import Loaded, load
from coderetreat.drivers.protocol import load_a_driver
from coderetreat.sources.listing import pair_files
from coderetreat.system import files
from coderetreat.system.children import Parent
from coderetreat.system.guards import limit_memory

MOST_FILES, LARGEST_FILE = 1000, 1024**2  # of those that are copied beside their Python

MOST_DESCRIPTORS = 64
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
DESTROYING = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "shutil.move"}
MAKING = {"os.mkdir", "os.chmod", "os.link", "os.symlink", "sqlite3.connect"}


def move_into_a_copy(target: Path) -> tuple[Path, list[Path]]:
    """Copies the target's folder here and enters it. Returns the copied target and modules."""
    folder = top = target if target.is_dir() else target.parent
    while (top / "__init__.py").exists() and (top.parent / "__init__.py").exists():
        top = top.parent  # a module may import from anywhere in its package
    copy = Path.cwd() / "copy" / (top.name or "code")
    python = [file.path for file in pair_files(target) if file.path.suffix == ".py"]
    names = [path.relative_to(top).as_posix() for path in python]
    with suppress(OSError):
        names.extend(islice(files.things_in(top, _is_not_needed), MOST_FILES))
    for name in dict.fromkeys(names):
        with suppress(OSError):
            files.copy([name], top, copy)
    here = copy / folder.relative_to(top)
    here.mkdir(parents=True, exist_ok=True)
    os.chdir(here)
    modules = [copy / path.relative_to(top) for path in python]
    return copy / target.relative_to(top), modules


def _is_not_needed(path: Path, _name: str) -> bool:
    """Bytecode is left, because Python may trust a .pyc that is older than the last edit."""
    if path.name.startswith((".", "__pycache__")) or os.path.exists(path / "pyvenv.cfg"):
        return True
    is_large = path.is_file() and path.stat().st_size > LARGEST_FILE
    return is_large or not os.access(path, os.R_OK)


def protect_files_outside(scratch: Path, modules: list[Path]) -> None:
    """From here on, a write elsewhere goes nowhere, so that code which keeps a log still runs.

    What cannot be sent nowhere is refused. It is for accidents, as when discovery calls `save`.
    """
    ours, our_descriptors = scratch.resolve(), set(filter(_is_open, range(MOST_DESCRIPTORS)))
    (ours / "tmp").mkdir()
    tempfile.tempdir = str(ours / "tmp")
    sys.dont_write_bytecode = True

    def is_outside(name: object) -> bool:
        if not isinstance(name, str | bytes | os.PathLike):
            return False
        path = Path(os.fsdecode(name))
        return not (str(path) == os.devnull or path.resolve().is_relative_to(ours))

    def holds_a_module(name: Any) -> bool:  # they are imported again after the search
        path = Path(os.fsdecode(name)).resolve()
        return any(module.resolve().is_relative_to(path) for module in modules)

    def is_refused(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open" and isinstance(arguments[0], int):  # a number we passed, used as a file
            return arguments[0] in our_descriptors
        if event == "open":
            return bool(arguments[2] & WRITING) and is_outside(arguments[0])
        if event in DESTROYING and not isinstance(arguments[0], int):
            return holds_a_module(arguments[0]) or any(map(is_outside, arguments[:2]))
        return event in MAKING and any(map(is_outside, arguments[:2]))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if is_refused(event, arguments):
            raise PermissionError("while it is being checked, code may change only its own copy")

    _send_writes_nowhere(is_outside)
    sys.addaudithook(audit)


def _send_writes_nowhere(is_outside: Callable[[object], bool]) -> None:
    open_a_file, open_a_descriptor = io.open, os.open

    def file(file: Any, mode: str = "r", *others: Any, **options: Any) -> Any:
        if set(mode) & set("wax+") and is_outside(file):
            file, mode = os.devnull, mode.replace("x", "w")
        return open_a_file(file, mode, *others, **options)

    def descriptor(path: Any, flags: int, *others: Any, **options: Any) -> int:
        if flags & WRITING and is_outside(path):
            path, flags = os.devnull, os.O_RDWR
        return open_a_descriptor(path, flags, *others, **options)

    def only_inside(change: Callable[..., None], *arguments: Any, **options: Any) -> None:
        if not any(map(is_outside, arguments[:2])):
            change(*arguments, **options)

    vars(builtins)["open"] = vars(io)["open"] = file
    vars(os)["open"] = descriptor
    for name in ("mkdir", "remove", "unlink", "rename", "replace", "chmod", "utime"):
        setattr(os, name, partial(only_inside, getattr(os, name)))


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
        scratch = Path.cwd()
        if not target.kata:
            copy, modules = move_into_a_copy(target.path)
            protect_files_outside(scratch, modules)
            target = replace(target, path=copy)
        elif not is_a_model_answer(target.kata):
            protect_files_outside(scratch, [])
        parent.folder = FOLDER if target.kata else target.folder
        return load(target, options)
    finally:
        parent.restart_the_clock()
