"""Rows that never change: the next grid is described whole, not copied and then filled in.

Tuples cannot be written to, so no cell can see a neighbour that has already moved on.
"""

from collections.abc import Sequence

Grid = Sequence[Sequence[bool]]


def next_gen(grid: Grid) -> Grid:
    return tuple(
        tuple(will_live(alive, count_around(grid, r, c)) for c, alive in enumerate(row))
        for r, row in enumerate(grid)
    )


def will_live(alive: bool, count: int) -> bool:
    survives = alive and count in (2, 3)
    is_born = not alive and count == 3
    return survives or is_born


def count_around(grid: Grid, r: int, c: int) -> int:
    """The living in the 3 by 3 square, as far as it is on the grid, less its middle."""
    rows = grid[max(r - 1, 0) : r + 2]
    return sum(sum(row[max(c - 1, 0) : c + 2]) for row in rows) - grid[r][c]
