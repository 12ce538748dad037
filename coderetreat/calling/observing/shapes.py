"""The shape of a value: what it is made of, whichever cells are alive in it.

A shape is a set of paths. `[[True]]` has ("list",), ("list", "list") and ("list", "list", "bool").
"""

from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import islice
from numbers import Integral
from typing import Any

from coderetreat.calling.observing.inventory import fields

Shape = frozenset[tuple[str, ...]]
MORE_THAN_A_STATE = "a number other than 0 and 1"
DEEPEST, MOST_ITEMS = 5, 40


def shape_of(*values: object) -> Shape:
    return frozenset(path for value in values for path in _paths(value, DEEPEST, set()))


def shows_its_cells(shape: Shape) -> bool:
    """Whether the shape shows what a cell is. An empty list does not."""
    return any(path[-1] not in ("list", "set", "frozenset", "tuple", "dict") for path in shape)


def sizes_in(value: object, depth: int = 2) -> Iterator[int]:
    """Numbers that may be the side of a board: its lengths, and any number that it holds."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        yield int(value)
    elif isinstance(value, tuple) and len(value) == 2:
        yield from (side for side in value if type(side) is int)
    elif isinstance(value, list) and value and isinstance(value[0], list | str):
        yield from (len(value[0]), len(value))
    elif type(value).__module__ == "numpy":
        yield from getattr(value, "shape", ())
    elif depth:
        for inner in fields(value).values():
            yield from sizes_in(inner, depth - 1)


def _paths(value: object, depth: int, seen: set[int]) -> set[tuple[str, ...]]:
    kind = _kind_of(value)
    below: set[tuple[str, ...]] = set()
    if isinstance(value, Enum | type):
        return {(kind if isinstance(value, Enum) else value.__name__,)}
    if isinstance(value, str):  # its marks, so that "*" differs from "X" and from "1, 2"
        below = {(mark,) for mark in value if not (mark.isdecimal() or mark in "-\n")}
    elif _is_more_than_a_state(value):
        below = {(MORE_THAN_A_STATE,)}
    elif type(value).__module__ == "numpy":
        return {(kind,)}
    elif depth and id(value) not in seen and type(value).__module__ != "unittest.mock":
        for part in _parts(value):
            below |= _paths(part, depth - 1, seen | {id(value)})
    return {(kind,), *((kind, *path) for path in below)}


def _kind_of(value: Any) -> str:
    if type(value) is tuple and all(isinstance(item, Integral) for item in value) and value:
        return "pair" if len(value) == 2 else "tuple"
    if isinstance(value, list) and _holds_positions(value):
        return "list of positions"
    return type(value).__name__


def _holds_positions(items: list[Any]) -> bool:
    """Whether it is a list of [x, y], and not rows that are two cells wide."""
    is_in_twos = all(type(item) is list and len(item) == 2 for item in items)
    return is_in_twos and any(_is_more_than_a_state(part) for pair in items for part in pair)


def _is_more_than_a_state(value: object) -> bool:
    return type(value) is int and value not in (0, 1)


def _parts(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return [part for item in islice(value.items(), MOST_ITEMS) for part in item]
    if isinstance(value, Collection) and type(value).__module__ == "builtins":
        return list(islice(value, MOST_ITEMS))
    # An object's lone numbers, such as a size or an age, differ from one world to the next.
    return [held for held in fields(value).values() if type(held) not in (int, float, type(None))]
