"""Keeping what a solution was asked, so that a failed spec can be replayed."""

from collections.abc import Iterator
from itertools import count

from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.diagnosis.probes import Probe
from coderetreat.life.solution import CodeError, Solution
from coderetreat.life.worlds import Board, World

EARLY_GENERATIONS = 4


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
