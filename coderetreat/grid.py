"""Life on rows of booleans, where everything off the grid is dead. The katas do the work."""

from collections.abc import Sequence
from numbers import Integral

from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.life.worlds import Board, from_rows

__all__ = ["any_living", "count_living", "count_neighbors", "n_gens", "next_gen", "on_grid"]

_Grid = Sequence[Sequence[int]]


def count_living(grid: _Grid) -> int:
    _board_of(grid)
    return len(from_rows(grid))


def any_living(grid: _Grid) -> bool:
    return count_living(grid) > 0


def on_grid(grid: _Grid, r: int, c: int) -> bool:
    """Negative indexes are off the grid."""
    width = _width_of(grid)
    return bool(0 <= r < len(grid) and 0 <= c < width)


def count_neighbors(grid: _Grid, r: int, c: int) -> int:
    width, height = _width_of(grid), len(grid)
    if not (0 <= r < height and 0 <= c < width):
        raise ValueError(
            f"row {r}, column {c} is off the grid of {height} rows and {width} columns"
        )
    count = 0
    columns = range(max(c - 1, 0), min(c + 2, width))
    for y in range(max(r - 1, 0), min(r + 2, height)):
        row = grid[y]
        for x in columns:
            if (cell := row[x]) not in (0, 1):
                _board_of(grid)  # it raises, naming the cell
            if cell:
                count += 1
    return count - 1 if grid[r][c] else count


def next_gen(grid: _Grid, *, kata: str = "live_set") -> list[list[bool]]:
    """A new grid of the same shape."""
    return n_gens(grid, 2, kata=kata)[1]


def n_gens(grid: _Grid, n: int = 20, *, kata: str = "live_set") -> list[list[list[bool]]]:
    """n grids, of which the first is a copy of this one."""
    if not isinstance(n, Integral) or n < 1:
        raise ValueError(f"n must be a whole number, at least 1, not {n!r}")
    board, life = _board_of(grid), Kata(kata)
    worlds = [from_rows(grid)]
    while len(worlds) < n:
        worlds.append(life.step(worlds[-1], board) if worlds[-1] else frozenset())
    return [board.box.to_rows(world) for world in worlds]


def _width_of(grid: _Grid) -> int:
    """Quick enough to be asked for every cell: it looks at the rows, and not into them."""
    if getattr(grid, "ndim", None) == 2:  # a NumPy array, which cannot be ragged
        return len(grid[0]) if len(grid) else 0
    try:
        (width,) = set(map(len, grid)) if len(grid) else (0,)
    except (TypeError, ValueError):
        return _board_of(grid).width
    if len(grid) and isinstance(grid[0], str | bytes):
        return _board_of(grid).width
    return width


def _board_of(grid: _Grid) -> Board:
    """Its size, once it is known to be a rectangle of cells."""
    if not hasattr(grid, "__len__"):
        raise ValueError(f"a grid is a list of rows, not {grid!r}")
    for y, row in enumerate(grid):
        if isinstance(row, str | bytes) or not hasattr(row, "__len__"):
            kind = "the string " if isinstance(row, str) else ""
            raise ValueError(f"row {y} is {kind}{row!r}, not a list of cells")
        if len(row) != len(grid[0]):
            raise ValueError(f"ragged rows: row {y} has {len(row)} cells, row 0 has {len(grid[0])}")
        for x, cell in enumerate(row):
            if cell not in (0, 1):
                kind = "the string " if isinstance(cell, str) else ""
                raise ValueError(f"row {y}, column {x} is {kind}{cell!r}, not True, False, 1 or 0")
    return Board(len(grid[0]) if len(grid) else 0, len(grid))
