"""Rows of cell objects: each kind has its own rule, counts itself and writes itself down."""

Grid = list[list["Cell"]]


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


def evolved(grid: Grid) -> Grid:
    return [
        [cell.fate(count_around(grid, r, c)) for c, cell in enumerate(row)]
        for r, row in enumerate(grid)
    ]


def count_around(grid: Grid, r: int, c: int) -> int:
    count = 0
    for down, right in DIRECTIONS:
        count = cell_at(grid, r + down, c + right).count_yourself(count)
    return count


def cell_at(grid: Grid, r: int, c: int) -> Cell:
    """Beyond the edge there is a dead cell like any other, so counting needs no special case."""
    is_on_the_grid = 0 <= r < len(grid) and 0 <= c < len(grid[r])
    return grid[r][c] if is_on_the_grid else DeadCell()


def next_gen(rows: list[list[bool]]) -> list[list[bool]]:
    grid: Grid = [[LiveCell() if alive else DeadCell() for alive in row] for row in rows]
    new_rows: list[list[bool]] = [[] for _ in rows]
    for r, cells in enumerate(evolved(grid)):
        for cell in cells:
            cell.write_to(new_rows[r])
    return new_rows
