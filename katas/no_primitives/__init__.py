"""Life with no primitives: numbers live inside objects, and only objects are passed around."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple


class Position(NamedTuple):
    x: int
    y: int

    def neighbours(self) -> Iterator["Position"]:
        square = product((self.x - 1, self.x, self.x + 1), (self.y - 1, self.y, self.y + 1))
        return (Position(x, y) for x, y in square if (x, y) != self)


class State(Enum):
    DEAD = auto()
    ALIVE = auto()


class NeighbourCount:
    def __init__(self, neighbours: Iterable[Position]) -> None:
        self._count = len(list(neighbours))

    def fate_of(self, state: State) -> State:
        return {2: state, 3: State.ALIVE}.get(self._count, State.DEAD)


class World:
    def __init__(self, live: Iterable[Position]) -> None:
        self._live = frozenset(live)

    def __iter__(self) -> Iterator[Position]:
        return iter(self._live)

    def evolved(self) -> "World":
        in_reach = {neighbour for position in self for neighbour in position.neighbours()}
        return World(position for position in in_reach if self.fate_at(position) is State.ALIVE)

    def fate_at(self, position: Position) -> State:
        return self.count_around(position).fate_of(self.state_at(position))

    def state_at(self, position: Position) -> State:
        return State.ALIVE if position in self._live else State.DEAD

    def count_around(self, position: Position) -> NeighbourCount:
        return NeighbourCount(self._live.intersection(position.neighbours()))


def next_generation(live: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    """The one door through which bare numbers come and go."""
    world = World(Position(x, y) for x, y in live)
    return frozenset((position.x, position.y) for position in world.evolved())
