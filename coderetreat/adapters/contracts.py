"""The three function names that need no search, and how each is called.

A contract is such a name with what it takes and gives: `next_gen` takes rows of booleans.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from coderetreat.adapters.results import as_colours, as_grid, as_space, is_same_kind
from coderetreat.adapters.signatures import arity_of
from coderetreat.adapters.solutions import BoardAdapter, Driver, PlaneAdapter, RuleAdapter
from coderetreat.adapters.their_code import TheirCode
from coderetreat.life.solution import Abilities, CodeError, Extent, Solution
from coderetreat.life.worlds import Board, Box, World, from_rows

THREE_FUNCTIONS = ("build", "step", "read")


class Contract(StrEnum):
    """In the order in which they are looked for."""

    LIVE = "next_generation"
    GRID = "next_gen"
    RULE = "next_state"


GIVEN = {
    Contract.LIVE: "a set of (x, y)",
    Contract.GRID: "rows of booleans",
    Contract.RULE: "0 and 1, with a count",
}


@dataclass
class TwistAdapter(Solution):
    """A `next_generation` on coloured cells, or in three dimensions."""

    function: Callable[..., Any]
    code: TheirCode

    def generations(self, world: Any, board: Board | None = None) -> Iterator[Any]:
        has_colours = isinstance(world, Mapping)
        while True:
            with self.code.running():
                result = self.function(dict(world) if has_colours else frozenset(world))
                world = as_colours(result) if has_colours else as_space(result, len(world))
            yield world


def by_contract(
    contract: Contract, function: Callable[..., Any], code: TheirCode, *, wraps: bool = False
) -> Solution:
    match contract:
        case Contract.LIVE:
            return _on_live_cells(function, code)
        case Contract.GRID:
            return BoardAdapter(on_rows(function, code), Abilities(Extent.ANY_BOARD, wraps))
        case Contract.RULE:
            return RuleAdapter(function, code)


def driver_in(adapter: Mapping[str, Any], code: TheirCode) -> Driver | None:
    """None unless the adapter has all of `build`, `step` and `read`."""
    if not all(callable(adapter.get(name)) for name in THREE_FUNCTIONS):
        return None
    build, step, read = (adapter[name] for name in THREE_FUNCTIONS)
    takes_a_size = 3 in arity_of(build)

    def built(live: World, width: int | None, height: int | None) -> Any:
        return build(set(live), width, height) if takes_a_size else build(set(live))

    def stepped(world: Any) -> Any:
        result = step(world)
        return world if result is None else result

    return Driver(built, stepped, read, code)


def _on_live_cells(function: Callable[..., Any], code: TheirCode) -> Solution:
    """Passes their function a set, or a frozenset if only that works, as when it caches worlds."""

    def given(container: Callable[[World], Any]) -> Solution:
        driver = Driver(lambda live, *_: container(live), function, lambda live: live, code, False)
        return PlaneAdapter(driver)

    for container in (set, frozenset):
        solution = given(container)
        if _answers(solution):
            return solution
    return given(set)


def on_a_board(function: Callable[..., Any], code: TheirCode) -> Driver:
    """A `next_generation` that is told the board's width and height, if it takes them."""
    takes_a_size = 3 in arity_of(function)

    def step(world: tuple[Any, int, int]) -> tuple[Any, int, int]:
        live, width, height = world
        after = function(live, width, height) if takes_a_size else function(live)
        return after, width, height

    return Driver(lambda live, *size: (set(live), *size), step, lambda world: world[0], code)


def _answers(solution: Solution) -> bool:
    try:
        solution.lives(True, 2)
    except CodeError:
        return False
    return True


def on_rows(function: Callable[..., Any], code: TheirCode) -> Driver:
    def build(live: World, width: int | None, height: int | None) -> list[list[bool]]:
        return Box(0, 0, width or 0, height or 0).to_rows(live)

    def step(grid: list[list[bool]]) -> Any:
        width, height = len(grid[0]), len(grid)
        result = function(grid)
        result = grid if result is None else result
        rows = as_grid(result, width, height)
        return result if result is grid or is_same_kind(result, rows) else rows

    return Driver(build, step, from_rows, code)
