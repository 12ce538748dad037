"""Calling code that was not meant to be called, and carrying on whatever it does."""

import inspect
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from types import FrameType
from typing import Any, TypeVar

from coderetreat.life.errors import OutOfMemoryError
from coderetreat.system.guards import TimeUp, time_limit

Result = TypeVar("Result")
SECONDS_A_TRY = 1.5

ANY_NUMBER = 9  # of arguments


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
        return Failure(TimeUp, tuple(error.places))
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


def arity_of(function: Callable[..., Any]) -> range:
    """The numbers of arguments that it accepts."""
    parameters = parameters_of(function)
    if parameters is None:  # a subclass of set, list or dict
        return range(2)
    positional = [given for given in parameters if given.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    takes_any = any(given.kind == Parameter.VAR_POSITIONAL for given in parameters)
    least = sum(given.default is Parameter.empty for given in positional)
    return range(least, (ANY_NUMBER if takes_any else len(positional)) + 1)


def options_of(constructor: type) -> set[int]:
    return {
        index
        for index, parameter in enumerate(parameters_of(constructor) or ())
        if isinstance(parameter.default, bool | str | list | set | float)
    }


def parameters_of(function: Callable[..., Any]) -> list[Parameter] | None:
    # From Python 3.14 a signature works out the annotations, which may name what is not there.
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = attempt(lambda: inspect.signature(function, annotation_format=Format.STRING))
    else:
        signature = attempt(inspect.signature, function)
    return None if isinstance(signature, Failure) else list(signature.parameters.values())
