"""One generation as it is shown. Each cell has one of four fates, which decides its colour."""

from dataclasses import dataclass
from enum import IntEnum

from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import Box, Cell, World, around
from coderetreat.life.repeats import Repeat


class Fate(IntEnum):
    DEAD = 0
    BORN = 1
    SURVIVED_WITH_TWO = 2
    SURVIVED_WITH_THREE = 3
    SURVIVED_OTHERWISE = 4  # only in a game that is not Life


LEGEND = ("dead", "just born", "survived with 2", "survived with 3")
NOT_LIFE = "survived with another count"
SURVIVORS = {2: Fate.SURVIVED_WITH_TWO, 3: Fate.SURVIVED_WITH_THREE}


@dataclass(frozen=True)
class Frame:
    generation: int
    world: World
    board: Board | None
    previous: World = frozenset()  # so at generation 0, everything is just born
    repeat: Repeat | None = None

    @property
    def extent(self) -> Box:
        return self.board.box if self.board else Box.bounding(self.world)

    def fates(self, window: Box) -> list[list[Fate]]:
        rows = [[Fate.DEAD] * window.width for _ in window.rows]
        counted = as_seen(self.previous, self.board)
        for x, y in window.clip(self.world):
            rows[y - window.top][x - window.left] = self._fate_of_live((x, y), counted)
        return rows

    def _fate_of_live(self, cell: Cell, counted: World) -> Fate:
        if cell not in self.previous:
            return Fate.BORN
        neighbours = len(counted.intersection(around(cell)))
        return SURVIVORS.get(neighbours, Fate.SURVIVED_OTHERWISE)
