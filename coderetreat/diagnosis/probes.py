"""A probe is one experiment on a solution: the world that it was given, and its answer."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import count

from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.life.errors import CannotGoOnError, CodeError, NotApplicableError, OutOfMemoryError
from coderetreat.life.pictures import picture
from coderetreat.life.rules import CASES, next_world
from coderetreat.life.solution import Abilities, Solution
from coderetreat.life.worlds import Board, World, moved, neighbourhood, seeded_soup

BLINKER, BLOCK = picture("... OOO ..."), picture("OO OO")
SOUPS = 160
CELLS_TO_PROBE = 40_000  # so that a large fixed board gets fewer soups

_next_world = lru_cache(1024)(next_world)  # each way of calling their code gets the same worlds

EARLY_GENERATIONS = 4


@dataclass(frozen=True)
class Probe:
    given: World
    board: Board | None
    got: World  # empty after an error
    error: CodeError | None = field(default=None, compare=False)
    generations: int = 1

    @cached_property
    def expected(self) -> World:
        world = self.given
        for _ in range(self.generations):
            world = _next_world(world, self.board)
        return world

    @property
    def is_right(self) -> bool:
        return self.answered(self.expected)

    def answered(self, world: World) -> bool:
        return self.error is None and self.got == world


def ask(solution: Solution, given: World, board: Board | None, generations: int = 1) -> Probe:
    try:
        return Probe(given, board, solution.after(given, generations, board), None, generations)
    except CodeError as error:
        return Probe(given, board, frozenset(), error, generations)


def is_evidence(probe: Probe) -> bool:
    """A question that does not apply, or a lack of memory, says nothing about a bug."""
    return not isinstance(probe.error, NotApplicableError | OutOfMemoryError | CannotGoOnError)


def probe_widely(solution: Solution) -> list[Probe]:
    """Asks for one generation of each of many small worlds, beginning with a blinker.

    Code that is only the rule for one cell cannot be given a world, so it gets no probes.
    """
    abilities = solution.abilities
    if not abilities.has_world:
        return []
    worlds = _on_boards(abilities) if abilities.has_edges else _on_the_plane()
    return list(filter(is_evidence, (ask(solution, given, board) for given, board in worlds)))


def _small_worlds() -> list[World]:
    return [BLINKER, BLOCK, *(moved(neighbourhood(*case), 1, 1) for case in CASES)]


def _soups(abilities: Abilities) -> Iterator[tuple[World, Board]]:
    chance, cells = random.Random(0), 0
    for seed in range(SOUPS):
        width = chance.randint(3, 8)
        board = abilities.board_like(width, width if seed % 2 else chance.randint(3, 8))
        yield seeded_soup(board, seed, chance.choice((0.2, 0.35, 0.5, 0.7))), board
        cells += board.width * board.height
        if cells > CELLS_TO_PROBE and seed >= 3:
            return


def _on_boards(abilities: Abilities) -> Iterator[tuple[World, Board]]:
    board = abilities.board_like(5, 5)
    margin = 1 if min(board.width, board.height) >= 5 else 0
    yield from ((moved(world, margin, margin), board) for world in _small_worlds())
    yield from _soups(abilities)


def _on_the_plane() -> Iterator[tuple[World, None]]:
    yield from ((moved(world, 2, 2), None) for world in _small_worlds())
    corners = ((2, 2), (0, 0), (2, 2), (-3, -3), (5, 2), (-12, 3), (3, -12))
    for number, (soup, _) in enumerate(_soups(Abilities())):
        yield moved(soup, *corners[number % len(corners)]), None


class RecordedSolution(Solution):
    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.abilities = solution.abilities
        self.probes: list[Probe] = []

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        run, previous = self.solution.generations(world, board), world
        for generation in count(1):
            # The first few generations are recorded from the starting world, because some bugs show
            # only when code is given its own output. Later ones are recorded as single steps.
            start, steps = (world, generation) if generation <= EARLY_GENERATIONS else (previous, 1)
            try:
                previous = next(run)
            except CodeError as error:
                self.probes.append(Probe(start, board, frozenset(), error, steps))
                raise
            self.probes.append(Probe(start, board, previous, None, steps))
            yield previous

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        if isinstance(self.solution, Kata) and self.solution.can_advance and generations > 1:
            return self.solution.after(world, generations, board)  # so that its `advance` is tested
        return super().after(world, generations, board)

    def lives(self, alive: bool, neighbours: int) -> bool:
        return self.solution.lives(alive, neighbours)

    def changes_its_input(self, world: World) -> bool:
        return self.solution.changes_its_input(world)
