"""Rows with no conditionals: inside a border of dead cells, no cell is at an edge.

Counting usually asks "is this neighbour on the grid?". Here every cell has eight
neighbours to add up, so there is nothing to ask.
"""

Grid = list[list[int]]

rule_map = (
    # 0 to 8 live neighbours
    (0, 0, 0, 1, 0, 0, 0, 0, 0),  # a dead cell
    (0, 0, 1, 1, 0, 0, 0, 0, 0),  # a live cell
)


def next_gen(grid: Grid) -> Grid:
    bordered = with_a_dead_border(grid)
    return [
        [next_state(state, count_around(bordered, r, c)) for c, state in enumerate(row, start=1)]
        for r, row in enumerate(grid, start=1)
    ]


def next_state(state: int, neighbours: int) -> int:
    return rule_map[state][neighbours]


def with_a_dead_border(grid: Grid) -> Grid:
    dead_row = [0] * (len(grid[0]) + 2)
    return [dead_row, *([0, *row, 0] for row in grid), dead_row]


def count_around(bordered: Grid, r: int, c: int) -> int:
    above, row, below = bordered[r - 1 : r + 2]
    return sum((
        above[c - 1], above[c], above[c + 1],
        row[c - 1],             row[c + 1],
        below[c - 1], below[c], below[c + 1],
    ))  # fmt: skip
