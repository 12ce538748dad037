"""Nothing comes back, so every test brings a listener, and checks what it was told."""

from unittest.mock import Mock, call

from katas.tell_dont_ask import Cell, World, tell_neighbours

HERE = (0, 0)


def greet(cell, times, listener):
    for x in range(times):
        cell.take_greeting((x, 1))
    cell.announce_if_it_will_live(HERE, listener)


def test_a_cell_that_nobody_greets_says_nothing():
    cell, listener = Cell(), Mock()
    cell.come_alive()
    greet(cell, 0, listener)
    listener.assert_not_called()


def test_a_live_cell_greeted_twice_announces_itself():
    cell, listener = Cell(), Mock()
    cell.come_alive()
    greet(cell, 2, listener)
    listener.assert_called_once_with(HERE)


def test_a_live_cell_greeted_four_times_says_nothing():
    cell, listener = Cell(), Mock()
    cell.come_alive()
    greet(cell, 4, listener)
    listener.assert_not_called()


def test_three_greetings_bring_a_dead_cell_to_life():
    listener = Mock()
    greet(Cell(), 3, listener)
    listener.assert_called_once_with(HERE)


def test_eight_neighbours_are_told():
    listener = Mock()
    tell_neighbours(HERE, listener)
    assert listener.call_count == 8
    assert call(HERE) not in listener.mock_calls


def test_a_world_carries_the_greetings_and_then_has_everyone_speak():
    world, listener = World(), Mock()
    for position in (-1, -1), HERE, (1, 1):
        world.settle(position)
    world.announce_next_generation(listener)
    listener.assert_called_once_with(HERE)


def test_a_cell_that_is_settled_twice_is_counted_once():
    world, listener = World(), Mock()
    for position in (-1, -1), (-1, -1), HERE:
        world.settle(position)
    world.announce_next_generation(listener)
    listener.assert_not_called()
