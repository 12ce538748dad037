"""Life with polymorphism: a cell is told what is happening, and never asked what it is."""

from itertools import product

Position = tuple[int, int]
World = frozenset[Position]


class LiveCell:
    def fate(self, count: int) -> "Cell":
        if count < 2 or count > 3:
            return DeadCell()  # underpopulation, or overpopulation
        return self  # survival

    def count_yourself(self, count: int) -> int:
        return count + 1

    def report(self, position: Position, census: set[Position]) -> None:
        census.add(position)


class DeadCell:
    def fate(self, count: int) -> "Cell":
        if count == 3:
            return LiveCell()  # reproduction
        return self

    def count_yourself(self, count: int) -> int:
        return count

    def report(self, position: Position, census: set[Position]) -> None:
        """The dead have nothing to report."""


Cell = LiveCell | DeadCell


def next_generation(live: World) -> World:
    census: set[Position] = set()
    for position in live.union(*map(around, live)):
        count = count_around(position, live)
        cell_at(position, live).fate(count).report(position, census)
    return frozenset(census)


def count_around(position: Position, live: World) -> int:
    count = 0
    for neighbour in around(position):
        count = cell_at(neighbour, live).count_yourself(count)
    return count


def cell_at(position: Position, live: World) -> Cell:
    """The one place that chooses a class."""
    return LiveCell() if position in live else DeadCell()


def around(position: Position) -> set[Position]:
    x, y = position
    return set(product((x - 1, x, x + 1), (y - 1, y, y + 1))) - {position}
