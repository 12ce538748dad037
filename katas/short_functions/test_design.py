"""Every idea has a name, so every idea can have a test that reads as a sentence."""

from katas.short_functions import (
    fringe,
    is_crowded,
    is_fertile,
    is_lonely,
    neighbour_count,
    newborn,
    next_generation,
    survives,
    survivors,
)

ROW = {(0, 1), (1, 1), (2, 1)}


def test_fewer_than_two_is_lonely():
    assert is_lonely(1)
    assert not is_lonely(2)


def test_more_than_three_is_crowded():
    assert is_crowded(4)
    assert not is_crowded(3)


def test_a_cell_survives_in_between():
    assert list(filter(survives, range(9))) == [2, 3]


def test_exactly_three_is_fertile():
    assert list(filter(is_fertile, range(9))) == [3]


def test_a_cell_is_not_its_own_neighbour():
    assert neighbour_count((1, 1), ROW) == 2


def test_the_middle_of_a_row_is_its_only_survivor():
    assert survivors(ROW) == {(1, 1)}


def test_the_fringe_is_the_dead_who_touch_the_living():
    assert len(fringe(ROW)) == 12


def test_the_newborn_come_from_the_fringe():
    assert newborn(ROW) == {(1, 0), (1, 2)}


def test_the_next_generation_is_the_survivors_and_the_newborn():
    assert next_generation(ROW) == survivors(ROW) | newborn(ROW)
