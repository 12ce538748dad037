"""Life with polymorphism: a cell is told what happened, and never asked what it is."""

from collections import Counter
from itertools import chain
from typing import Protocol

Position = tuple[int, int]


class Cell(Protocol):
    def fate(self, live_neighbours: int) -> "Cell": ...
    def report(self, position: Position, census: set[Position]) -> None: ...


class LiveCell:
    def fate(self, live_neighbours: int) -> Cell:
        return SURVIVAL.get(live_neighbours, DEAD)

    def report(self, position: Position, census: set[Position]) -> None:
        census.add(position)


class DeadCell:
    def fate(self, live_neighbours: int) -> Cell:
        return BIRTH.get(live_neighbours, DEAD)

    def report(self, position: Position, census: set[Position]) -> None:
        """The dead have nothing to report."""


ALIVE: Cell = LiveCell()
DEAD: Cell = DeadCell()
SURVIVAL = {2: ALIVE, 3: ALIVE}
BIRTH = {3: ALIVE}


def next_generation(live: frozenset[Position]) -> frozenset[Position]:
    cells = dict.fromkeys(live, ALIVE)
    counts = Counter(chain.from_iterable(map(neighbours, live)))
    census: set[Position] = set()
    for position, live_neighbours in counts.items():
        cells.get(position, DEAD).fate(live_neighbours).report(position, census)
    return frozenset(census)


def neighbours(position: Position) -> tuple[Position, ...]:
    x, y = position
    return (
        (x - 1, y - 1), (x, y - 1), (x + 1, y - 1),
        (x - 1, y),                 (x + 1, y),
        (x - 1, y + 1), (x, y + 1), (x + 1, y + 1),
    )  # fmt: skip
