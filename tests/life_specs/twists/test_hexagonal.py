"""A cell has six neighbours. It is born with two of them live, and lives on with three or four."""

import pytest

from coderetreat.life.pictures import picture
from coderetreat.life.rules import hexagonal
from coderetreat.life.worlds import Board, moved, seeded_soup
from life_specs.expecting import assert_film, assert_plays, populations

CELL = (2, 2)
NEIGHBOURS = sorted(moved(picture("OO. O.O .OO"), 1, 1))  # the eight, less two corners


def test_the_top_right_and_bottom_left_cells_do_not_count(life):
    """It comes first, and asks nothing of the rule, so that it fails only for the wrong corners."""
    left = frozenset({(1, 2)})
    for corner in ((3, 1), (1, 3)):
        assert (CELL in life.step(left | {corner})) == (CELL in life.step(left))


@pytest.mark.parametrize("count", range(7))
def test_a_dead_cell_is_born_with_exactly_two(life, count):
    assert (CELL in life.step(frozenset(NEIGHBOURS[:count]))) == (count == 2)


@pytest.mark.parametrize("count", range(7))
def test_a_live_cell_lives_on_with_three_or_four(life, count):
    assert (CELL in life.step(frozenset([CELL, *NEIGHBOURS[:count]]))) == (count in (3, 4))


def test_the_top_right_and_bottom_left_corners_are_not_neighbours(life):
    assert_film(life, """
        ..O      ...
        ...  ->  ...
        O..      ...
    """)  # fmt: skip


def test_two_cells_side_by_side_turn_and_turn_back(life):
    assert_film(life, """
        ..      O.      ..
        OO  ->  ..  ->  OO
        ..      .O      ..
    """)  # fmt: skip


def test_a_full_square_grows_and_shrinks(life):
    square = moved(picture("OOOO OOOO OOOO OOOO"), 8, 8)
    assert populations(life, square, 10) == [22, 26, 28, 28, 22, 24, 10, 14, 14, 22]


@pytest.mark.parametrize("seed", range(3))
def test_a_soup_follows_these_rules(life, seed):
    assert_plays(life, hexagonal, moved(seeded_soup(Board(6, 6), seed), 4, 4), generations=4)


@pytest.mark.plane
def test_the_plane_still_has_no_edge(life):
    assert_plays(life, hexagonal, moved(picture("OOO OO."), -(10**6), -1), generations=4)
