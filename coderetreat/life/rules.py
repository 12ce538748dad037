"""The tool's own rules for Life and for each twist. It cannot use a kata, as the kit has none."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product
from statistics import mode
from typing import Any

from coderetreat.life.worlds import OFFSETS, Board, Cell, World, around, as_seen

BIRTH, SURVIVAL = frozenset({3}), frozenset({2, 3})
CASES = tuple((alive, neighbours) for alive in (False, True) for neighbours in range(9))

Colours = Mapping[Cell, str]
Space = frozenset[tuple[int, int, int]]

HEXAGONAL_OFFSETS = tuple(offset for offset in OFFSETS if offset not in ((1, -1), (-1, 1)))
SPACE_OFFSETS = tuple(offset for offset in product((-1, 0, 1), repeat=3) if any(offset))


def lives(alive: bool, neighbours: int) -> bool:
    return neighbours in (SURVIVAL if alive else BIRTH)


def next_world(world: World, board: Board | None = None) -> World:
    counts = Counter(near for cell in as_seen(world, board) for near in around(cell))
    after = frozenset(cell for cell, count in counts.items() if lives(cell in world, count))
    return board.box.clip(after) if board else after


def zombies(world: World, board: Board | None = None) -> Iterator[World]:
    """A cell born where one has died is a zombie: it counts as live and never dies."""
    graves: World = frozenset()
    while True:
        after = next_world(world, board) | (world & graves)
        graves |= world - after
        world = after
        yield world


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
        born = {cell for cell, count in counts.items() if count == 2 and cell not in world}
        survivors = {cell for cell in world if counts[cell] in (3, 4)}
        world = board.box.clip(born | survivors) if board else frozenset(born | survivors)
        yield world


def three_dimensions(world: Space) -> Iterator[Space]:
    """A cell has 26 neighbours. It is born with four, and survives with four."""
    while True:
        counts = Counter(
            (x + dx, y + dy, z + dz) for x, y, z in world for dx, dy, dz in SPACE_OFFSETS
        )
        world = frozenset(cell for cell, count in counts.items() if count == 4)
        yield world


def wrap_around(world: World, board: Board) -> Iterator[World]:
    """Life on a board whose opposite edges touch."""
    while True:
        world = next_world(world, replace(board, wraps=True))
        yield world


@dataclass(frozen=True)
class Game:
    name: str
    play: Callable[..., Iterator[Any]]  # yields generation 1, 2 and so on
    given: str = "a set of (x, y)"  # what a `next_generation` is given, in words
    new_world: Any = None  # an example, if a world is no longer a set of (x, y)
    has_a_past: bool = False  # the live cells alone do not decide the next generation
    wraps: bool = False  # it is played only on a board, and that board wraps

    @property
    def entry(self) -> str:
        """The function of a model answer that the specs call."""
        return "generations" if self.has_a_past else "next_generation"


GAMES = {
    game.name: game
    for game in (
        Game("zombies", zombies, has_a_past=True),
        Game(
            "coloured_cells",
            coloured_cells,
            given='a dict from (x, y) to "red" or "blue"',
            new_world={(1, 0): "red", (0, 1): "blue", (1, 1): "blue", (1, 2): "red", (2, 2): "red"},
        ),
        Game("hexagonal", hexagonal),
        Game(
            "three_dimensions",
            three_dimensions,
            given="a set of (x, y, z)",
            new_world=frozenset(product((0, 1), (0, 1), (0,))),
        ),
        Game("wrap_around", wrap_around, given="a set of (x, y), a width and a height", wraps=True),
    )
}
