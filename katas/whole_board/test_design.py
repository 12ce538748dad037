"""No test is about one cell. They go from sliding, to the rules, to the seams between tiles."""

from pytest_parametrize_cases import Case, parametrize_cases

from katas.whole_board import advance, slid_eight_ways, step
from katas.whole_board.tiling import WIDTH, to_board

GLIDER = {(0, 0), (2, 0), (1, 1), (2, 1), (1, 2)}
GLIDER_A_STEP_LATER = {(2, 0), (0, 1), (2, 1), (1, 2), (2, 2)}


def board(picture):
    rows = enumerate(picture.split())
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "O"]
    return to_board(cells, -1, -1)  # clear of the rim


def placed(cells, right, down, quarter_turns):
    cells = {(x + right, y + down) for x, y in cells}
    for _ in range(quarter_turns):
        cells = {(-y, x) for x, y in cells}
    return cells


def test_a_board_is_one_number():
    assert to_board([(0, 0), (2, 0), (0, 1)], 0, 0) == 0b101 + 2**WIDTH


def test_eight_slid_copies_of_one_cell_make_a_ring():
    assert sum(slid_eight_ways(board("... .O. ..."))) == board("OOO O.O OOO")


@parametrize_cases(
    Case("one neighbour is too few, and two will do", before="O.. .O. ..O", after="... .O. ..."),
    Case("three will do, and four are too many", before=".O. OOO .O.", after="OOO O.O OOO"),
    Case("birth with three, but not with two", before="... OOO ...", after=".O. .O. .O."),
    Case("no birth with four", before="O.O ... O.O", after="... ... ..."),
)
def test_one_step_applies_the_rules_to_a_whole_board(before, after):
    assert step(board(before)) == board(after)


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
