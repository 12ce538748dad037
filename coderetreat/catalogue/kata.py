"""Running a model answer: a kata, a variant or the first attempt."""

from collections.abc import Iterator
from importlib import import_module

from coderetreat.catalogue.folders import (
    ABSENT,
    FOLDER,
    kata_folder,
    kata_names,
    module_name,
    variant_names,
)
from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import Box, World, from_rows, moved
from coderetreat.life.solution import PlaneSolution

__all__ = ["ABSENT", "FOLDER", "Kata", "kata_folder", "kata_names", "variant_names"]

ON_THE_PLANE, ON_A_GRID = "next_generation", "next_gen"


class Kata(PlaneSolution):
    """Our own code: trusted to keep the contract, so nothing it returns is inspected."""

    def __init__(self, name: str) -> None:
        self.module = import_module(module_name(name))
        self.entry = ON_A_GRID if hasattr(self.module, ON_A_GRID) else ON_THE_PLANE
        self._call = getattr(self.module, self.entry)
        if self.entry == ON_A_GRID:
            self.abilities = Abilities(Extent.ANY_BOARD)

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        if self.entry == ON_A_GRID:
            return self._on_a_grid(world, board)
        return super().generations(world, board)

    def on_the_plane(self, world: World) -> Iterator[World]:
        while True:
            world = frozenset(self._call(world))
            yield world

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        if board is None and hasattr(self.module, "advance"):
            return frozenset(self.module.advance(world, generations))
        return super().after(world, generations, board)

    def changes_its_input(self, world: World) -> bool:
        def as_input() -> object:
            return _grid_for(world, None).to_rows(world) if self.entry == ON_A_GRID else set(world)

        given = as_input()
        self._call(given)
        return given != as_input()

    def _on_a_grid(self, world: World, board: Board | None) -> Iterator[World]:
        while True:
            grid = _grid_for(world, board)
            rows = grid.to_rows(as_seen(world, board))
            if rows:
                world = moved(from_rows(self._call(rows)), grid.left, grid.top)
            if board:
                world = board.box.clip(world)
            yield world


def _grid_for(world: World, board: Board | None) -> Box:
    """The area to give a grid kata, with a margin for births or for a wrapped board's edges."""
    if board is None:
        return Box.bounding(world).grown(1)
    return board.box.grown(1) if board.wraps else board.box
