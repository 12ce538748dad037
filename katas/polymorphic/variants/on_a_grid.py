"""Rows of cell objects: each kind of cell has its own rule, counts itself and writes itself down.

Beyond the edge there is a dead cell like any other, so counting needs no special case.
"""

Grid = list[list[bool]]


class LiveCell:
    def fate(self, count: int) -> "Cell":
        if count < 2 or count > 3:
            return DeadCell()  # underpopulation, or overpopulation
        return self  # survival

    def count_yourself(self, count: int) -> int:
        return count + 1

    def write_to(self, row: list[bool]) -> None:
        row.append(True)


class DeadCell:
    def fate(self, count: int) -> "Cell":
        if count == 3:
            return LiveCell()  # reproduction
        return self

    def count_yourself(self, count: int) -> int:
        return count

    def write_to(self, row: list[bool]) -> None:
        row.append(False)


Cell = LiveCell | DeadCell
DIRECTIONS = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def next_gen(grid: Grid) -> Grid:
    new_grid: Grid = [[] for _ in grid]
    for r, row in enumerate(grid):
        for c in range(len(row)):
            cell_at(grid, r, c).fate(count_around(grid, r, c)).write_to(new_grid[r])
    return new_grid


def count_around(grid: Grid, r: int, c: int) -> int:
    count = 0
    for down, right in DIRECTIONS:
        count = cell_at(grid, r + down, c + right).count_yourself(count)
    return count


def cell_at(grid: Grid, r: int, c: int) -> Cell:
    """The one place that chooses a class."""
    is_on_the_grid = 0 <= r < len(grid) and 0 <= c < len(grid[r])
    return LiveCell() if is_on_the_grid and grid[r][c] else DeadCell()
