"""The rules of each twist, against which the answers to that twist are checked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from statistics import mode
from typing import Any

from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import OFFSETS, Cell, World, around
from coderetreat.life.reference import next_world

Colours = Mapping[Cell, str]
Space = frozenset[tuple[int, int, int]]

HEXAGONAL_OFFSETS = tuple(each for each in OFFSETS if each not in ((1, -1), (-1, 1)))
SPACE_OFFSETS = tuple(each for each in product((-1, 0, 1), repeat=3) if any(each))


def zombies(world: World, board: Board | None = None) -> Iterator[World]:
    """A cell born where one has died is a zombie: it counts as live and never dies."""
    graves: World = frozenset()
    while True:
        after = next_world(world, board) | (world & graves)
        graves |= world - after
        yield (world := after)


def coloured_cells(world: Colours) -> Iterator[Colours]:
    """A survivor keeps its colour, and a newborn takes the colour of most of its parents."""
    while True:
        parents = defaultdict(list)
        for cell, colour in world.items():
            for near in around(cell):
                parents[near].append(colour)
        live = next_world(frozenset(world))
        world = {cell: world[cell] if cell in world else mode(parents[cell]) for cell in live}
        yield world


def hexagonal(world: World, board: Board | None = None) -> Iterator[World]:
    """A cell has six neighbours. It is born with two, and survives with three or four."""
    while True:
        seen = as_seen(world, board)
        counts = Counter((x + dx, y + dy) for x, y in seen for dx, dy in HEXAGONAL_OFFSETS)
        after = (cell for cell, n in counts.items() if n in ((3, 4) if cell in world else (2,)))
        yield (world := board.box.clip(after) if board else frozenset(after))


def three_dimensions(world: Space) -> Iterator[Space]:
    """A cell has 26 neighbours. It is born with four, and survives with four."""
    while True:
        counts = Counter(
            (x + dx, y + dy, z + dz) for x, y, z in world for dx, dy, dz in SPACE_OFFSETS
        )
        yield (world := frozenset(cell for cell, count in counts.items() if count == 4))


# Each game yields generation 1, 2 and so on, and has its own kind of world.
GAMES: dict[str, Callable[..., Iterator[Any]]] = {
    "zombies": zombies,
    "coloured_cells": coloured_cells,
    "hexagonal": hexagonal,
    "three_dimensions": three_dimensions,
}
