"""Adding in binary: each count is summed as on paper, a digit at a time, for all cells at once.

A board is one integer, and the cell at (x, y) is bit y * WIDTH + x. Rows of three are added
first, and then three such rows. That takes fewer operations than laying eight copies on top
of each other, so it is faster, and harder to follow. It is what `play` runs.
"""

from ..tiling import WIDTH, Board, Cell, run_in_tiles


def step(board: Board) -> Board:
    """The next board. A row's end touches the next row, so the tiles discard the outer ring."""
    ones, twos, fours = count_squares(board)
    exactly_three = without(twos & ones, fours)
    exactly_four = without(fours, twos | ones)
    # A square includes its middle. Three is a birth, or survival with two neighbours. Four is
    # survival with three, if the middle is alive. Fewer is underpopulation, more overpopulation.
    return exactly_three | (exactly_four & board)


def without(cells: Board, others: Board) -> Board:
    """The same as `cells & ~others`, which is slower because ~ makes a negative number."""
    return cells ^ (cells & others)


def add(a: Board, b: Board, c: Board) -> tuple[Board, Board]:
    """Three boards summed cell by cell: the low digit, and the carry."""
    differ = a ^ b
    return differ ^ c, (a & b) | (differ & c)


def count_squares(board: Board) -> tuple[Board, Board, Board]:
    """How many live in each 3 by 3 square, in binary digits. 8 and 9 overflow to 0 and 1."""
    row_ones, row_twos = add(board << 1, board, board >> 1)
    ones, carried_twos = add(row_ones << WIDTH, row_ones, row_ones >> WIDTH)
    summed_twos, carried_fours = add(row_twos << WIDTH, row_twos, row_twos >> WIDTH)
    twos = summed_twos ^ carried_twos
    fours = carried_fours ^ (summed_twos & carried_twos)  # two twos make a four
    return ones, twos, fours


def next_generation(live: frozenset[Cell]) -> frozenset[Cell]:
    return advance(live, 1)


def advance(live: frozenset[Cell], generations: int) -> frozenset[Cell]:
    """One integer cannot hold the whole plane, so each part that has life gets a board."""
    return run_in_tiles(step, live, generations)
