"""A cell is an (x, y), and a world is the set of live cells. x grows to the right and y down."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Cell = tuple[int, int]
World = frozenset[Cell]

OFFSETS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))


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

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height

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

    def clip(self, world: Iterable[Cell]) -> World:
        columns, rows = self.columns, self.rows
        return frozenset((x, y) for x, y in world if x in columns and y in rows)

    def to_rows(self, world: World) -> list[list[bool]]:
        return [[(x, y) in world for x in self.columns] for y in self.rows]


def neighbourhood(alive: bool, neighbours: int) -> World:
    """A world with a live or dead cell at (0, 0), and this number of live neighbours round it."""
    world = frozenset(OFFSETS[:neighbours])
    return world | {(0, 0)} if alive else world
