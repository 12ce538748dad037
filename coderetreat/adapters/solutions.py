"""Wraps a pair's code as a Solution. A step needs `build`, `step` and `read`; a rule, one call."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from coderetreat.adapters.attempts import attempt
from coderetreat.adapters.results import as_state, as_world, is_same_kind
from coderetreat.adapters.their_code import TheirCode
from coderetreat.life.solution import (
    Abilities,
    CodeError,
    Extent,
    NotApplicableError,
    NotWrittenError,
    PlaneSolution,
    Solution,
)
from coderetreat.life.worlds import Board, Box, World, around, as_seen, moved, neighbourhood

MARGIN = 3  # so that what a grid does at its edges cannot touch a pattern on the plane
LARGEST_GRID, LARGEST_PICTURE = 4_000_000, 100_000  # cells
ROOM_FOR_A_RUN = 12  # the margin for a world that remembers, and so cannot be built again


@dataclass(frozen=True)
class Driver:
    build: Callable[[World, int | None, int | None], Any]  # there is no size on the plane
    step: Callable[[Any], Any]
    read: Callable[[Any], Any]
    code: TheirCode
    may_update_in_place: bool = True

    def round_trip(self, world: World, board: Board | None) -> World:
        with self.code.running():
            return as_world(self.read(self._built(world, board)), len(world))

    def run(self, world: World, board: Board | None) -> Iterator[World]:
        """Yields each generation. Their result is stepped again if it has the type we built."""
        self._require_a_fair_start(world, board)
        theirs = None
        while True:
            with self.code.running():
                given = self._built(world, board) if theirs is None else theirs
                result = self.step(given)
                world = as_world(self.read(result), len(world))
                theirs = result if is_same_kind(result, given) else None
            yield world

    def changes_its_input(self, world: World, board: Board | None) -> bool:
        with self.code.running():
            given = self._built(world, board)
            result = self.step(given)
            as_world(self.read(result), len(world))  # a generator runs only now
        if result is given and self.may_update_in_place:
            raise NotApplicableError("this step answers by updating the world it is given")
        try:
            with self.code.running():
                return as_world(self.read(given), len(world)) != world
        except CodeError:
            return True

    def _built(self, world: World, board: Board | None) -> Any:
        size = (board.width, board.height) if board else (None, None)
        return self.build(world, *size)

    def _require_a_fair_start(self, world: World, board: Board | None) -> None:
        """Skips an empty world or a thin board, if their code cannot be set up with it.

        That is no bug: a constructor may take "no cells" to mean "start with a glider".
        """
        is_thin = board is not None and min(board.width, board.height) < 3
        if world and not is_thin:
            return
        try:
            is_fair = self.round_trip(world, board) == world
        except CodeError:
            is_fair = False
        if not is_fair:
            raise NotApplicableError("this design cannot be set up with so small a world")


@dataclass
class PlaneAdapter(PlaneSolution):
    driver: Driver

    def on_the_plane(self, world: World) -> Iterator[World]:
        return self.driver.run(world, None)

    def changes_its_input(self, world: World) -> bool:
        return self.driver.changes_its_input(world, None)


@dataclass
class PictureAdapter(PlaneSolution):
    """An infinite world that can only be made from a size or a picture."""

    driver: Driver

    def on_the_plane(self, world: World) -> Iterator[World]:
        while True:
            box = Box.bounding(world)
            side = max(3, box.width, box.height)
            if side * side > LARGEST_PICTURE:
                raise NotApplicableError("this world would need too large a picture")
            answer = next(self.driver.run(moved(world, -box.left, -box.top), Board(side, side)))
            world = moved(answer, box.left, box.top)
            yield world


@dataclass
class BoardAdapter(Solution):
    driver: Driver
    abilities: Abilities
    remembers: bool = False  # under a twist a cell may have a past, so the board is not rebuilt

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        if board is None:
            return self._clear_of_the_edges(world)
        if reason := self.abilities.why_not_on(board):
            raise NotApplicableError(reason)
        return self.driver.run(world, board)

    def lives(self, alive: bool, neighbours: int) -> bool:
        if not self.abilities.size:
            return super().lives(alive, neighbours)
        board = self.abilities.board_like(3, 3)
        x, y = board.width // 2, board.height // 2
        return (x, y) in self.step(moved(neighbourhood(alive, neighbours), x, y), board)

    def changes_its_input(self, world: World) -> bool:
        board, box = self._board_round(world)
        return self.driver.changes_its_input(moved(world, -box.left, -box.top), board)

    def _clear_of_the_edges(self, world: World) -> Iterator[World]:
        """Imitates the plane, with a new board whenever life comes near an edge."""
        while True:
            board, box = self._board_round(world)
            for answer in self.driver.run(moved(world, -box.left, -box.top), board):
                world = moved(answer, box.left, box.top)
                yield world
                is_near_an_edge = box.grown(1 - MARGIN).clip(world) != world
                if is_near_an_edge and not self.remembers:
                    break
                if box.grown(-1).clip(world) != world:
                    raise NotApplicableError("the pattern outgrew this board")

    def _board_round(self, world: World) -> tuple[Board, Box]:
        """A board with the world in its middle, and where that board lies on the plane."""
        box = Box.bounding(world)
        margin = ROOM_FOR_A_RUN if self.remembers else MARGIN
        board = self.abilities.board_like(box.width + 2 * margin, box.height + 2 * margin)
        spare_columns, spare_rows = board.width - box.width, board.height - box.height
        if min(spare_columns, spare_rows) < 2:
            raise NotApplicableError(self.abilities.too_small)
        if board.width * board.height > LARGEST_GRID:
            raise CodeError(f"The pattern needs a {board}. Give it a --size.")
        left, top = box.left - spare_columns // 2, box.top - spare_rows // 2
        return board, Box(left, top, board.width, board.height)


@dataclass
class RuleAdapter(Solution):
    """The tool counts the neighbours, and the pair's rule decides."""

    next_state: Callable[[int, int], Any]
    code: TheirCode
    abilities = Abilities(Extent.ONE_CELL)

    def lives(self, alive: bool, neighbours: int) -> bool:
        with self.code.running():
            try:
                return as_state(self.next_state(int(alive), neighbours))
            except NotImplementedError:
                raise NotWrittenError("this case is not written yet") from None

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        while True:
            seen = as_seen(world, board)
            cells = board.box if board else world.union(*map(around, world))
            counts = {cell: len(seen.intersection(around(cell))) for cell in cells}
            world = frozenset(cell for cell in counts if self.lives(cell in world, counts[cell]))
            yield world


def world_adapter(driver: Driver, abilities: Abilities, *, remembers: bool = False) -> Solution:
    if abilities.has_edges:
        return BoardAdapter(driver, abilities, remembers)
    lone_cell = frozenset({(1, 1)})
    needs_a_size = attempt(driver.round_trip, lone_cell, None) != lone_cell
    return PictureAdapter(driver) if needs_a_size else PlaneAdapter(driver)
