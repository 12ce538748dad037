"""One generation of a whole board at once.

A board is one integer, and the cell at (x, y) is bit y * WIDTH + x. So a shift
moves every cell together, and &, | and ^ do arithmetic on all cells side by side.
"""

import re
from collections.abc import Iterable

Cell = tuple[int, int]
Board = int

WIDTH = 96


def step(board: Board) -> Board:
    """The outer ring comes out wrong, because the end of a row touches the next row's start."""
    ones, twos, fours = count_squares(board)
    three_or_four = (fours ^ twos) & (fours ^ ones)  # 011 or 100: the first digit is the odd one
    # A square includes its middle. Three is a birth, or survival with two neighbours. Four is
    # survival with three, if the middle is alive. Fewer is underpopulation, more overpopulation.
    return three_or_four & (ones | board)


def count_squares(board: Board) -> tuple[Board, Board, Board]:
    """How many live in each 3 by 3 square, in binary digits. 8 and 9 overflow to 0 and 1."""
    row_ones, row_twos = add(board << 1, board, board >> 1)
    ones, carried_twos = add(row_ones << WIDTH, row_ones, row_ones >> WIDTH)
    twos, fours = add(row_twos << WIDTH, row_twos, row_twos >> WIDTH)
    return ones, twos ^ carried_twos, fours ^ (twos & carried_twos)


def add(a: Board, b: Board, c: Board) -> tuple[Board, Board]:
    """Three boards summed cell by cell: the low digit, and the carry."""
    differ = a ^ b
    return differ ^ c, (a & b) | (differ & c)


def run(board: Board, generations: int) -> Board:
    # Small numbers are quick, so drop the empty bits that life cannot reach in time.
    lowest_bit = board & -board
    unreached = max(0, lowest_bit.bit_length() - 1 - generations * (WIDTH + 1))
    board >>= unreached
    for _ in range(generations):
        board = step(board)
    return board << unreached


def moved(board: Board, right: int, down: int) -> Board:
    bits = down * WIDTH + right
    return board << bits if bits > 0 else board >> -bits


def to_board(cells: Iterable[Cell], left: int, top: int) -> Board:
    return sum(1 << ((y - top) * WIDTH + x - left) for x, y in cells)


def to_cells(board: Board, left: int, top: int) -> list[Cell]:
    bits = (one.start() for one in re.finditer("1", f"{board:b}"[::-1]))
    return [(left + bit % WIDTH, top + bit // WIDTH) for bit in bits]
