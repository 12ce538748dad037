"""A pair's function, in any of the three shapes, as a Solution."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import Box, World, around, from_rows, moved
from coderetreat.solutions.results import as_grid, as_state, as_world
from coderetreat.solutions.solution import CodeError, PlaneSolution, Shape, Solution
from coderetreat.solutions.their_code import TheirFunction

MARGIN = 3  # so that what a grid does at its edges cannot touch a pattern on the plane
LARGEST_GRID = 4_000_000


@dataclass
class LiveAdapter(PlaneSolution):
    function: TheirFunction
    container: Callable[[World], Any] = set

    def next_generation(self, world: World) -> World:
        return self._call(world)[1]

    def changes_its_input(self, world: World) -> bool:
        return bool(self._call(world)[0] != world)

    def _call(self, world: World) -> tuple[Any, World]:
        try:
            return self._call_with(self.container(world))
        except CodeError as error:
            # Code that caches worlds, or keeps them in sets, needs one that can be hashed.
            if self.container is set and "unhashable" in str(error):
                with suppress(CodeError):
                    answer = self._call_with(world)
                    self.container = frozenset
                    return answer
            raise

    def _call_with(self, given: Any) -> tuple[Any, World]:
        population = len(given)
        with self.function.running():
            return given, as_world(self.function.call(given), population)


@dataclass
class GridAdapter(Solution):
    function: TheirFunction
    wraps: bool = False
    shape = Shape.GRID

    def step(self, world: World, board: Board | None = None) -> World:
        box = board.box if board else _with_margin(world)
        return moved(self._call(box.to_rows(world)), box.left, box.top)

    def changes_its_input(self, world: World) -> bool:
        box = _with_margin(world)
        grid = box.to_rows(world)
        self._call(grid)
        return grid != box.to_rows(world)

    def _call(self, grid: list[list[bool]]) -> World:
        width, height = len(grid[0]), len(grid)
        with self.function.running():
            result = self.function.call(grid)
            self.updates_its_grid = result is None or result is grid
            return from_rows(as_grid(grid if result is None else result, width, height))


@dataclass
class RuleAdapter(Solution):
    """The tool counts the neighbours, and the pair's rule decides."""

    function: TheirFunction
    shape = Shape.RULE

    def lives(self, alive: bool, neighbours: int) -> bool:
        with self.function.running():
            return as_state(self.function.call(int(alive), neighbours))

    def step(self, world: World, board: Board | None = None) -> World:
        seen = as_seen(world, board)
        cells = board.box if board else world.union(*map(around, world))
        return frozenset(
            cell
            for cell in cells
            if self.lives(cell in world, len(seen.intersection(around(cell))))
        )


def _with_margin(world: World) -> Box:
    box = Box.bounding(world).grown(MARGIN)
    if box.width * box.height > LARGEST_GRID:
        raise CodeError(f"The pattern needs a {box.width}x{box.height} grid. Give it a --size.")
    return box
