"""Each operation takes a whole collection, so each test compares whole collections."""

from katas.no_loops import advance, neighbour_counts, neighbours, next_generation

ROW = {(0, 1), (1, 1), (2, 1)}
COLUMN = {(1, 0), (1, 1), (1, 2)}


def test_the_neighbours_are_the_square_without_its_middle():
    assert neighbours((1, 1)) == {(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)}


def test_one_cell_maps_to_eight_counts_of_one():
    assert neighbour_counts({(1, 1)}) == dict.fromkeys(neighbours((1, 1)), 1)


def test_the_counts_of_two_cells_add_up():
    left, right = {(0, 0)}, {(2, 0)}
    assert neighbour_counts(left | right) == neighbour_counts(left) + neighbour_counts(right)


def test_the_survivors_are_filtered_from_the_living():
    assert next_generation(ROW) & ROW == {(1, 1)}


def test_the_crowded_are_filtered_out():
    plus = ROW | COLUMN
    assert plus - next_generation(plus) == {(1, 1)}


def test_the_newborn_are_filtered_from_the_rest():
    assert next_generation(ROW) - ROW == {(1, 0), (1, 2)}


def test_four_neighbours_are_too_many_for_a_birth():
    assert (1, 1) not in next_generation({(0, 0), (2, 0), (0, 2), (2, 2)})


def test_reducing_no_generations_changes_nothing():
    assert advance(ROW, 0) == ROW


def test_generations_reduce_to_the_last():
    assert advance(ROW, 100) == ROW
    assert advance(ROW, 101) == COLUMN
