"""Single generations put to a solution, and what came back."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from coderetreat.checking.imitation import RIGHT
from coderetreat.life.boards import Board
from coderetreat.life.cells import World, moved
from coderetreat.life.pictures import picture
from coderetreat.solutions.solution import CodeError, Shape, Solution, neighbourhood

BLINKER, BLOCK = picture("... OOO ..."), picture("OO OO")
SOUPS = 160


@dataclass(frozen=True)
class Probe:
    given: World
    board: Board | None
    got: World  # empty after an error
    error: CodeError | None = field(default=None, compare=False)

    @cached_property
    def expected(self) -> World:
        return RIGHT.after(self.given, self.board)

    @property
    def is_right(self) -> bool:
        return self.error is None and self.got == self.expected


def ask(solution: Solution, given: World, board: Board | None) -> Probe:
    try:
        return Probe(given, board, solution.step(given, board))
    except CodeError as error:
        return Probe(given, board, frozenset(), error)


def probe_widely(solution: Solution) -> list[Probe]:
    worlds = _on_boards(solution.wraps) if solution.shape is Shape.GRID else _on_the_plane()
    return [ask(solution, given, board) for given, board in worlds]


def shrunk(probe: Probe, solution: Solution) -> Probe:
    """Take away cells, and spare rows and columns, for as long as the answer stays wrong."""
    for given, board in _one_step_smaller(probe):
        smaller = ask(solution, given, board)
        if not smaller.is_right and not smaller.error:
            return shrunk(smaller, solution)
    return probe


def _one_step_smaller(probe: Probe) -> Iterator[tuple[World, Board | None]]:
    given, board = probe.given, probe.board
    if len(given) > 200:  # a fault that needs so many cells will not shrink to a picture
        return
    yield from ((given - {cell}, board) for cell in sorted(given))
    for right, down in ((1, 0), (0, 1)) if board else ():
        assert board
        smaller = Board(board.width - right, board.height - down, board.wraps)
        for world in (given, moved(given, -right, -down)):
            if min(smaller.width, smaller.height) >= 3 and smaller.box.clip(world) == world:
                yield world, smaller


def _small_worlds() -> list[World]:
    cases = (neighbourhood(alive, count) for alive in (False, True) for count in range(9))
    return [BLINKER, BLOCK, *(moved(case, 1, 1) for case in cases)]


def _soups() -> Iterator[tuple[World, int, int]]:
    chance = random.Random(0)
    for number in range(SOUPS):
        width = chance.randint(3, 8)
        height = width if number % 2 else chance.randint(3, 8)
        density = chance.choice((0.2, 0.35, 0.5, 0.7))
        cells = product(range(width), range(height))
        yield frozenset(cell for cell in cells if chance.random() < density), width, height


def _on_boards(wraps: bool) -> Iterator[tuple[World, Board]]:
    yield from ((moved(world, 1, 1), Board(5, 5, wraps)) for world in _small_worlds())
    yield from ((soup, Board(width, height, wraps)) for soup, width, height in _soups())


def _on_the_plane() -> Iterator[tuple[World, None]]:
    yield from ((moved(world, 2, 2), None) for world in _small_worlds())
    corners = ((2, 2), (0, 0), (2, 2), (-3, -3), (5, 2), (-12, 3), (3, -12))
    for number, (soup, _, _) in enumerate(_soups()):
        yield moved(soup, *corners[number % len(corners)]), None
