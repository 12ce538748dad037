"""Wrapping code as a Solution: by `build`, `step` and `read`, or by one of the three names.

A contract is such a name with what it takes and gives: `next_gen` takes rows of booleans.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from coderetreat.adapters import their_code
from coderetreat.adapters.attempts import arity_of, attempt
from coderetreat.adapters.their_code import TheirCode
from coderetreat.life import worlds
from coderetreat.life.errors import CodeError, NotApplicableError, NotWrittenError
from coderetreat.life.solution import Abilities, Extent, PlaneSolution, Solution
from coderetreat.life.worlds import Board, Box, World, moved

MARGIN = 3  # so that what a grid does at its edges cannot touch a pattern on the plane
LARGEST_GRID, LARGEST_PICTURE = 4_000_000, 100_000  # cells
ROOM_FOR_A_RUN = 12  # the margin for a world that remembers, and so cannot be built again

THREE_FUNCTIONS = ("build", "step", "read")


@dataclass(frozen=True)
class Harness:
    build: Callable[[World, int | None, int | None], Any]  # there is no size on the plane
    step: Callable[[Any], Any]
    read: Callable[[Any], Any]
    code: TheirCode
    may_update_in_place: bool = True

    def round_trip(self, world: World, board: Board | None) -> World:
        with self.code.running():
            return their_code.as_world(self.read(self._built(world, board)), len(world))

    def run(self, world: World, board: Board | None) -> Iterator[World]:
        """Yields each generation. Their result is stepped again if it has the type we built."""
        self._require_a_fair_start(world, board)
        theirs = None
        while True:
            with self.code.running():
                given = self._built(world, board) if theirs is None else theirs
                result = self.step(given)
                may_repeat = self.code.may_repeat_cells
                world = their_code.as_world(self.read(result), len(world), may_repeat=may_repeat)
                theirs = result if their_code.is_same_kind(result, given) else None
            yield world

    def changes_its_input(self, world: World, board: Board | None) -> bool:
        with self.code.running():
            given = self._built(world, board)
            result = self.step(given)
            their_code.as_world(self.read(result), len(world))  # a generator runs only now
        if result is given and self.may_update_in_place:
            raise NotApplicableError("this step answers by updating the world it is given")
        try:
            with self.code.running():
                return their_code.as_world(self.read(given), len(world)) != world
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
        with suppress(CodeError):
            if self.round_trip(world, board) == world:
                return
        raise NotApplicableError("this design cannot be set up with so small a world")


@dataclass
class PlaneAdapter(PlaneSolution):
    harness: Harness

    def on_the_plane(self, world: World) -> Iterator[World]:
        return self.harness.run(world, None)

    def changes_its_input(self, world: World) -> bool:
        return self.harness.changes_its_input(world, None)


@dataclass
class PictureAdapter(PlaneSolution):
    """An infinite world that can only be made from a size or a picture."""

    harness: Harness

    def on_the_plane(self, world: World) -> Iterator[World]:
        while True:
            box = Box.bounding(world)
            side = max(3, box.width, box.height)
            if side * side > LARGEST_PICTURE:
                raise NotApplicableError("this world would need too large a picture")
            answer = next(self.harness.run(moved(world, -box.left, -box.top), Board(side, side)))
            world = moved(answer, box.left, box.top)
            yield world


@dataclass
class BoardAdapter(Solution):
    harness: Harness
    abilities: Abilities
    remembers: bool = False  # under a twist a cell may have a past, so the board is not rebuilt

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        if board is None:
            return self._clear_of_the_edges(world)
        if reason := self.abilities.why_not_on(board):
            raise NotApplicableError(reason)
        return self.harness.run(world, board)

    def lives(self, alive: bool, neighbours: int) -> bool:
        if not self.abilities.size:
            return super().lives(alive, neighbours)
        board = self.abilities.board_like(3, 3)
        x, y = board.width // 2, board.height // 2
        return (x, y) in self.step(moved(worlds.neighbourhood(alive, neighbours), x, y), board)

    def changes_its_input(self, world: World) -> bool:
        board, box = self._board_round(world)
        return self.harness.changes_its_input(moved(world, -box.left, -box.top), board)

    def _clear_of_the_edges(self, world: World) -> Iterator[World]:
        """Imitates the plane, with a new board whenever life comes near an edge."""
        while True:
            board, box = self._board_round(world)
            for answer in self.harness.run(moved(world, -box.left, -box.top), board):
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
                return their_code.as_state(self.next_state(int(alive), neighbours))
            except NotImplementedError:
                raise NotWrittenError("this case is not written yet") from None

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        while True:
            seen = worlds.as_seen(world, board)
            cells = board.box if board else world.union(*map(worlds.around, world))
            counts = {cell: len(seen.intersection(worlds.around(cell))) for cell in cells}
            world = frozenset(cell for cell in counts if self.lives(cell in world, counts[cell]))
            yield world


def world_adapter(harness: Harness, abilities: Abilities, *, remembers: bool = False) -> Solution:
    if abilities.has_edges:
        return BoardAdapter(harness, abilities, remembers)
    lone_cell = frozenset({(1, 1)})
    needs_a_size = attempt(harness.round_trip, lone_cell, None) != lone_cell
    return PictureAdapter(harness) if needs_a_size else PlaneAdapter(harness)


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
                if has_colours:
                    world = their_code.as_colours(result)
                else:
                    world = their_code.as_space(result, len(world))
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


def harness_in(adapter: Mapping[str, Any], code: TheirCode) -> Harness | None:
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

    return Harness(built, stepped, read, code)


def _on_live_cells(function: Callable[..., Any], code: TheirCode) -> Solution:
    """Passes their function a set, or a frozenset if only that works, as when it caches worlds."""

    def given(container: Callable[[World], Any]) -> Solution:
        harness = Harness(
            lambda live, *_: container(live), function, lambda live: live, code, False
        )
        return PlaneAdapter(harness)

    for container in (set, frozenset):
        solution = given(container)
        with suppress(CodeError):
            solution.lives(True, 2)
            return solution
    return given(set)


def on_a_board(function: Callable[..., Any], code: TheirCode) -> Harness:
    """A `next_generation` that is told the board's width and height, if it takes them."""
    takes_a_size = 3 in arity_of(function)

    def step(world: tuple[Any, int, int]) -> tuple[Any, int, int]:
        live, width, height = world
        after = function(live, width, height) if takes_a_size else function(live)
        return after, width, height

    return Harness(lambda live, *size: (set(live), *size), step, lambda world: world[0], code)


def on_rows(function: Callable[..., Any], code: TheirCode) -> Harness:
    def build(live: World, width: int | None, height: int | None) -> list[list[bool]]:
        return Box(0, 0, width or 0, height or 0).to_rows(live)

    def step(grid: list[list[bool]]) -> Any:
        width, height = len(grid[0]), len(grid)
        result = function(grid)
        result = grid if result is None else result
        rows = their_code.as_grid(result, width, height)
        return result if result is grid or their_code.is_same_kind(result, rows) else rows

    return Harness(build, step, worlds.from_rows, code)
