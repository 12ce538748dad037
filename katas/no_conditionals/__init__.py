"""Life with no conditionals: every decision is an index."""

from collections import Counter
from itertools import chain

Cell = tuple[int, int]
World = frozenset[Cell]

rule_map = (
    # 0 to 8 live neighbours
    (0, 0, 0, 1, 0, 0, 0, 0, 0),  # a dead cell
    (0, 0, 1, 1, 0, 0, 0, 0, 0),  # a live cell
)


def next_state(state: int, neighbours: int) -> int:
    return rule_map[state][neighbours]


def next_generation(live: World) -> World:
    # Filtering is a branch. Sorting every cell onto one of two piles is not.
    dead: list[Cell] = []
    living: list[Cell] = []
    piles = (dead, living)
    for cell, count in neighbour_counts(live).items():
        piles[next_state(cell in live, count)].append(cell)
    return frozenset(living)


def neighbour_counts(live: World) -> Counter[Cell]:
    """The count for every live cell, even a lonely one, and for all their neighbours."""
    counts = Counter(dict.fromkeys(live, 0))
    counts.update(chain.from_iterable(map(around, live)))
    return counts


def around(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (
        (x - 1, y - 1), (x, y - 1), (x + 1, y - 1),
        (x - 1, y),                 (x + 1, y),
        (x - 1, y + 1), (x, y + 1), (x + 1, y + 1),
    )  # fmt: skip
