"""Life with polymorphism: a cell is told what is happening, and never asked what it is."""

from itertools import product

Position = tuple[int, int]
World = dict[Position, "Cell"]


class LiveCell:
    def fate(self, count: int) -> "Cell":
        if count < 2 or count > 3:
            return DeadCell()  # underpopulation, or overpopulation
        return self  # survival

    def count_yourself(self, count: int) -> int:
        return count + 1

    def settle(self, position: Position, world: World) -> None:
        world[position] = self


class DeadCell:
    def fate(self, count: int) -> "Cell":
        if count == 3:
            return LiveCell()  # reproduction
        return self

    def count_yourself(self, count: int) -> int:
        return count

    def settle(self, position: Position, world: World) -> None:
        """The plane has no end, so the world cannot keep its dead."""


Cell = LiveCell | DeadCell


def evolved(world: World) -> World:
    new_world: World = {}
    for position in set(world).union(*map(around, world)):
        count = count_around(position, world)
        cell_at(position, world).fate(count).settle(position, new_world)
    return new_world


def count_around(position: Position, world: World) -> int:
    count = 0
    for neighbour in around(position):
        count = cell_at(neighbour, world).count_yourself(count)
    return count


def cell_at(position: Position, world: World) -> Cell:
    return world.get(position, DeadCell())


def around(position: Position) -> set[Position]:
    x, y = position
    return set(product((x - 1, x, x + 1), (y - 1, y, y + 1))) - {position}


def next_generation(live: frozenset[Position]) -> frozenset[Position]:
    return frozenset(evolved(dict.fromkeys(live, LiveCell())))
