"""Life in functions of one statement: read from the top, the names tell the rules."""

from itertools import product

Cell = tuple[int, int]
World = frozenset[Cell]


def next_generation(live: World) -> World:
    return survivors(live) | newborn(live)


def survivors(live: World) -> World:
    return frozenset(cell for cell in live if survives(neighbour_count(cell, live)))


def newborn(live: World) -> World:
    return frozenset(cell for cell in fringe(live) if is_fertile(neighbour_count(cell, live)))


def survives(count: int) -> bool:
    return not is_lonely(count) and not is_crowded(count)


def is_lonely(count: int) -> bool:
    return count < 2


def is_crowded(count: int) -> bool:
    return count > 3


def is_fertile(count: int) -> bool:
    return count == 3


def neighbour_count(cell: Cell, live: World) -> int:
    return len(neighbours(cell) & live)


def fringe(live: World) -> set[Cell]:
    return {neighbour for cell in live for neighbour in neighbours(cell)} - live


def neighbours(cell: Cell) -> set[Cell]:
    return square_around(*cell) - {cell}


def square_around(x: int, y: int) -> set[Cell]:
    return set(product(within_one_of(x), within_one_of(y)))


def within_one_of(coordinate: int) -> tuple[int, int, int]:
    return coordinate - 1, coordinate, coordinate + 1
