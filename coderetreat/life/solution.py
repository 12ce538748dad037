"""One interface over every way of writing Life."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from coderetreat.life.abilities import Abilities
from coderetreat.life.boards import Board
from coderetreat.life.cells import World, moved, neighbourhood


class CodeError(Exception):
    """The code under test gave no usable answer. The message says why, and where."""


class NotApplicableError(CodeError):
    """The question is not one for this design, so no answer would be right or wrong."""


class NotWrittenError(NotApplicableError):
    """The rule has no answer for this case yet, which is not the same as a wrong one."""


class MissingModuleError(CodeError):
    """Their code imports something that this Python does not have."""


class CrashError(CodeError):
    """Their code raised."""

    def __init__(self, message: str, kind: type[BaseException], overrun: int | None) -> None:
        super().__init__(message)
        self.kind = kind
        self.overrun = overrun  # the length of a sequence that was indexed just past its end


class OutOfMemoryError(CodeError):
    """This means a wasteful design, not a wrong one."""


class Solution(ABC):
    abilities = Abilities()

    @abstractmethod
    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        """Generation 1, 2 and so on, on the board or else on the plane."""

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
        """Whether a cell with so many live neighbours is alive next time."""
        return (2, 2) in self.step(moved(neighbourhood(alive, neighbours), 2, 2))


class PlaneSolution(Solution):
    """Knows only the plane. For a board: copy the border across if it wraps, step, and clip."""

    @abstractmethod
    def on_the_plane(self, world: World) -> Iterator[World]: ...

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        return self._on_a_board(world, board) if board else self.on_the_plane(world)

    def _on_a_board(self, world: World, board: Board) -> Iterator[World]:
        run = self.on_the_plane(board.with_border(world))
        while True:
            unclipped = next(run)
            yield (world := board.box.clip(unclipped))
            if board.with_border(world) != unclipped:
                run = self.on_the_plane(board.with_border(world))
