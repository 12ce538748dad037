"""Right answers as pairs write them. The tests break them one way at a time."""

GRID = """\
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def count(grid, r, c):
    total = 0
    for dr, dc in STEPS:
        if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0]):
            total += grid[r + dr][c + dc]
    return total

def next_gen(grid):
    height, width = len(grid), len(grid[0])
    new = [[False] * width for _ in range(height)]
    for r in range(height):
        for c in range(width):
            n = count(grid, r, c)
            new[r][c] = n == 3 or (n == 2 and grid[r][c])
    return new
"""

LIVE = """\
STEPS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]

def around(x, y):
    return [(x + dx, y + dy) for dx, dy in STEPS]

def next_generation(live):
    new = set()
    for cell in {near for cell in live for near in around(*cell)} | set(live):
        n = len(live.intersection(around(*cell)))
        if n == 3 or (n == 2 and cell in live):
            new.add(cell)
    return new
"""

RULE = """\
def next_state(state, neighbours):
    return neighbours == 3 or (state and neighbours == 2)
"""
