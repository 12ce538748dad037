"""With no grid there is nothing to set up: a world is just the cells that a test names."""

from katas.live_set import neighbour_counts, neighbours, next_generation


def test_an_empty_world_stays_empty():
    assert next_generation(set()) == set()


def test_a_lone_cell_dies():
    assert next_generation({(0, 0)}) == set()


def test_a_cell_has_eight_neighbours_and_is_not_one_of_them():
    assert len(set(neighbours((0, 0))) - {(0, 0)}) == 8


def test_a_position_is_counted_once_for_each_live_cell_it_touches():
    assert neighbour_counts({(0, 0), (2, 0)})[1, 0] == 2


def test_a_position_far_from_life_is_not_stored():
    assert (5, 5) not in neighbour_counts({(0, 0)})


def test_the_middle_of_a_diagonal_survives():
    assert next_generation({(0, 0), (1, 1), (2, 2)}) == {(1, 1)}


def test_a_crowded_cell_dies():
    plus = {(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)}
    assert (1, 1) not in next_generation(plus)


def test_a_cell_is_born_where_a_grid_would_have_ended():
    assert (1, -1) in next_generation({(0, 0), (1, 0), (2, 0)})
