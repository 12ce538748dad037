"""The three names that need no discovery, and what each is promised."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any

from coderetreat.calling.adapters import BoardAdapter, Driver, PlaneAdapter, RuleAdapter
from coderetreat.calling.results import as_grid, is_same_kind
from coderetreat.calling.their_code import TheirCode
from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.cells import Box, World, from_rows
from coderetreat.life.solution import CodeError, Solution


class Contract(StrEnum):
    """In the order in which they are looked for."""

    LIVE = "next_generation"
    GRID = "next_gen"
    RULE = "next_state"


def by_contract(
    contract: Contract, function: Callable[..., Any], code: TheirCode, *, wraps: bool = False
) -> Solution:
    match contract:
        case Contract.LIVE:
            return _on_live_cells(function, code)
        case Contract.GRID:
            return BoardAdapter(_on_rows(function, code), Abilities(Extent.ANY_BOARD, wraps))
        case Contract.RULE:
            return RuleAdapter(function, code)


def _on_live_cells(function: Callable[..., Any], code: TheirCode) -> Solution:
    """Given a set, unless only a frozenset will do, as for code that caches worlds."""

    def given(container: Callable[[World], Any]) -> Solution:
        driver = Driver(lambda live, *_: container(live), function, lambda live: live, code, False)
        return PlaneAdapter(driver)

    return next(filter(_answers, [given(set), given(frozenset)]), given(set))


def _answers(solution: Solution) -> bool:
    try:
        solution.lives(True, 2)
    except CodeError:
        return False
    return True


def _on_rows(function: Callable[..., Any], code: TheirCode) -> Driver:
    def build(live: World, width: int | None, height: int | None) -> list[list[bool]]:
        return Box(0, 0, width or 0, height or 0).to_rows(live)

    def step(grid: list[list[bool]]) -> Any:
        width, height = len(grid[0]), len(grid)
        result = function(grid)
        result = grid if result is None else result
        rows = as_grid(result, width, height)
        return result if result is grid or is_same_kind(result, rows) else rows

    return Driver(build, step, from_rows, code)
