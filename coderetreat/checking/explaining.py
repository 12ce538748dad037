"""From a failed suite to the smallest world that shows the fault."""

from coderetreat.checking.imitation import RIGHT
from coderetreat.checking.probes import Probe, ask, shrunk
from coderetreat.life.boards import Board
from coderetreat.life.cells import World
from coderetreat.life.pictures import draw_mismatch
from coderetreat.solutions.solution import CodeError, Shape, Solution, neighbourhood


class Recorder(Solution):
    """Passes every call on, and keeps each generation so that a failure can be replayed."""

    def __init__(self, solution: Solution) -> None:
        self.solution = solution
        self.shape, self.wraps = solution.shape, solution.wraps
        self.probes: list[Probe] = []

    def step(self, world: World, board: Board | None = None) -> World:
        got = self.solution.step(world, board)
        self.probes.append(Probe(world, board, got))
        return got

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        if type(self.solution).after is not Solution.after and generations != 1:
            return self.solution.after(world, generations, board)  # its own `advance` is on trial
        return super().after(world, generations, board)

    def lives(self, alive: bool, neighbours: int) -> bool:
        if self.shape is Shape.RULE:
            return self.solution.lives(alive, neighbours)
        return super().lives(alive, neighbours)

    def changes_its_input(self, world: World) -> bool:
        changes = self.solution.changes_its_input(world)
        self.updates_its_grid = self.solution.updates_its_grid
        return changes


def smallest_failure(solution: Solution, probes: list[Probe]) -> str | None:
    if solution.shape is Shape.RULE:
        return _first_wrong_case(solution)
    wrong = [probe for probe in probes if not probe.error and not probe.is_right]
    if not wrong:
        return None
    is_grid = solution.shape is Shape.GRID
    first = min(wrong, key=lambda probe: (is_grid and not _shows_edges(probe), len(probe.given)))
    if ask(solution, first.given, first.board).got != first.got:
        return (
            _drawn(first)
            + "\nAsked again, it gave another answer. Is something kept between calls?"
        )
    smallest = shrunk(first, solution)
    if solution.updates_its_grid and all(probe.got == probe.given for probe in wrong):
        return _drawn(smallest) + "\nThe grid came back unchanged. Is a return missing?"
    return _drawn(smallest)


def _shows_edges(probe: Probe) -> bool:
    """A picture of the plane would hide a grid's edges, and a thin board is all edge."""
    return probe.board is not None and min(probe.board.width, probe.board.height) >= 3


def _drawn(probe: Probe) -> str:
    picture = draw_mismatch(probe.given, probe.expected, probe.got, probe.board)
    return f"The smallest world found to go wrong:\n{picture}"


def _first_wrong_case(solution: Solution) -> str | None:
    for count in range(9):
        for alive in (False, True):
            try:
                got = solution.lives(alive, count)
            except CodeError:
                continue
            if got != RIGHT.lives(alive, count):
                centre = neighbourhood(not got, 0), neighbourhood(got, 0)
                return (
                    draw_mismatch(neighbourhood(alive, count), *centre)
                    + f"\nOnly the cell at 0, 0 is judged: state {alive:d}, {count} neighbours."
                )
    return None
