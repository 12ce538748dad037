"""Cells, worlds and boards.

A cell is an (x, y), and a world is the set of live cells. x grows to the right and y down, and a
board's top-left cell is (0, 0).
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from coderetreat.system.errors import InputError

Cell = tuple[int, int]
World = frozenset[Cell]

OFFSETS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))

LONGEST_SIDE = 4096

SOUP_PATCH = 6


def moved(world: Iterable[Cell], right: int, down: int) -> World:
    return frozenset((x + right, y + down) for x, y in world)


def around(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + right, y + down) for right, down in OFFSETS]


def from_rows(rows: Iterable[Iterable[object]]) -> World:
    return frozenset((x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell)


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def bounding(cls, world: World) -> "Box":
        if not world:
            return cls(0, 0, 0, 0)
        xs, ys = [x for x, _ in world], [y for _, y in world]
        left, top = min(xs), min(ys)
        return cls(left, top, max(xs) - left + 1, max(ys) - top + 1)

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y in self.rows for x in self.columns)

    @property
    def columns(self) -> range:
        return range(self.left, self.left + self.width)

    @property
    def rows(self) -> range:
        return range(self.top, self.top + self.height)

    def grown(self, margin: int) -> "Box":
        return Box(
            self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def pushed_into(self, outer: "Box") -> "Box":
        left = max(outer.left, min(self.left, outer.left + outer.width - self.width))
        top = max(outer.top, min(self.top, outer.top + outer.height - self.height))
        return Box(left, top, self.width, self.height)

    def window_on(self, centre: Cell, size: tuple[int, int]) -> "Box":
        """A part of this box, of at most that size, as nearly centred on the cell as fits."""
        width, height = min(size[0], self.width), min(size[1], self.height)
        return Box(centre[0] - width // 2, centre[1] - height // 2, width, height).pushed_into(self)

    def clip(self, world: Iterable[Cell]) -> World:
        columns, rows = self.columns, self.rows
        return frozenset((x, y) for x, y in world if x in columns and y in rows)

    def to_rows(self, world: World) -> list[list[bool]]:
        return [[(x, y) in world for x in self.columns] for y in self.rows]


def neighbourhood(alive: bool, neighbours: int) -> World:
    """A world with a live or dead cell at (0, 0), and this number of live neighbours round it."""
    world = frozenset(OFFSETS[:neighbours])
    return world | {(0, 0)} if alive else world


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    wraps: bool = False

    def __str__(self) -> str:
        return f"{self.width}x{self.height} board" + (" that wraps" if self.wraps else "")

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    def with_border(self, world: World) -> World:
        """The world and, if the board wraps, a copy of each edge just outside the opposite one."""
        if not self.wraps:
            return world
        columns, rows = (0, self.width - 1), (0, self.height - 1)
        return world | self.box.grown(1).clip(
            (x + right, y + down)
            for x, y in world
            if x in columns or y in rows
            for right in (-self.width, 0, self.width)
            for down in (-self.height, 0, self.height)
        )

    def centred(self, world: World) -> World:
        box = Box.bounding(world)
        spare_columns, spare_rows = self.width - box.width, self.height - box.height
        if spare_columns < 0 or spare_rows < 0:
            raise InputError(f"the pattern is {box.width}x{box.height} and does not fit a {self}")
        return moved(world, spare_columns // 2 - box.left, spare_rows // 2 - box.top)


def as_seen(world: World, board: Board | None) -> World:
    """The live cells to count as neighbours, including those seen across edges that wrap."""
    return board.with_border(world) if board else world


def sized_board(width: int, height: int, *, wraps: bool = False) -> Board:
    """Makes a board from a size that a user gave, and refuses one that is out of range."""
    if not (1 <= width <= LONGEST_SIDE and 1 <= height <= LONGEST_SIDE):
        raise InputError(f"a board's sides must be 1 to {LONGEST_SIDE:,}, not {width}x{height}")
    return Board(width, height, wraps)


def seeded_soup(board: Board, seed: int, density: float = 0.4) -> World:
    """A large board gets soup only in its corners and its middle, which keeps a step quick."""
    chance = random.Random(seed)
    columns, rows = _patches(board.width), _patches(board.height)
    return frozenset((x, y) for y in rows for x in columns if chance.random() < density)


def _patches(side: int) -> list[int]:
    starts = (0, (side - SOUP_PATCH) // 2, side - SOUP_PATCH)
    places = {place for start in starts for place in range(start, start + SOUP_PATCH)}
    return sorted(place for place in places if 0 <= place < side)
