"""The four rules come first, then the counting and the edges, and last a whole grid."""

from katas.first_attempt import count_neighbours, is_alive, next_gen, will_live


def grid(*rows):
    return [[mark == "O" for mark in row] for row in rows]


def test_a_lonely_cell_dies():
    assert not will_live(alive=True, neighbours=1)


def test_a_cell_with_two_or_three_neighbours_survives():
    assert will_live(alive=True, neighbours=2)
    assert will_live(alive=True, neighbours=3)


def test_a_crowded_cell_dies():
    assert not will_live(alive=True, neighbours=4)


def test_a_cell_is_born_with_exactly_three_neighbours():
    assert [count for count in range(9) if will_live(alive=False, neighbours=count)] == [3]


def test_a_cell_has_eight_neighbours_and_is_not_one_of_them():
    assert count_neighbours(grid("OOO", "OOO", "OOO"), 1, 1) == 8


def test_beyond_the_edges_nothing_is_alive():
    for row, column in (-1, 0), (1, 0), (0, -1), (0, 1):
        assert not is_alive(grid("O"), row, column)


def test_a_row_of_three_stands_up():
    assert next_gen(grid("...", "OOO", "...")) == grid(".O.", ".O.", ".O.")


def test_the_old_grid_is_left_as_it_was():
    before = grid("...", "OOO", "...")
    next_gen(before)
    assert before == grid("...", "OOO", "...")
