"""Calling a pair's code, and saying where in it something went wrong."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coderetreat.solutions.results import BadResultError
from coderetreat.solutions.solution import CodeError
from coderetreat.system.guards import OUTPUT, their_line
from coderetreat.system.text import shortened


class OutOfMemoryError(CodeError):
    """In a long run this means a wasteful design, not a wrong one."""


@dataclass(frozen=True)
class TheirFunction:
    call: Callable[..., Any]
    folder: Path
    label: str  # "life.py:12: next_gen"

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with explained(self.folder, self.label):
                yield
        except BadResultError as error:
            raise CodeError(f"{self.label} {error}.") from None


@contextmanager
def explained(folder: Path, fallback: str) -> Iterator[None]:
    """Turns whatever their code raises into a CodeError that points at their line."""
    OUTPUT.start_counting()
    try:
        yield
    except (BadResultError, CodeError):
        raise
    except BaseException as error:  # sys.exit() is their accident too
        traceback.clear_frames(error.__traceback__)  # they may hold all the memory there is
        where = their_line(_places(error), folder) or fallback
        kind = OutOfMemoryError if isinstance(error, MemoryError) else CodeError
        raise kind(f"{where}: {_what_happened(error)}") from error


def _places(error: BaseException) -> Iterable[tuple[str, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return reversed(places)


def _what_happened(error: BaseException) -> str:
    match error:
        case EOFError():
            return "the code waits for input, but nobody is typing. Is there an input() call?"
        case SystemExit():
            return "the code ended the program with exit()."
        case RecursionError():
            return "RecursionError: the recursion went deeper than Python allows."
        case MemoryError():
            return "the code ran out of memory."
        case SyntaxError():
            return f"{type(error).__name__}: {error.msg}"
    return shortened(f"{type(error).__name__}: {error}".removesuffix(": "))
