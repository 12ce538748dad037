"""Life with no grid: the world is the set of its live cells."""

from collections import Counter
from itertools import chain

Cell = tuple[int, int]
World = frozenset[Cell]


def next_generation(live: World) -> World:
    counts = Counter(chain.from_iterable(map(neighbours, live)))
    return frozenset(
        {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in live)}
    )


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (
        (x - 1, y - 1), (x, y - 1), (x + 1, y - 1),
        (x - 1, y),                 (x + 1, y),
        (x - 1, y + 1), (x, y + 1), (x + 1, y + 1),
    )  # fmt: skip
