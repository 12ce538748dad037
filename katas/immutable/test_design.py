"""Nothing changes, so the tests share their worlds, and none has to set one up afresh."""

from dataclasses import FrozenInstanceError

import pytest

from katas.immutable import World, next_generation, played_on, undone

DIAGONAL = World(frozenset({(0, 0), (1, 1), (2, 2)}))
ROW = World(frozenset({(0, 1), (1, 1), (2, 1)}))
COLUMN = World(frozenset({(1, 0), (1, 1), (1, 2)}))


def test_a_world_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        ROW.live = frozenset()


def test_a_world_counts_the_living_round_a_cell():
    assert ROW.count_around((1, 1)) == 2


def test_only_the_middle_of_a_diagonal_survives():
    assert DIAGONAL.evolved() == World(frozenset({(1, 1)}))


def test_a_block_stays_as_it_is():
    block = World(frozenset({(0, 0), (1, 0), (0, 1), (1, 1)}))
    assert block.evolved() == block


def test_a_row_gives_a_column():
    assert ROW.evolved() == COLUMN


def test_history_keeps_every_world_as_it_was():
    assert played_on(played_on((ROW,))) == (ROW, COLUMN, ROW)


def test_undo_is_only_forgetting_the_last_world():
    assert undone(played_on((ROW,))) == (ROW,)


def test_the_outside_world_deals_in_live_cells():
    assert next_generation(ROW.live) == COLUMN.live
