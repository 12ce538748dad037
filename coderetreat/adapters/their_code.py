"""Calling a pair's code, checking what it returns, and saying where in it something went wrong."""

import ast
import os
import reprlib
import sys
import traceback
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any

from coderetreat.life.errors import (
    CannotGoOnError,
    CodeError,
    CrashError,
    MissingModuleError,
    OutOfMemoryError,
    RepeatedCellError,
)
from coderetreat.life.worlds import Cell, World
from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import names_set_in, parsed
from coderetreat.system.guards import OUTPUT, TimeUp, their_line
from coderetreat.system.text import counted, shortened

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

FREE_TOOL_ID = 4  # not one of those kept for debuggers, coverage and profilers
VARIABLES = "variables when first raised"  # a key in the error's own dictionary


@dataclass(frozen=True)
class TheirCode:
    folder: Path
    label: str  # "life.py:12: next_gen", for when no line of theirs is to blame
    is_interruptible: bool = False  # whether it may run where Ctrl-C reaches it
    may_repeat_cells: bool = False  # while we search, so that such a step is still recognised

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
        if is_the_script and error.name in names_set_in(node):
            return SET_BY_THE_SCRIPT.format(error.name)
        if isinstance(node, ast.Global) and error.name in node.names:
            return SET_BY_A_CALL.format(error.name)
    return None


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


class BadResultError(Exception):
    """The message follows the function's name: 'next_gen returned ...'."""


def as_world(result: Any, population: int, *, may_repeat: bool = True) -> World:
    if not _is_collection(result):
        raise BadResultError(f"returned {_named(result)}, not a collection of (x, y)")
    most = 20_000 + 100 * population
    cells = list(islice(result, most + 1))
    if len(cells) > most:
        raise BadResultError(f"gave more than {most:,} cells, and may never end")
    world = frozenset(map(_as_cell, cells))
    if len(world) < len(cells) and not may_repeat:
        [(cell, times)] = Counter(map(_as_cell, cells)).most_common(1)
        raise RepeatedCellError(f"Its answer lists {cell} more than once: {times} times.")
    return world


def as_colours(result: Any) -> dict[Cell, str]:
    if not isinstance(result, Mapping):
        raise BadResultError(f"returned {_named(result)}, not a dict from (x, y) to a colour")
    if strays := [colour for colour in result.values() if colour not in ("red", "blue")]:
        raise BadResultError(f'gave {_named(strays[0])} for a colour, not "red" or "blue"')
    return {_as_cell(cell): colour for cell, colour in result.items()}


def as_space(result: Any, population: int) -> frozenset[tuple[int, ...]]:
    most = 20_000 + 100 * population
    cells: list[Any] = list(islice(result, most)) if _is_collection(result) else [None]
    if not all(_is_collection(cell) and len(cell) == 3 for cell in cells):
        raise BadResultError(f"returned {_named(result)}, not a collection of (x, y, z)")
    return frozenset(tuple(map(int, cell)) for cell in cells)


def as_grid(result: Any, width: int, height: int) -> list[list[bool]]:
    rows = [_as_row(row, width, "row") for row in _as_row(result, height, "grid")]
    if len(rows) != height or any(len(row) != width for row in rows):
        lengths = " or ".join(map(str, sorted({len(row) for row in rows})))
        given = f"{counted(height, 'row')} of {counted(width, 'cell')}"
        got = f"{counted(len(rows), 'row')} of {lengths}" if any(rows) else "no cells"
        raise BadResultError(f"was given {given}, but returned {got}")
    return [[as_state(cell) for cell in row] for row in rows]


def as_state(result: Any) -> bool:
    if isinstance(result, int):
        return bool(result)
    # Any word or row is truthy, so "dead" would be read as alive.
    if isinstance(result, str | bytes) or _is_collection(result):
        raise BadResultError(f"gave {_named(result)} for a cell, not True or False, or 1 or 0")
    return bool(result)


def is_same_kind(result: Any, given: Any) -> bool:
    """Whether a result has the type of what was given, and so can be stepped again.

    For a list or a tuple, the first items must be of one type too.
    """
    if type(result) is not type(given) or isinstance(result, Iterator):
        return False
    has_rows = isinstance(result, list | tuple) and len(result) > 0 and len(given) > 0
    return not has_rows or type(result[0]) is type(given[0])


def _as_row(items: Any, expected: int, kind: str) -> list[Any]:
    if not _is_collection(items) or isinstance(items, Set | Mapping):
        raise BadResultError(f"gave {_named(items)} for a {kind}, not a list")
    most = expected + 1000
    row = list(islice(items, most + 1))
    if len(row) > most:
        raise BadResultError(f"gave a {kind} of more than {most:,} items, which may never end")
    return row


def _as_cell(item: Any) -> Cell:
    try:
        x, y = item
        if x == int(x) and y == int(y):
            return int(x), int(y)
    except (TypeError, ValueError, OverflowError):
        pass
    raise BadResultError(f"gave {_named(item)} for a cell, not an (x, y) of integers")


def _is_collection(value: Any) -> bool:
    if isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0:
        return False
    return isinstance(value, Iterable) or (
        isinstance(value, Sized) and hasattr(value, "__getitem__")
    )


def _named(value: Any) -> str:
    return "None" if value is None else f"{type(value).__name__} {reprlib.repr(value)}"


@cache
def start_noting_variables() -> None:
    """From Python 3.12, a comprehension's variables are gone by the time its error is caught."""
    if sys.version_info >= (3, 12):

        def note(code: CodeType, instruction: int, error: BaseException) -> None:
            if isinstance(error, IndexError) and VARIABLES not in vars(error):
                vars(error)[VARIABLES] = dict(sys._getframe(1).f_locals)

        raised = sys.monitoring.events.RAISE
        sys.monitoring.use_tool_id(FREE_TOOL_ID, "coderetreat")
        sys.monitoring.register_callback(FREE_TOOL_ID, raised, note)
        sys.monitoring.set_events(FREE_TOOL_ID, raised)


def overrun_length(error: IndexError) -> int | None:
    """The length of the sequence, if the index was the first one beyond it."""
    innermost = error.__traceback__
    assert innermost
    while innermost.tb_next:
        innermost = innermost.tb_next
    frame = innermost.tb_frame
    try:
        operands = _operands(frame.f_code, innermost.tb_lasti)
        variables = vars(error).get(VARIABLES) or dict(frame.f_locals)
        sequence, index = eval(operands or "", frame.f_globals | variables)
        if isinstance(index, tuple):  # into an array
            axes = list(zip(index, sequence.shape, strict=False))
        else:
            axes = [(index, len(sequence))]
        return next((int(length) for position, length in axes if position == length), None)
    except Exception:  # it is their expression, and may raise anything
        return None


@lru_cache(maxsize=256)
def _operands(code: CodeType, instruction: int) -> CodeType | None:
    """`(a, b)` for the `a[b]` at this instruction, unless working it out again would call code."""
    position = next(islice(code.co_positions(), instruction // 2, None))
    for node in ast.walk(ast.parse(Path(code.co_filename).read_bytes())):
        if isinstance(node, ast.Subscript) and position == _position(node):
            calls = {
                ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)
            }
            pair = f"({ast.unparse(node.value)}, ({ast.unparse(node.slice)}))"
            return compile(pair, "<index>", "eval") if calls <= {"len", "min", "max"} else None
    return None


def _position(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
