"""Each rule is tested on one cell. Even a test never asks a cell: it tells it to settle."""

from katas.polymorphic import DeadCell, LiveCell, count_around, evolved, next_generation

HERE = (0, 0)
ROW = {(0, 1): LiveCell(), (1, 1): LiveCell(), (2, 1): LiveCell()}


def settled_by(cell):
    world = {}
    cell.settle(HERE, world)
    return set(world)


def test_a_live_cell_settles():
    assert settled_by(LiveCell()) == {HERE}


def test_a_lonely_cell_dies():
    assert settled_by(LiveCell().fate(1)) == set()


def test_a_live_cell_survives_with_two_or_three():
    assert settled_by(LiveCell().fate(2)) == {HERE}
    assert settled_by(LiveCell().fate(3)) == {HERE}


def test_a_crowded_cell_dies():
    assert settled_by(LiveCell().fate(4)) == set()


def test_a_dead_cell_is_born_with_three_but_not_with_two():
    assert settled_by(DeadCell().fate(3)) == {HERE}
    assert settled_by(DeadCell().fate(2)) == set()


def test_only_a_live_cell_counts_itself():
    assert LiveCell().count_yourself(2) == 3
    assert DeadCell().count_yourself(2) == 2


def test_the_count_is_passed_round_the_neighbours():
    assert count_around((1, 1), ROW) == 2


def test_a_row_becomes_a_column():
    assert set(evolved(ROW)) == {(1, 0), (1, 1), (1, 2)}


def test_the_outside_world_deals_in_positions():
    assert next_generation(frozenset(ROW)) == {(1, 0), (1, 1), (1, 2)}
