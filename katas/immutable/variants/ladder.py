"""Counting with no counter: eight moved worlds are folded into a ladder of sets.

Its rungs are the cells with at least one neighbour, two, three and four, so the rules are
set algebra. It meets the strict level.
"""

from functools import reduce
from typing import NamedTuple

Cell = tuple[int, int]
Cells = frozenset[Cell]

DIRECTIONS = (
    (-1, -1), (0, -1), (1, -1),
    (-1,  0),          (1,  0),
    (-1,  1), (0,  1), (1,  1),
)  # fmt: skip


class AtLeast(NamedTuple):
    """The cells known to have at least so many live neighbours."""

    one: Cells = frozenset()
    two: Cells = frozenset()
    three: Cells = frozenset()
    four: Cells = frozenset()


def next_generation(live: Cells) -> Cells:
    at_least = reduce(one_more_neighbour, (moved(live, *way) for way in DIRECTIONS), AtLeast())
    survivors = live & (at_least.two - at_least.four)
    newborn = (at_least.three - at_least.four) - live
    return frozenset(survivors | newborn)


def one_more_neighbour(at_least: AtLeast, cells: Cells) -> AtLeast:
    """A new tally, in which each of these cells is one rung higher."""
    return AtLeast(
        one=at_least.one | cells,
        two=at_least.two | (at_least.one & cells),
        three=at_least.three | (at_least.two & cells),
        four=at_least.four | (at_least.three & cells),
    )


def moved(cells: Cells, right: int, down: int) -> Cells:
    return frozenset((x + right, y + down) for x, y in cells)
