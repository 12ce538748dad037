"""Calling code that was not meant to be called, and carrying on whatever it does."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from coderetreat.life.solution import OutOfMemoryError
from coderetreat.system.time_limit import TimeUp, time_limit

Result = TypeVar("Result")
SECONDS_A_TRY = 1.5


@dataclass(frozen=True)
class Failure:
    """What `attempt` gives in place of a result."""

    kind: type[BaseException]

    @property
    def took_too_long(self) -> bool:
        return issubclass(self.kind, TimeUp | MemoryError | OutOfMemoryError)


class Budget:
    """Seconds of processor time, so that a busy machine gets the same answers, only later."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds

    @property
    def seconds_left(self) -> float:
        return max(0, self._deadline - time.process_time())

    def as_far_as_it_goes(self, items: Iterable[Result], most: float) -> Iterator[Result]:
        """Yields items until the budget is spent, or until `most` seconds of it are."""
        part = Budget(min(most, self.seconds_left))
        return takewhile(lambda _: part.seconds_left, items)


def attempt(
    job: Callable[..., Result], *arguments: Any, seconds: float = SECONDS_A_TRY
) -> Result | Failure:
    try:
        with time_limit(seconds):
            return job(*arguments)
    except BaseException as error:  # sys.exit() included
        return Failure(type(error))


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
        attempt(job, *arguments)
    finally:
        sys.settrace(tracer)
    return len(seen)
