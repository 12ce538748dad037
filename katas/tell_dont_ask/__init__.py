"""Life with no return values: neighbours of the living are greeted, then everyone speaks up."""

from collections import defaultdict
from collections.abc import Callable

Position = tuple[int, int]
Listener = Callable[[Position], None]


class Cell:
    def __init__(self) -> None:
        self._greetings = 0
        self._greetings_to_live_on = {3}

    def wake(self) -> None:
        self._greetings_to_live_on = {2, 3}

    def take_greeting(self) -> None:
        self._greetings += 1

    def announce_if_living(self, position: Position, listener: Listener) -> None:
        if self._greetings in self._greetings_to_live_on:
            listener(position)


class World:
    def __init__(self) -> None:
        self._cells: defaultdict[Position, Cell] = defaultdict(Cell)

    def settle(self, position: Position) -> None:
        self._cells[position].wake()
        tell_neighbours(position, self.deliver_greeting)

    def deliver_greeting(self, position: Position) -> None:
        self._cells[position].take_greeting()

    def announce_next_generation(self, listener: Listener) -> None:
        for position, cell in self._cells.items():
            cell.announce_if_living(position, listener)


def tell_neighbours(position: Position, listener: Listener) -> None:
    x, y = position
    for neighbour in (
        (x - 1, y - 1), (x, y - 1), (x + 1, y - 1),
        (x - 1, y),                 (x + 1, y),
        (x - 1, y + 1), (x, y + 1), (x + 1, y + 1),
    ):  # fmt: skip
        listener(neighbour)


def next_generation(live: frozenset[Position]) -> frozenset[Position]:
    """The one function that answers: it listens on the caller's behalf."""
    world = World()
    for position in live:
        world.settle(position)
    heard: set[Position] = set()
    world.announce_next_generation(heard.add)
    return frozenset(heard)
