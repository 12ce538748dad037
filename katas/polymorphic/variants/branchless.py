"""Polymorphism with no branch at all: the count picks a message, and each class answers it.

It meets the strict level. The price is that Conway's numbers become part of the interface.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import product

Position = tuple[int, int]


class Cell(ABC):
    def fate(self, neighbours: Iterable["Cell"]) -> "Cell":
        count = 0
        for neighbour in neighbours:
            count = neighbour.count_yourself(count)
        reactions = {2: self.with_two_neighbours, 3: self.with_three_neighbours}
        return reactions.get(count, self.when_lonely_or_crowded)()

    def when_lonely_or_crowded(self) -> "Cell":
        return DeadCell()  # underpopulation and overpopulation

    @abstractmethod
    def with_two_neighbours(self) -> "Cell": ...
    @abstractmethod
    def with_three_neighbours(self) -> "Cell": ...
    @abstractmethod
    def count_yourself(self, count: int) -> int: ...
    @abstractmethod
    def report(self, position: Position, census: set[Position]) -> None: ...


class LiveCell(Cell):
    def with_two_neighbours(self) -> Cell:
        return self  # survival

    def with_three_neighbours(self) -> Cell:
        return self  # survival

    def count_yourself(self, count: int) -> int:
        return count + 1

    def report(self, position: Position, census: set[Position]) -> None:
        census.add(position)


class DeadCell(Cell):
    def with_two_neighbours(self) -> Cell:
        return self

    def with_three_neighbours(self) -> Cell:
        return LiveCell()  # reproduction

    def count_yourself(self, count: int) -> int:
        return count

    def report(self, position: Position, census: set[Position]) -> None:
        """The dead have nothing to report."""


def next_generation(live: frozenset[Position]) -> frozenset[Position]:
    cells: dict[Position, Cell] = {position: LiveCell() for position in live}

    def cell_at(position: Position) -> Cell:
        return cells.get(position, DeadCell())

    census: set[Position] = set()
    for position in live.union(*map(around, live)):
        neighbours = map(cell_at, around(position))
        cell_at(position).fate(neighbours).report(position, census)
    return frozenset(census)


def around(position: Position) -> set[Position]:
    x, y = position
    return set(product((x - 1, x, x + 1), (y - 1, y, y + 1))) - {position}
