"""Replacing `time.sleep` and `os.system`, which in Life slow an animation and clear the screen."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

real_sleep = time.sleep
_interruptions: list[type[BaseException]] = []


@contextmanager
def without_sleep_or_shell() -> Iterator[None]:
    """Enter it before importing their code, so that `from time import sleep` gets ours too."""
    originals = time.sleep, os.system
    time.sleep, os.system = _sleep, lambda command: 0
    try:
        yield
    finally:
        time.sleep, os.system = originals


@contextmanager
def sleep_raising(interruption: type[BaseException]) -> Iterator[None]:
    _interruptions.append(interruption)
    try:
        yield
    finally:
        _interruptions.pop()


def _sleep(_seconds: object, /) -> None:
    if _interruptions:
        raise _interruptions[-1]
