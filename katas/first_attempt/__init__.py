"""Life as a first attempt: rows of cells, loops inside loops, and the rules as ifs."""

Grid = list[list[bool]]


def next_gen(grid: Grid) -> Grid:
    new_grid = []
    for row in range(len(grid)):
        new_row = []
        for column in range(len(grid[row])):
            neighbours = count_neighbours(grid, row, column)
            new_row.append(will_live(grid[row][column], neighbours))
        new_grid.append(new_row)
    return new_grid


def will_live(alive: bool, neighbours: int) -> bool:
    if alive and neighbours < 2:
        return False  # underpopulation
    if alive and neighbours > 3:
        return False  # overpopulation
    if alive:
        return True  # survival
    return neighbours == 3  # reproduction


def count_neighbours(grid: Grid, row: int, column: int) -> int:
    count = 0
    for down in (-1, 0, 1):
        for right in (-1, 0, 1):
            if (down, right) != (0, 0) and is_alive(grid, row + down, column + right):
                count += 1
    return count


def is_alive(grid: Grid, row: int, column: int) -> bool:
    on_the_grid = 0 <= row < len(grid) and 0 <= column < len(grid[row])
    return on_the_grid and grid[row][column]
