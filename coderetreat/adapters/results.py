"""Reading what a pair's function returned, which may be anything, and may never end."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from itertools import islice
from typing import Any

from coderetreat.life.worlds import Cell, World
from coderetreat.system.text import counted


class BadResultError(Exception):
    """The message follows the function's name: 'next_gen returned ...'."""


def as_world(result: Any, population: int) -> World:
    if not _is_collection(result):
        raise BadResultError(f"returned {_named(result)}, not a collection of (x, y)")
    most = 20_000 + 100 * population
    cells = list(islice(result, most + 1))
    if len(cells) > most:
        raise BadResultError(f"gave more than {most:,} cells, and may never end")
    return frozenset(map(_as_cell, cells))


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
