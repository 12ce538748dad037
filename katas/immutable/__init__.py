"""Life with nothing that changes: a world gives a new world, and stays as it was."""

from dataclasses import dataclass
from itertools import product

Cell = tuple[int, int]


@dataclass(frozen=True)
class World:
    live: frozenset[Cell]

    def evolved(self) -> "World":
        in_reach = {neighbour for cell in self.live for neighbour in neighbours(cell)}
        survivors = {cell for cell in self.live if self.count_around(cell) in (2, 3)}
        newborn = {cell for cell in in_reach - self.live if self.count_around(cell) == 3}
        return World(frozenset(survivors | newborn))

    def count_around(self, cell: Cell) -> int:
        return len(neighbours(cell) & self.live)


History = tuple[World, ...]


def played_on(history: History) -> History:
    """An old world needs no copying to be kept, because nothing can alter it."""
    return (*history, history[-1].evolved())


def undone(history: History) -> History:
    return history[:-1]


def neighbours(cell: Cell) -> frozenset[Cell]:
    x, y = cell
    return frozenset(product((x - 1, x, x + 1), (y - 1, y, y + 1))) - {cell}


def next_generation(live: frozenset[Cell]) -> frozenset[Cell]:
    return World(live).evolved().live
