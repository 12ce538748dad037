"""Guards against the accidents of a pair's code. They are not a sandbox."""

import io
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

MEMORY_LIMIT = 2 * 1024**3
THREAD_STACK = 16 * 1024**2  # reserved for each thread, and hardly ever used
FLOOD = 1024**2  # bytes printed by one call, one import or one test
TAIL = 1000

_TOOL = Path(__file__).resolve().parents[1]


class BoundedOutput(io.RawIOBase):
    """Stands in for standard output and error, and keeps only the tail."""

    def __init__(self) -> None:
        self.start_counting()

    def install(self) -> None:
        sys.stdout = sys.stderr = io.TextIOWrapper(
            self,
            encoding="utf-8",
            errors="backslashreplace",
            write_through=True,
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
    _set_memory_limit()
    threading.stack_size(THREAD_STACK)
    threading.setprofile(_make_room_for_thread)  # each new thread calls this as it starts


def _make_room_for_thread(*_event: object) -> None:
    sys.setprofile(None)
    _set_memory_limit()


def _set_memory_limit() -> None:
    """The system counts each thread's whole stack, so the limit grows with the threads."""
    if sys.platform != "win32":
        import resource

        limit = MEMORY_LIMIT + THREAD_STACK * threading.active_count()
        with suppress(ValueError, OSError):  # macOS may refuse, and a lower limit may be in force
            _, highest = resource.getrlimit(resource.RLIMIT_AS)
            resource.setrlimit(resource.RLIMIT_AS, (limit, highest))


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
