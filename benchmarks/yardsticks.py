"""What the katas are timed against. Each takes a set and gives a set."""

import io
import subprocess
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path

from coderetreat.life.pattern_formats import as_rle
from coderetreat.life.patterns import read_pattern
from coderetreat.life.worlds import Box, Cell, World


def baseline(world: World, generations: int) -> World:
    """A first attempt on sets: neighbours from two nested loops, tallied by a Counter."""
    for _ in range(generations):
        counts = Counter(near for cell in world for near in _neighbours(cell))
        world = frozenset({c for c, n in counts.items() if n == 3 or (n == 2 and c in world)})
    return world


def _neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def with_numpy(world: World, generations: int) -> World:
    """Nine slices of an array that grows when life touches its edge."""
    import numpy

    box = Box.bounding(world)
    left, top = box.left, box.top
    grid = numpy.zeros((box.height, box.width), numpy.uint8)
    cells = numpy.array(list(world))
    grid[cells[:, 1] - top, cells[:, 0] - left] = 1
    for _ in range(generations):
        if grid[[0, -1]].any() or grid[:, [0, -1]].any():
            grid, left, top = numpy.pad(grid, 8), left - 8, top - 8
        padded, (height, width) = numpy.pad(grid, 1), grid.shape
        square = numpy.zeros_like(grid)
        for y, x in product(range(3), repeat=2):
            square += padded[y : y + height, x : x + width]
        grid = ((square == 3) | ((square == 4) & (grid == 1))).astype(numpy.uint8)
    ys, xs = grid.nonzero()
    return frozenset(zip((xs + left).tolist(), (ys + top).tolist(), strict=True))


def with_bgolly(world: World, generations: int) -> World:
    """Through RLE files, which do not keep the position."""
    with tempfile.TemporaryDirectory() as folder:
        before, after = Path(folder, "before.rle"), Path(folder, "after.rle")
        before.write_text(as_rle(world, None), encoding="utf-8")
        command = ["bgolly", "-q", "-q", "-m", str(generations), "-o", str(after), str(before)]
        subprocess.run(command, check=True, capture_output=True)
        return read_pattern(io.BytesIO(after.read_bytes()), after.name).cells
