"""From a failure to the smallest input that shows it."""

from collections.abc import Iterator

from coderetreat.diagnosis.probes import Probe, ask, is_evidence
from coderetreat.diagnosis.progress import Answer, progress_of
from coderetreat.life.errors import CrashError
from coderetreat.life.pictures import WINDOW, draw, draw_mismatch, ground
from coderetreat.life.rules import CASES
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import Board, Box, World, as_seen, moved
from coderetreat.system.text import counted, listed

MOST_CELLS_TO_SHRINK = 200  # a larger world is unlikely to shrink to a picture that fits a screen
MOST_CELLS_TO_SCAN = 100_000  # for code that visits every cell of a board or a bounding box


def smallest_failure(solution: Solution, probes: list[Probe]) -> str | None:
    if not solution.abilities.has_world:
        return _first_case_that_crashes(solution)
    failures = [probe for probe in probes if is_evidence(probe) and not probe.is_right]
    if not solution.abilities.has_edges:  # any board was ours, so show what the code was given
        again = (_on_the_plane(solution, probe) if probe.board else probe for probe in failures)
        failures = [probe for probe in again if is_evidence(probe) and not probe.is_right]
    crashes = [probe for probe in failures if probe.error]
    wrong = [probe for probe in failures if not probe.error]
    parts = []
    if crashes:
        parts.append(_crash(solution, crashes))
    if wrong:
        parts.append(_mismatch(solution, wrong))
    return "\n\n".join(parts) or None


def _on_the_plane(solution: Solution, probe: Probe) -> Probe:
    return ask(solution, as_seen(probe.given, probe.board), None, probe.generations)


def _mismatch(solution: Solution, wrong: list[Probe]) -> str:
    plainest = _plainest_first(solution, wrong)
    first = next((probe for probe in plainest[:100] if _happens_again(probe, solution)), None)
    if first is None:
        doubt = "Asked again, it gave another answer. Is something kept between calls?"
        return f"{_drawn(plainest[0])}\n{doubt}"
    drawn = _drawn(_shrunk(first, solution))
    if len(wrong) > 1 and all(probe.got == probe.given for probe in wrong):
        return f"{drawn}\nThe world came back unchanged. Is a return or an assignment missing?"
    return drawn


def _crash(solution: Solution, crashes: list[Probe]) -> str:
    plainest = _plainest_first(solution, crashes)
    repeatable = (probe for probe in plainest[:100] if _happens_again(probe, solution))
    probe = _shrunk(next(repeatable, plainest[0]), solution)
    when = f" in generation {probe.generations}" if probe.generations > 1 else ""
    is_a_crash = isinstance(probe.error, CrashError)
    trouble = "make it crash" if is_a_crash else "get no usable answer"
    opening = f"The smallest world found to {trouble}{when}"
    if not probe.given:
        where = f"an empty {probe.board}" if probe.board else "the empty world"
        return f"It crashes{when} on {where}." if is_a_crash else f"{opening}: {where}."
    box = probe.board.box if probe.board else Box.bounding(probe.given).grown(1)
    if box.width > WINDOW[0] or box.height > WINDOW[1]:
        cells = listed(map(str, sorted(probe.given)))
        return f"{opening}: live cells at {cells} on {ground(probe.board)}."
    caption = f"O is live. This is {ground(probe.board)}, from x={box.left}, y={box.top}."
    return "\n".join([f"{opening}:", *draw(probe.given, box), caption])


def _happens_again(probe: Probe, solution: Solution) -> bool:
    again = ask(solution, probe.given, probe.board, probe.generations)
    return (again.got, str(again.error)) == (probe.got, str(probe.error))


def _plainest_first(solution: Solution, probes: list[Probe]) -> list[Probe]:
    def hides_edges(probe: Probe) -> bool:
        """For code with edges, the clearest example is on a board of at least 3 by 3.

        A picture with no board would not show the edges, and a thinner board has no inside.
        """
        is_roomy = probe.board is not None and min(probe.board.width, probe.board.height) >= 3
        return solution.abilities.has_edges and not is_roomy

    return sorted(
        probes, key=lambda probe: (hides_edges(probe), probe.generations, len(probe.given))
    )


def _shrunk(probe: Probe, solution: Solution) -> Probe:
    """Take away cells, and spare rows and columns, for as long as it fails in the same way."""
    for given, board in _one_step_smaller(probe):
        smaller = ask(solution, given, board, probe.generations)
        if is_evidence(smaller) and not smaller.is_right and str(smaller.error) == str(probe.error):
            return _shrunk(smaller, solution)
    return probe


def _one_step_smaller(probe: Probe) -> Iterator[tuple[World, Board | None]]:
    given, board = probe.given, probe.board
    box = board.box if board else Box.bounding(given)
    if len(given) > MOST_CELLS_TO_SHRINK or box.width * box.height > MOST_CELLS_TO_SCAN:
        return
    yield from ((given - {cell}, board) for cell in sorted(given))
    if board is None:
        return
    for right, down in ((1, 0), (0, 1)):
        smaller = Board(board.width - right, board.height - down, board.wraps)
        for world in (given, moved(given, -right, -down)):
            if min(smaller.width, smaller.height) >= 3 and smaller.box.clip(world) == world:
                yield world, smaller


def _drawn(probe: Probe) -> str:
    when = f", after {probe.generations} generations" if probe.generations > 1 else ""
    picture = draw_mismatch(probe.given, probe.expected, probe.got, probe.board)
    box = Box.bounding(probe.given)
    if not probe.board and (box.width > WINDOW[0] or box.height > WINDOW[1]):
        picture += f"\nIn all, it was given {listed(map(str, sorted(probe.given)))}."
    return f"The smallest world found to go wrong{when}:\n{picture}"


def _first_case_that_crashes(solution: Solution) -> str | None:
    progress = progress_of(solution)
    for alive, count in sorted(CASES, key=lambda case: case[1]):
        if progress.answer(alive, count) is Answer.CRASHES:
            cell = "a live cell" if alive else "a dead cell"
            return f"It crashes on {cell} with {counted(count, 'neighbour')}."
    return None
