"""Guards against the accidents of a pair's code: on output, memory, time and imports.

They are not a sandbox. A thread enforces the time limit, because Windows has no signal for it.
"""

import ctypes
import io
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

Places = Sequence[tuple[str, int]]  # files and lines
MEMORY_LIMIT = 2 * 1024**3
THREAD_STACK = 16 * 1024**2  # reserved for each thread, and hardly ever used
FLOOD = 1024**2  # bytes printed by one call, one import or one test
TAIL = 1000

_TOOL = Path(__file__).resolve().parents[1]

real_sleep = time.sleep

OUR_PACKAGES = ("coderetreat", "katas")


class BoundedOutput(io.RawIOBase):
    """Stands in for standard output and error, and keeps only the tail."""

    def __init__(self) -> None:
        self.start_counting()

    def install(self) -> None:
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self, encoding="utf-8", errors="backslashreplace", write_through=True
        )

    def start_counting(self) -> None:
        self._written = 0
        self._tail = b""

    def is_flooded(self) -> bool:
        return self._written > FLOOD

    def tail(self) -> str:
        return self._tail.decode(errors="replace").replace("\r\n", "\n")

    def close(self) -> None:
        """Their code may close standard output, but pytest still writes to it."""

    def fileno(self) -> int:
        return 1

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._written += len(data)
        self._tail = (self._tail + bytes(data[-TAIL:]))[-TAIL:]
        return len(data)


OUTPUT = BoundedOutput()


def limit_memory() -> None:
    if sys.platform == "win32":
        from coderetreat.system.processes import LIMIT_EACH_PROCESS, join_a_job

        join_a_job(LIMIT_EACH_PROCESS, MEMORY_LIMIT)
    elif sys.platform == "darwin":  # which does not enforce a limit on the address space
        threading.Thread(target=_watch_memory, daemon=True).start()
    else:
        _limit_the_address_space()
        threading.stack_size(THREAD_STACK)
        threading.setprofile(_limit_the_address_space)  # each new thread calls this as it starts


if sys.platform != "win32":
    import resource

    def _limit_the_address_space(*_event: object) -> None:
        """The system counts each thread's whole stack, so the limit grows with the threads."""
        sys.setprofile(None)
        limit = MEMORY_LIMIT + THREAD_STACK * threading.active_count()
        with suppress(ValueError, OSError):  # a lower limit may be in force
            _, highest = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (limit, highest))

    def _watch_memory() -> None:
        allowed = MEMORY_LIMIT
        while True:
            real_sleep(0.05)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # in bytes, on macOS
            if peak > allowed:
                allowed = peak
                _raise_in(threading.main_thread().ident or 0, MemoryError)


def _raise_in(thread: int, error: type[BaseException]) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(error))


def stuck_at(thread: int) -> Places:
    """The calls that do not return while we look, innermost first.

    So a loop that never ends is blamed, and not the helper that it happens to be calling.
    """
    earlier = dict(traceback.walk_stack(sys._current_frames()[thread]))
    real_sleep(0.05)
    now = list(traceback.walk_stack(sys._current_frames()[thread]))
    lasting = [(frame, line) for frame, line in now if frame in earlier]
    brief = [(frame, line) for frame, line in reversed(now) if frame not in earlier]
    return [(frame.f_code.co_filename, line) for frame, line in lasting + brief]


def ignore_cached_bytecode() -> None:
    """From here on, imports read the source and write nothing.

    A .pyc is trusted if the source has the same size and second, as after `== 3` becomes `== 4`.
    """
    sys.dont_write_bytecode = True
    sys.pycache_prefix = str(Path(__file__, "nowhere"))


def their_line(innermost_first: Iterable[tuple[str, int]], folder: Path) -> str | None:
    """The deepest place that is in the pair's folder, as 'life.py:12'."""
    for filename, line in innermost_first:
        path = Path(filename)
        is_library = "site-packages" in path.parts or path.is_relative_to(_TOOL)
        if path.is_relative_to(folder) and not is_library:
            return f"{path.relative_to(folder)}:{line}"
    return None


@contextmanager
def without_sleep_or_shell() -> Iterator[None]:
    """Enter it before importing their code, so that `from time import sleep` gets ours too."""
    originals = time.sleep, os.system
    time.sleep, os.system = _sleep, lambda command: 0
    try:
        yield
    finally:
        time.sleep, os.system = originals


def _sleep(_seconds: object, /) -> None:
    if not all(limit.may_sleep for limit in _limits):
        raise TimeUp


class TimeUp(BaseException):
    """Not an Exception, so that their `except Exception` lets it through."""

    places: Places = ()


@dataclass(eq=False)
class _Limit:
    seconds: float
    may_sleep: bool  # if not, the time is up at the first sleep
    thread: int = field(default_factory=threading.get_ident)
    deadline: float | None = None
    places: Places = ()


_limits: list[_Limit] = []


@contextmanager
def time_limit(seconds: float, *, may_sleep: bool = True) -> Iterator[None]:
    """Raises TimeUp in the block. It counts processor time, so a busy machine is no worse off."""
    _start_watching()
    depth = len(_limits)
    _limits.append(limit := _Limit(seconds, may_sleep))
    try:
        yield
    except TimeUp as error:
        error.places = limit.places
        raise
    finally:
        del _limits[depth:]


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, daemon=True).start()


def _watch() -> None:
    while True:
        real_sleep(0.05)
        now = time.process_time()
        for limit in _limits[-1:]:
            if limit.deadline is None:
                limit.deadline = now + limit.seconds
            elif now > limit.deadline:
                limit.deadline = now + 0.1  # again, in case a bare `except` swallows it
                with suppress(KeyError):  # the thread has ended
                    limit.places = limit.places or stuck_at(limit.thread)
                if limit in _limits:
                    _raise_in(limit.thread, TimeUp)


def seed_random() -> None:
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)


@contextmanager
def first_on_path(folders: list[Path]) -> Iterator[None]:
    """Inside this block, a module in these folders, such as queue.py, wins over any other."""
    ours = unload_namesakes(folders)
    search_path = sys.path.copy()
    sys.path[:0] = map(str, folders)
    try:
        yield
    finally:
        sys.path[:] = dict.fromkeys(search_path + sys.path)
        sys.modules.update(ours)


def unload_namesakes(folders: list[Path]) -> dict[str, ModuleType]:
    """Removes from `sys.modules` whatever a module in these folders would hide, and returns it."""
    paths = [path for folder in folders for path in folder.iterdir()]
    # A package of theirs may have no __init__.py. Ours has one, and so would win.
    bare = [
        path
        for path in paths
        if path.name in OUR_PACKAGES and any(path.glob("*.py")) and not _is_module(path)
    ]
    names = {path.stem for path in [*filter(_is_module, paths), *bare]}
    names -= {"__main__", *sys.builtin_module_names}
    unloaded = {
        name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in names
    }
    for path in bare:
        sys.modules[path.name] = ModuleType(path.name)
        sys.modules[path.name].__path__ = [str(path)]
    return unloaded


def _is_module(path: Path) -> bool:
    return path.suffix == ".py" or os.path.exists(path / "__init__.py")
