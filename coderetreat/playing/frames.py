"""One generation as it is shown, in the four colours."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from coderetreat.life.boards import Board
from coderetreat.life.cells import Box, Cell, World, around
from coderetreat.life.repeats import Repeat


class Fate(IntEnum):
    DEAD = 0
    BORN = 1
    SURVIVED_WITH_TWO = 2
    SURVIVED_WITH_THREE = 3


LEGEND = ("dead", "just born", "survived with 2", "survived with 3")


@dataclass(frozen=True)
class Frame:
    generation: int
    world: World
    board: Board | None
    previous: World = frozenset()  # so at generation 0, everything is just born
    repeat: Repeat | None = None

    def fate(self, cell: Cell) -> Fate:
        if cell not in self.world:
            return Fate.DEAD
        if cell not in self.previous:
            return Fate.BORN
        neighbours = len(self._counted.intersection(around(cell)))
        return Fate.SURVIVED_WITH_THREE if neighbours > 2 else Fate.SURVIVED_WITH_TWO

    def fates(self, window: Box) -> list[list[Fate]]:
        rows = [[Fate.DEAD] * window.width for _ in window.rows]
        for x, y in window.clip(self.world):
            rows[y - window.top][x - window.left] = self.fate((x, y))
        return rows

    @cached_property
    def _counted(self) -> World:
        return self.board.with_border(self.previous) if self.board else self.previous
