"""Finite boards, whose top-left cell is (0, 0)."""

from dataclasses import dataclass

from coderetreat.life.cells import Box, World, moved
from coderetreat.system.errors import InputError

LONGEST_SIDE = 4096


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
