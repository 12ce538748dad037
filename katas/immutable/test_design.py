"""Nothing changes, so the tests share their worlds, and none has to set one up afresh."""

import pytest

from katas.immutable import World, next_generation, played_on, undone


def world_of(*cells):
    return World(frozenset(cells))


ROW = world_of((0, 1), (1, 1), (2, 1))
COLUMN = world_of((1, 0), (1, 1), (1, 2))


def test_a_lone_cell_dies():
    assert world_of((0, 0)).evolved() == world_of()


def test_a_world_counts_the_living_round_a_cell():
    assert ROW.count_around((1, 1)) == 2


def test_only_the_middle_of_a_diagonal_survives():
    assert world_of((0, 0), (1, 1), (2, 2)).evolved() == world_of((1, 1))


def test_only_the_crowded_middle_of_a_plus_dies():
    plus = world_of((1, 0), (0, 1), (1, 1), (2, 1), (1, 2))
    assert plus.live - plus.evolved().live == {(1, 1)}


def test_a_row_gives_a_column():
    assert ROW.evolved() == COLUMN


def test_four_neighbours_are_too_many_for_a_birth():
    assert (1, 1) not in world_of((0, 0), (2, 0), (0, 2), (2, 2)).evolved().live


def test_history_keeps_every_world_as_it_was():
    assert played_on(played_on((ROW,))) == (ROW, COLUMN, ROW)


def test_history_cannot_be_rewritten():
    history = played_on((ROW,))
    with pytest.raises(AttributeError):
        history[-1].live = frozenset()


def test_undo_goes_back_one_generation():
    assert undone(played_on((ROW,))) == (ROW,)


def test_the_outside_world_deals_in_live_cells():
    assert next_generation(ROW.live) == COLUMN.live
