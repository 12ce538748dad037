"""Calling a pair's code, and saying where in it something went wrong."""

import ast
import os
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from coderetreat.adapters.overruns import overrun_length, start_noting_variables
from coderetreat.adapters.results import BadResultError
from coderetreat.life.solution import (
    CannotGoOnError,
    CodeError,
    CrashError,
    MissingModuleError,
    OutOfMemoryError,
)
from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import parsed
from coderetreat.system.guards import OUTPUT, TimeUp, their_line
from coderetreat.system.text import shortened

NO_MODULE = (
    "{}: this Python cannot import {}. If that is a library, `check` needs the Python that has it."
)

SET_BY_THE_SCRIPT = (
    "{} is set only when the file is run as a script, and `check` imports it. "
    "Set it at the top of the file, or pass it in."
)
SET_BY_A_CALL = (
    "{} is a global that only a call to a function sets, and that call had not been made. "
    "Set it at the top of the file, or pass it in."
)


@dataclass(frozen=True)
class TheirCode:
    folder: Path
    label: str  # "life.py:12: next_gen", for when no line of theirs is to blame
    is_interruptible: bool = False  # whether it may run where Ctrl-C reaches it

    @contextmanager
    def running(self) -> Iterator[None]:
        """Turns whatever their code raises into a CodeError that points at their line."""
        OUTPUT.start_counting()
        start_noting_variables()
        try:
            yield
        except BadResultError as error:
            raise CodeError(f"{self.label} {error}.") from None
        except (CodeError, TimeUp):
            raise
        except BaseException as error:  # sys.exit() is their accident too
            if isinstance(error, KeyboardInterrupt) and self.is_interruptible:
                raise
            overrun = overrun_length(error) if isinstance(error, IndexError) else None
            traceback.clear_frames(error.__traceback__)  # they may hold all the memory there is
            where = their_line(_places(error), self.folder) or self.label
            if isinstance(error, MemoryError):
                raise OutOfMemoryError(f"{where}: the code ran out of memory.") from None
            if isinstance(error, RuntimeError) and "can't start new thread" in str(error):
                raise OutOfMemoryError(f"{where}: there was no room for another thread.") from None
            if isinstance(error, ModuleNotFoundError) and error.name:
                raise MissingModuleError(NO_MODULE.format(where, error.name)) from None
            if isinstance(error, NameError) and (why := _why_it_was_never_set(error)):
                raise CannotGoOnError(f"{where}: {why}") from None
            what = _what_happened(error).replace(f"{self.folder}{os.sep}", "")  # it is only a copy
            raise CrashError(f"{where}: {what}", type(error), overrun) from None


def _places(error: BaseException) -> Iterable[tuple[str, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    return reversed(places)


def _why_it_was_never_set(error: NameError) -> str | None:
    """None unless their file does set this global, somewhere that importing it does not run."""
    file, _ = next(iter(_places(error)))
    tree = parsed(PairFile(Path(file), file).text())
    if tree is None or isinstance(error, UnboundLocalError):
        return None
    for node in ast.walk(tree):
        is_the_script = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        if is_the_script and error.name in _names_set_in(node):
            return SET_BY_THE_SCRIPT.format(error.name)
        if isinstance(node, ast.Global) and error.name in node.names:
            return SET_BY_A_CALL.format(error.name)
    return None


def _names_set_in(block: ast.AST) -> set[str]:
    names = (node for node in ast.walk(block) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _what_happened(error: BaseException) -> str:
    match error:
        case EOFError():
            return "the code waits for input, but nobody is typing. Is there an input() call?"
        case SystemExit():
            return "the code ended the program with exit()."
        case RecursionError():
            return "RecursionError: the recursion went deeper than Python allows."
        case SyntaxError():
            return f"{type(error).__name__}: {error.msg}"
    return shortened(f"{type(error).__name__}: {error}".removesuffix(": "))
