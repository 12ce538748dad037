"""Calling code that was not meant to be called: briefly, and with no effect on the machine."""

import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from coderetreat.system.parent import LISTENER
from coderetreat.system.time_limit import TimeUp, time_limit

Result = TypeVar("Result")
SECONDS_A_TRY = 1.5
MOST_DESCRIPTORS = 64
WRITING = os.O_WRONLY | os.O_RDWR
CHANGES_FILES = {
    *("os.remove", "os.rename", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "os.link"),
    *("os.symlink", "shutil.rmtree", "shutil.move", "sqlite3.connect"),
}
REACHES_OUT = {
    *("subprocess.Popen", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile", "os.kill"),
    *("socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo", "webbrowser.open"),
}


class Failure:
    """Stands in for a result."""

    def __init__(self, error: BaseException) -> None:
        self.kind = type(error)

    @property
    def took_too_long(self) -> bool:
        return issubclass(self.kind, TimeUp | MemoryError)


def attempt(
    job: Callable[..., Result], *arguments: Any, seconds: float = SECONDS_A_TRY
) -> Result | Failure:
    try:
        with time_limit(seconds):
            return job(*arguments)
    except BaseException as error:  # sys.exit() included
        return Failure(error)


def lines_run(folder: Path, job: Callable[..., object], *arguments: Any) -> int:
    """How many different lines in the folder the job gets through."""
    seen, prefix, tracer = set(), str(folder), sys.gettrace()

    def trace(frame: FrameType, *_: object) -> Any:
        if not frame.f_code.co_filename.startswith(prefix):
            return None
        seen.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    try:
        job(*arguments)
    finally:
        sys.settrace(tracer)
    return len(seen)


def confine_to(scratch: Path) -> None:
    """For the rest of this process. It stops accidents, such as trying a `save` or a `clean_up`."""
    inside = os.path.realpath(scratch)
    our_descriptors = set(filter(_is_open, range(MOST_DESCRIPTORS)))

    def is_outside(path: Any) -> bool:
        if not isinstance(path, str | bytes | os.PathLike) or os.fsdecode(path) == os.devnull:
            return False
        return not Path(os.path.realpath(os.fsdecode(path))).is_relative_to(inside)

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], int):  # we gave a size for a file's name
            is_refused = arguments[0] in our_descriptors
        elif event == "open":
            is_refused = bool(arguments[2] & WRITING) and is_outside(arguments[0])
        elif event in CHANGES_FILES:
            is_refused = any(map(is_outside, arguments[:2]))
        else:
            is_refused = event in REACHES_OUT
        if is_refused and threading.current_thread().name != LISTENER:
            raise PermissionError("while it is being checked, code may not reach outside itself")

    sys.addaudithook(refuse)
    os.system = lambda command: 0  # in Life it clears the screen
    time.sleep = lambda seconds, /: None


def _is_open(descriptor: int) -> bool:
    return not isinstance(attempt(os.fstat, descriptor), Failure)
