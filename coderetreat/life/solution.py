"""One interface over every way of writing Life."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from coderetreat.life.abilities import Abilities
from coderetreat.life.boards import Board
from coderetreat.life.cells import World, moved, neighbourhood


class CodeError(Exception):
    """The code under test gave no usable answer. The message says why, and where."""


class NotApplicableError(CodeError):
    """The question does not apply to this design, as when a fixed board is given another size."""


class NotWrittenError(NotApplicableError):
    """The rule has no answer for this case yet, which is not the same as a wrong one."""


class CannotGoOnError(CodeError):
    """No other question would fare better, and this says nothing of whether the code is right."""


class MissingModuleError(CannotGoOnError):
    """The code under test imports something that this Python does not have."""


class CrashError(CodeError):
    """The code under test raised an exception."""

    def __init__(self, message: str, kind: type[BaseException], overrun: int | None) -> None:
        super().__init__(message)
        self.kind = kind
        self.overrun = overrun  # the length of a sequence that was indexed just past its end


class OutOfMemoryError(CodeError):
    """The code ran out of memory. That shows a wasteful design, but not a wrong answer."""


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
