"""Interrupting Python code that runs too long, without signals, which Windows lacks."""

import ctypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from coderetreat.system.pauses import real_sleep


class TimeUp(BaseException):
    """Not an Exception, so that their `except Exception` lets it through."""


@dataclass
class _Limit:
    seconds: float
    thread: int = field(default_factory=threading.get_ident)
    deadline: float | None = None


_limits: list[_Limit] = []


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises TimeUp in the block. It counts processor time, so a busy machine is no worse off."""
    _start_watching()
    depth = len(_limits)
    _limits.append(_Limit(seconds))
    try:
        yield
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
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(limit.thread), ctypes.py_object(TimeUp)
                )
