"""The rules are tested with no world. Even a test never asks a cell: it takes a census."""

from katas.polymorphic import DeadCell, LiveCell, count_around, next_generation

HERE = (0, 0)
ROW = frozenset({(0, 1), (1, 1), (2, 1)})


def census_of(cell):
    census = set()
    cell.report(HERE, census)
    return census


def test_only_a_live_cell_reports():
    assert census_of(LiveCell()) == {HERE}
    assert census_of(DeadCell()) == set()


def test_a_lonely_cell_dies():
    assert census_of(LiveCell().fate(1)) == set()


def test_a_live_cell_survives_with_two_or_three():
    assert census_of(LiveCell().fate(2)) == {HERE}
    assert census_of(LiveCell().fate(3)) == {HERE}


def test_a_crowded_cell_dies():
    assert census_of(LiveCell().fate(4)) == set()


def test_a_dead_cell_is_born_with_three_but_not_with_two():
    assert census_of(DeadCell().fate(3)) == {HERE}
    assert census_of(DeadCell().fate(2)) == set()


def test_only_a_live_cell_counts_itself():
    assert LiveCell().count_yourself(2) == 3
    assert DeadCell().count_yourself(2) == 2


def test_the_count_is_passed_round_the_neighbours():
    assert count_around((1, 1), ROW) == 2


def test_a_world_is_the_census_of_every_fate():
    assert next_generation(ROW) == {(1, 0), (1, 1), (1, 2)}
