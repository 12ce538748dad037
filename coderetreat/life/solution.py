"""One interface over every way of writing Life, and what each can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from coderetreat.life.errors import NotApplicableError
from coderetreat.life.worlds import Board, World, moved, neighbourhood


class Extent(StrEnum):
    """How much of the game the code covers: one cell, some kind of board, or the plane."""

    ONE_CELL = "one cell"
    PLANE = "the infinite plane"
    ANY_BOARD = "a board of any size"
    SQUARE_BOARD = "a square board of any size"
    ONE_BOARD = "one board"


@dataclass(frozen=True)
class Abilities:
    extent: Extent = Extent.PLANE
    wraps: bool = False  # whether the edges of the code's board wrap
    size: tuple[int, int] | None = None  # width and height, if the extent is ONE_BOARD

    def __str__(self) -> str:
        if not self.has_edges:
            return self.extent if self.has_world else "only the rule for one cell"
        where = "a board of {}x{} only".format(*self.size) if self.size else self.extent
        return f"{where}, with {'edges that wrap' if self.wraps else 'dead edges'}"

    @property
    def has_world(self) -> bool:
        return self.extent is not Extent.ONE_CELL

    @property
    def has_edges(self) -> bool:
        return self.extent not in (Extent.ONE_CELL, Extent.PLANE)

    def board_like(self, width: int, height: int) -> Board:
        """The board closest to this size that the code can play on."""
        if self.extent is Extent.SQUARE_BOARD:
            width = height = max(width, height)
        return Board(*(self.size or (width, height)), self.wraps)

    def why_not_on(self, board: Board) -> str | None:
        if not self.has_edges or board == self.board_like(board.width, board.height):
            return None
        if board.wraps != self.wraps:
            return "this grid wraps" if self.wraps else "this grid has dead edges (see --edges)"
        return self.too_small if self.size else "this board is always square"

    @property
    def too_small(self) -> str:
        return "this board is always {}x{}".format(*self.size or (0, 0))


class Solution(ABC):
    abilities = Abilities()

    @abstractmethod
    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        """Yields generation 1, 2 and so on, on the board or, if there is none, on the plane."""

    def step(self, world: World, board: Board | None = None) -> World:
        return next(self.generations(world, board))

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        run = self.generations(world, board)
        for _ in range(generations):
            world = next(run)
        return world

    def changes_its_input(self, world: World) -> bool:
        raise NotApplicableError("this code is not handed a world")

    def lives(self, alive: bool, neighbours: int) -> bool:
        """Whether a cell with this number of live neighbours is alive in the next generation."""
        return (2, 2) in self.step(moved(neighbourhood(alive, neighbours), 2, 2))


class PlaneSolution(Solution):
    """Code that is written for the infinite plane, made to play on boards as well.

    If the board wraps, each edge is first copied to just outside the opposite one. After the step,
    any cell that is off the board is removed.
    """

    @abstractmethod
    def on_the_plane(self, world: World) -> Iterator[World]: ...

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        return self._on_a_board(world, board) if board else self.on_the_plane(world)

    def _on_a_board(self, world: World, board: Board) -> Iterator[World]:
        run = self.on_the_plane(board.with_border(world))
        while True:
            unclipped = next(run)
            world = board.box.clip(unclipped)
            yield world
            if board.with_border(world) != unclipped:
                run = self.on_the_plane(board.with_border(world))
