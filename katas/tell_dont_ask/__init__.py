"""Life with no return values: neighbours of the living are greeted, then everyone speaks up."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

Position = tuple[int, int]
Listener = Callable[[Position], None]


class Cell:
    def __init__(self) -> None:
        self._alive = False
        self._greeted_by: set[Position] = set()  # so a second greeting changes nothing

    def come_alive(self) -> None:
        self._alive = True

    def take_greeting(self, sender: Position) -> None:
        self._greeted_by.add(sender)

    def announce_if_it_will_live(self, position: Position, listener: Listener) -> None:
        count = len(self._greeted_by)
        underpopulated = count < 2
        overpopulated = count > 3
        survives = self._alive and not underpopulated and not overpopulated
        is_born = not self._alive and count == 3
        if survives or is_born:
            listener(position)


class World:
    def __init__(self) -> None:
        self._cells: defaultdict[Position, Cell] = defaultdict(Cell)

    def settle(self, position: Position) -> None:
        self._cells[position].come_alive()
        tell_neighbours(position, lambda neighbour: self._cells[neighbour].take_greeting(position))

    def announce_next_generation(self, listener: Listener) -> None:
        for position, cell in self._cells.items():
            cell.announce_if_it_will_live(position, listener)


def tell_neighbours(position: Position, listener: Listener) -> None:
    x, y = position
    for neighbour in set(product((x - 1, x, x + 1), (y - 1, y, y + 1))) - {position}:
        listener(neighbour)


def next_generation(live: frozenset[Position]) -> frozenset[Position]:
    """The one function that answers: it listens on the caller's behalf."""
    world = World()
    for position in live:
        world.settle(position)
    heard: set[Position] = set()
    world.announce_next_generation(heard.add)
    return frozenset(heard)
