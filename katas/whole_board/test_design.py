"""No test is about one cell. They go from arithmetic, to a board, to the seams between tiles."""

from pytest_parametrize_cases import Case, parametrize_cases

from katas.whole_board import add, advance, step
from katas.whole_board.tiling import WIDTH, moved, to_board

ROW, COLUMN = [(1, 2), (2, 2), (3, 2)], [(2, 1), (2, 2), (2, 3)]
GLIDER = {(0, 0), (2, 0), (1, 1), (2, 1), (1, 2)}
GLIDER_A_STEP_LATER = {(2, 0), (0, 1), (2, 1), (1, 2), (2, 2)}


def placed(cells, right, down, quarter_turns):
    cells = {(x + right, y + down) for x, y in cells}
    for _ in range(quarter_turns):
        cells = {(-y, x) for x, y in cells}
    return cells


def test_a_board_is_one_number():
    assert to_board([(0, 0), (2, 0), (0, 1)], 0, 0) == 0b101 + 2**WIDTH


def test_one_shift_moves_every_cell():
    assert moved(to_board(ROW, 0, 0), 5, 1) == to_board(ROW, -5, -1)


def test_three_boards_add_up_in_every_column_at_once():
    assert add(0b0111, 0b0011, 0b0001) == (0b0101, 0b0011)


def test_one_step_turns_a_whole_row_into_a_column():
    assert step(to_board(ROW, 0, 0)) == to_board(COLUMN, 0, 0)


@parametrize_cases(
    Case("none", generations=0, shape=GLIDER, flown=0),
    Case("one", generations=1, shape=GLIDER_A_STEP_LATER, flown=0),
    Case("one whole leap", generations=16, shape=GLIDER, flown=4),
    Case("a leap and one more", generations=17, shape=GLIDER_A_STEP_LATER, flown=4),
)
def test_a_glider_crosses_the_seams_at_multiples_of_64(generations, shape, flown):
    for turns in range(4):
        for x, y in (-3, -3), (61, 20), (20, 61), (61, 125):
            arrived = advance(placed(GLIDER, x, y, turns), generations)
            assert arrived == placed(shape, x + flown, y + flown, turns)


def test_the_halo_is_wide_enough_for_a_fuse_that_burns_a_cell_a_generation():
    fuse, stump = [(n, n) for n in range(-16, 20)], [(n, n) for n in range(4)]
    for turns in range(4):
        assert advance(placed(fuse, 0, 0, turns), 16) == placed(stump, 0, 0, turns)
