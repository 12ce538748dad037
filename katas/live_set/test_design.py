"""With no grid there is nothing to set up: a world is just the cells that a test names."""

from katas.live_set import neighbour_counts, neighbours, next_generation


def test_an_empty_world_stays_empty():
    assert next_generation(set()) == set()


def test_a_lone_cell_dies():
    assert next_generation({(0, 0)}) == set()


def test_a_cell_has_eight_neighbours_and_is_not_one_of_them():
    assert len(set(neighbours((0, 0))) - {(0, 0)}) == 8


def test_the_gap_between_two_cells_has_two_live_neighbours():
    assert neighbour_counts({(0, 0), (2, 0)})[1, 0] == 2


def test_empty_space_takes_no_memory():
    assert (5, 5) not in neighbour_counts({(0, 0)})


def test_the_middle_of_a_diagonal_survives():
    assert next_generation({(0, 0), (1, 1), (2, 2)}) == {(1, 1)}


def test_only_the_crowded_middle_of_a_plus_dies():
    plus = {(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)}
    assert plus - next_generation(plus) == {(1, 1)}


def test_a_cell_is_born_where_a_grid_would_have_ended():
    assert (1, -1) in next_generation({(0, 0), (1, 0), (2, 0)})


def test_four_neighbours_are_too_many_for_a_birth():
    assert (1, 1) not in next_generation({(0, 0), (2, 0), (0, 2), (2, 2)})
