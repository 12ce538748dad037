"""Cuts the infinite plane into tiles that each fit on a board. Only tiles near life exist."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product

Cell = tuple[int, int]
Board = int
Step = Callable[[Board], Board]
Tiles = dict[Cell, Board]  # Each board, by the cell in its top-left corner.

# A board is a tile with a halo round it. Errors creep in from the rim one cell
# a generation, so the tile stays right for as many generations as the halo is wide.
TILE, HALO = 64, 16
WIDTH = HALO + TILE + HALO


def to_board(cells: Iterable[Cell], left: int, top: int) -> Board:
    return sum(1 << ((y - top) * WIDTH + x - left) for x, y in cells)


def to_cells(board: Board, left: int, top: int) -> list[Cell]:
    bits = (one.start() for one in re.finditer("1", f"{board:b}"[::-1]))
    return [(left + bit % WIDTH, top + bit // WIDTH) for bit in bits]


# The part of a tile that the board one tile back, the same board, or one tile on can see.
SEEN = {-TILE: range(HALO), 0: range(TILE), TILE: range(TILE - HALO, TILE)}
SEEN_FROM = {(x, y): to_board(product(SEEN[x], SEEN[y]), -HALO, -HALO) for x in SEEN for y in SEEN}


def run_in_tiles(step: Step, live: frozenset[Cell], generations: int) -> frozenset[Cell]:
    tiles = cut_into_tiles(live)
    for remaining in range(generations, 0, -HALO):
        tiles = {  # Every board runs on its own, and only the tile in its middle is kept.
            corner: run(step, board, min(remaining, HALO)) & SEEN_FROM[0, 0]
            for corner, board in with_halos(tiles).items()
        }
    return frozenset(cell for corner in tiles for cell in to_cells(tiles[corner], *corner))


def cut_into_tiles(live: frozenset[Cell]) -> Tiles:
    cells_by_corner = defaultdict(list)
    for x, y in live:
        corner = x // TILE * TILE - HALO, y // TILE * TILE - HALO
        cells_by_corner[corner].append((x, y))
    return {corner: to_board(cells, *corner) for corner, cells in cells_by_corner.items()}


def with_halos(tiles: Tiles) -> Tiles:
    """Each tile hands a piece of itself to every board that can see it."""
    boards: Tiles = defaultdict(Board)
    for (left, top), tile in tiles.items():
        for (right, down), part in SEEN_FROM.items():
            if piece := tile & part:
                boards[left + right, top + down] |= moved(piece, -right, -down)
    return boards


def moved(board: Board, right: int, down: int) -> Board:
    bits = down * WIDTH + right
    return board << bits if bits > 0 else board >> -bits


def run(step: Step, board: Board, generations: int) -> Board:
    # Small numbers are quick, so drop the empty bits that life cannot reach in time.
    lowest_bit = board & -board
    unreached = max(0, lowest_bit.bit_length() - 1 - generations * (WIDTH + 1))
    board >>= unreached
    for _ in range(generations):
        board = step(board)
    return board << unreached
