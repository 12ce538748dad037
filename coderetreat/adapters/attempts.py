"""Calling code that was not meant to be called, and carrying on whatever it does."""

import sys
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from coderetreat.life.solution import OutOfMemoryError
from coderetreat.system.guards import TimeUp, time_limit

Result = TypeVar("Result")
SECONDS_A_TRY = 1.5


@dataclass(frozen=True)
class Failure:
    """What `attempt` gives in place of a result."""

    kind: type[BaseException]
    places: tuple[tuple[str, int], ...] = ()  # what was running, innermost first, if time ran out

    @property
    def took_too_long(self) -> bool:
        return issubclass(self.kind, TimeUp | MemoryError | OutOfMemoryError)


class Budget:
    """Seconds of processor time. It is for code that is very slow: most never comes near it."""

    def __init__(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds

    @property
    def seconds_left(self) -> float:
        return max(0, self._deadline - time.process_time())

    def as_far_as_it_goes(self, items: Iterable[Result], most: float) -> Iterator[Result]:
        """Yields items until the budget is spent, or until `most` seconds of it are."""
        part = Budget(min(most, self.seconds_left))
        for item in items:
            if not part.seconds_left:
                return
            yield item


def attempt(
    job: Callable[..., Result], *arguments: Any, seconds: float = SECONDS_A_TRY
) -> Result | Failure:
    try:
        with time_limit(seconds):
            return job(*arguments)
    except TimeUp as error:
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        return Failure(TimeUp, tuple(reversed(places)))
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
