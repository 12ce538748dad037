"""A cell at (x, y, z) has 26 neighbours. With exactly four of them live, it is born or lives on."""

from itertools import product

import pytest

from coderetreat.life.rules import three_dimensions
from life_specs.expecting import assert_plays, populations

CELL = (2, 2, 2)
NEIGHBOURS = [each for each in product((1, 2, 3), repeat=3) if each != CELL]


def square(x, y, z):
    return frozenset(product((x, x + 1), (y, y + 1), (z,)))


def test_an_empty_world_stays_empty(life):
    assert life.step(frozenset()) == frozenset()


def test_a_dead_cell_is_born_with_exactly_four(life):
    assert [n for n in range(27) if CELL in life.step(frozenset(NEIGHBOURS[:n]))] == [4]


def test_a_live_cell_lives_on_with_exactly_four(life):
    assert [n for n in range(27) if CELL in life.step(frozenset([CELL, *NEIGHBOURS[:n]]))] == [4]


def test_every_cell_that_touches_a_face_an_edge_or_a_corner_is_a_neighbour(life):
    for first in range(len(NEIGHBOURS) - 3):
        assert CELL in life.step(frozenset(NEIGHBOURS[first : first + 4]))


def test_a_flat_square_gives_way_to_one_above_and_one_below(life):
    assert life.step(square(2, 2, 2)) == square(2, 2, 1) | square(2, 2, 3)


def test_a_flat_square_goes_on_growing(life):
    assert populations(life, square(8, 8, 8), 8) == [8, 16, 12, 24, 64, 32, 16, 32]


@pytest.mark.plane
def test_space_has_no_edge(life):
    assert_plays(life, three_dimensions, square(-(10**6), -1, 0), generations=3)
