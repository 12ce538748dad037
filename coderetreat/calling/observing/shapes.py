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
        yield from (n for inner in fields(value).values() for n in sizes_in(inner, depth - 1))


def _paths(value: object, depth: int, seen: set[int]) -> set[tuple[str, ...]]:
    kind = _kind_of(value)
    below: set[tuple[str, ...]] = set()
    if isinstance(value, Enum | type):
        return {(kind if isinstance(value, Enum) else value.__name__,)}
    if isinstance(value, str):  # its marks, so that "*" differs from "X" and from "1, 2"
        below = {(mark,) for mark in value if not (mark.isdecimal() or mark in "-\n")}
    elif type(value) is int and value not in (0, 1):
        below = {(MORE_THAN_A_STATE,)}
    elif type(value).__module__ == "numpy":
        return {(kind,)}
    elif depth and id(value) not in seen and type(value).__module__ != "unittest.mock":
        inner = _parts(value)
        below = {p for each in inner for p in _paths(each, depth - 1, seen | {id(value)})}
    return {(kind,), *((kind, *path) for path in below)}


def _kind_of(value: Any) -> str:
    if type(value) is tuple and all(isinstance(each, Integral) for each in value) and value:
        return "pair" if len(value) == 2 else "tuple"
    is_in_twos = isinstance(value, list) and all(type(e) is list and len(e) == 2 for e in value)
    if is_in_twos and any(type(n) is int and n not in (0, 1) for each in value for n in each):
        return "list of positions"  # and not rows
    return type(value).__name__


def _parts(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return [part for item in islice(value.items(), MOST_ITEMS) for part in item]
    if isinstance(value, Collection) and type(value).__module__ == "builtins":
        return list(islice(value, MOST_ITEMS))
    # An object's lone numbers, such as a size or an age, differ from one world to the next.
    return [each for each in fields(value).values() if type(each) not in (int, float, type(None))]
