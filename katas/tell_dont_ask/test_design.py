"""Nothing comes back, so every test brings a listener, and checks what it was told."""

from unittest.mock import Mock, call

from katas.tell_dont_ask import Cell, World, next_generation, tell_neighbours

HERE = (0, 0)
ROW = [(-1, 0), HERE, (1, 0)]


def listen_to_a_cell(alive, neighbours):
    cell, listener = Cell(), Mock()
    if alive:
        cell.come_alive()
    for x in range(neighbours):
        cell.take_greeting((x, 1))
    cell.announce_if_it_will_live(HERE, listener)
    return listener


def test_a_live_cell_survives_with_two_or_three():
    listen_to_a_cell(alive=True, neighbours=2).assert_called_once_with(HERE)
    listen_to_a_cell(alive=True, neighbours=3).assert_called_once_with(HERE)


def test_a_lonely_or_crowded_cell_dies():
    listen_to_a_cell(alive=True, neighbours=1).assert_not_called()
    listen_to_a_cell(alive=True, neighbours=4).assert_not_called()


def test_a_dead_cell_is_born_with_exactly_three():
    listen_to_a_cell(alive=False, neighbours=2).assert_not_called()
    listen_to_a_cell(alive=False, neighbours=3).assert_called_once_with(HERE)
    listen_to_a_cell(alive=False, neighbours=4).assert_not_called()


def test_a_cell_has_eight_neighbours_and_is_not_one_of_them():
    listener = Mock()
    tell_neighbours(HERE, listener)
    assert listener.call_count == 8
    assert call(HERE) not in listener.mock_calls


def test_only_the_middle_of_a_diagonal_survives():
    world, listener = World(), Mock()
    for position in (-1, -1), HERE, (1, 1):
        world.settle(position)
    world.announce_next_generation(listener)
    listener.assert_called_once_with(HERE)


def test_a_row_is_back_after_two_generations():
    world, next_world, listener = World(), World(), Mock()
    for position in ROW:
        world.settle(position)
    world.announce_next_generation(next_world.settle)  # one world tells the next
    next_world.announce_next_generation(listener)
    assert sorted(listener.mock_calls) == [call(position) for position in ROW]


def test_a_cell_that_is_settled_twice_is_counted_once():
    world, listener = World(), Mock()
    for position in (-1, -1), (-1, -1), HERE:
        world.settle(position)
    world.announce_next_generation(listener)
    listener.assert_not_called()


def test_the_outside_world_deals_in_positions():
    assert next_generation(frozenset(ROW)) == {(0, -1), HERE, (0, 1)}
