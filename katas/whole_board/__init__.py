"""Life a whole board at once: eight slid copies of the board are laid on top of each other.

A board is one integer, and the cell at (x, y) is bit y * WIDTH + x. So a shift slides
every cell together, and &, | and ~ are "and", "or" and "not" for all cells side by side.
"""

from .tiling import WIDTH, Board, Cell, run_in_tiles


def step(board: Board) -> Board:
    one = two = three = four = 0  # the cells with at least so many live neighbours
    for copy in slid_eight_ways(board):
        four |= three & copy  # highest first, so that one copy raises a count by only one
        three |= two & copy
        two |= one & copy
        one |= copy
    underpopulated, overpopulated = ~two, four
    survivors = board & ~underpopulated & ~overpopulated
    newborn = ~board & three & ~four
    return survivors | newborn


def slid_eight_ways(board: Board) -> tuple[Board, ...]:
    """Each copy brings one neighbour onto every cell. Only the rim goes wrong, and is cut off."""
    left, right = board >> 1, board << 1
    return (
        left >> WIDTH, board >> WIDTH, right >> WIDTH,
        left,                          right,
        left << WIDTH, board << WIDTH, right << WIDTH,
    )  # fmt: skip


def next_generation(live: frozenset[Cell]) -> frozenset[Cell]:
    return advance(live, 1)


def advance(live: frozenset[Cell], generations: int) -> frozenset[Cell]:
    """One integer cannot hold the whole plane, so each part that has life gets a board."""
    return run_in_tiles(step, live, generations)
