"""One interface over every way of writing Life."""

from abc import ABC, abstractmethod
from enum import StrEnum

from coderetreat.life.boards import Board
from coderetreat.life.cells import OFFSETS, World, moved


class Shape(StrEnum):
    LIVE = "live"
    GRID = "grid"
    RULE = "rule"


class CodeError(Exception):
    """The code under test gave no usable answer. The message says why, and where."""


class Solution(ABC):
    shape = Shape.LIVE
    wraps = False  # said of a grid's own edges
    updates_its_grid = False  # whether the last answer was given by changing the grid passed in

    @abstractmethod
    def step(self, world: World, board: Board | None = None) -> World:
        """The next generation, on the board or else on the plane."""

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        for _ in range(generations):
            world = self.step(world, board)
        return world

    def changes_its_input(self, world: World) -> bool:
        raise NotImplementedError(f"{type(self).__name__} is not handed a world")

    def lives(self, alive: bool, neighbours: int) -> bool:
        """Whether a cell with so many live neighbours is alive next time."""
        return (2, 2) in self.step(moved(neighbourhood(alive, neighbours), 2, 2))


class PlaneSolution(Solution):
    """Knows only the plane. For a board: copy the border across if it wraps, step, and clip."""

    @abstractmethod
    def next_generation(self, world: World) -> World: ...

    def step(self, world: World, board: Board | None = None) -> World:
        if board is None:
            return self.next_generation(world)
        return board.box.clip(self.next_generation(board.with_border(world)))


def neighbourhood(alive: bool, neighbours: int) -> World:
    """A cell at (0, 0), with so many live cells round it."""
    return frozenset(OFFSETS[:neighbours]) | frozenset([(0, 0)] if alive else [])
