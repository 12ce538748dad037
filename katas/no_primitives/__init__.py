"""Life with no primitives: numbers live inside objects, and only objects are passed around."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product


@dataclass(frozen=True)
class Position:
    x: int
    y: int

    def neighbours(self) -> "Neighbourhood":
        square = product((self.x - 1, self.x, self.x + 1), (self.y - 1, self.y, self.y + 1))
        return Neighbourhood({Position(x, y) for x, y in square} - {self})


@dataclass(frozen=True)
class Neighbourhood:
    _positions: set[Position]

    def __iter__(self) -> Iterator[Position]:
        return iter(self._positions)

    def count_in(self, world: "World") -> "NeighbourCount":
        return NeighbourCount(sum(world.state_at(position) is State.ALIVE for position in self))


class State(Enum):
    DEAD = auto()
    ALIVE = auto()


@dataclass(frozen=True)
class NeighbourCount:
    _count: int

    def fate_of(self, state: State) -> State:
        survives = state is State.ALIVE and self._count in (2, 3)  # neither lonely nor crowded
        is_born = state is State.DEAD and self._count == 3
        return State.ALIVE if survives or is_born else State.DEAD


class World:
    def __init__(self, live: Iterable[Position]) -> None:
        self._live = frozenset(live)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self._live == other._live

    def __iter__(self) -> Iterator[Position]:
        return iter(self._live)

    def evolved(self) -> "World":  # a position out of reach has no live neighbour
        in_reach = {neighbour for position in self for neighbour in position.neighbours()}
        return World(position for position in in_reach if self.fate_at(position) is State.ALIVE)

    def fate_at(self, position: Position) -> State:
        return position.neighbours().count_in(self).fate_of(self.state_at(position))

    def state_at(self, position: Position) -> State:
        return State.ALIVE if position in self._live else State.DEAD


def next_generation(live: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    """The one door through which bare numbers come and go."""
    world = World(Position(x, y) for x, y in live)
    return frozenset((position.x, position.y) for position in world.evolved())
