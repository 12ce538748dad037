"""A cell born where one has died is a zombie. It counts as live, and it never dies."""

import pytest

from coderetreat.life.pictures import picture
from coderetreat.life.rules import zombies
from coderetreat.life.worlds import Board, moved, seeded_soup
from life_specs.expecting import assert_film, assert_plays, populations

BLINKER = moved(picture("OOO"), 8, 8)
GLIDER = moved(picture(".O. ..O OOO"), 8, 8)


def test_where_nothing_has_died_it_is_still_life(life):
    assert_film(life, """
        OO.      OO.      OO.
        O..  ->  OO.  ->  OO.
    """)  # fmt: skip


def test_cells_born_on_graves_do_not_die(life):
    assert_film(life, """
        ...      .O.      ...      .O.
        OOO  ->  .O.  ->  OOO  ->  OOO
        ...      .O.      ...      .O.
    """)  # fmt: skip


def test_zombies_count_as_neighbours_and_outlast_any_crowd(life):
    assert populations(life, BLINKER, 10) == [3, 3, 5, 8, 12, 16, 20, 16, 20, 24]


def test_a_grave_is_never_forgotten(life):
    assert populations(life, GLIDER, 10) == [5, 5, 6, 7, 8, 9, 11, 14, 12, 22]


def test_each_run_starts_with_no_graves(life):
    life.after(BLINKER, 4)
    assert populations(life, BLINKER, 3) == [3, 3, 5]


@pytest.mark.parametrize("seed", range(3))
def test_a_soup_follows_these_rules(life, seed):
    assert_plays(life, zombies, moved(seeded_soup(Board(6, 6), seed), 8, 8), generations=8)


@pytest.mark.plane
def test_the_plane_still_has_no_edge(life):
    assert_plays(life, zombies, moved(GLIDER, -(10**6), -9), generations=8)
