"""Life on a board whose opposite edges touch. Oblongs show an exchanged width and height."""

from itertools import islice

import pytest

from coderetreat.life.pictures import picture
from coderetreat.life.worlds import Board, seeded_soup
from life_specs.expecting import assert_becomes, assert_follows_the_rules

OBLONG = Board(7, 5, wraps=True)
GLIDER = picture(".O. ..O OOO")


@pytest.fixture
def board(life):
    """An oblong, unless the code can play only on squares or at one size."""
    return life.abilities.board_like(7, 5)


def test_the_top_row_touches_the_bottom_row(life, board):
    standing = {(1, board.height - 1), (1, 0), (1, 1)}
    assert_becomes(life, picture("OOO"), standing, board=board)


def test_the_first_column_touches_the_last(life, board):
    lying = {(board.width - 1, 1), (0, 1), (1, 1)}
    assert_becomes(life, picture("O O O"), lying, board=board)


def test_the_four_corners_make_a_block(life, board):
    corners = frozenset((x, y) for x in (0, board.width - 1) for y in (0, board.height - 1))
    assert_becomes(life, corners, corners, board=board)


def test_a_blinker_lies_across_a_corner(life):
    lying, standing = frozenset({(6, 0), (0, 0), (1, 0)}), {(0, 4), (0, 0), (0, 1)}
    assert_becomes(life, lying, standing, board=OBLONG)


def test_the_r_pentomino_runs_into_itself(life):
    run = life.generations(picture(".OO OO. .O."), OBLONG)
    assert [len(world) for world in islice(run, 10)] == [6, 7, 11, 9, 21, 6, 11, 8, 15, 10]


@pytest.mark.parametrize(("width", "height", "lap"), [(8, 8, 32), (7, 5, 140)])
def test_a_glider_comes_back_to_its_place(life, width, height, lap):
    run = life.generations(GLIDER, Board(width, height, wraps=True))
    assert [world == GLIDER for world in islice(run, lap)] == [False] * (lap - 1) + [True]


@pytest.mark.parametrize(("width", "height"), [(3, 3), (3, 6), (6, 4), (5, 9)])
def test_a_soup_follows_these_rules(life, width, height):
    board = life.abilities.board_like(width, height)
    assert_follows_the_rules(life, seeded_soup(board, width), generations=4, board=board)
