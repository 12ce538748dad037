"""Bugs in code that is meant for the infinite plane, but fails beyond some coordinate."""

from collections.abc import Callable
from operator import itemgetter

from coderetreat.diagnosis.probes import BLINKER, Probe, ask, is_evidence
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import Box, Cell, moved

NEAR_THE_ORIGIN = Box(-3, -3, 11, 11)
FAR = (1100, 100_000)
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def loses_negative_coordinates(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    if solution.abilities.has_edges:
        return None
    # Code that cannot hold a negative cell may crash on a world of them.
    held = [probe for probe in probes if not (probe.error and _has_negatives(probe))]
    either_axis, x_only, y_only = min, itemgetter(0), itemgetter(1)
    depths: tuple[Callable[[Cell], int], ...] = (either_axis, x_only, y_only)
    for depth in depths:
        for edge in (0, 1):
            if all(_ends_at(edge, depth, probe) for probe in held):
                return named("loses-negative-coordinates")
    return None


def has_a_limit(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    """Recognises code that is right near the origin, but wrong for a blinker far from it."""
    near = [probe for probe in probes if NEAR_THE_ORIGIN.clip(probe.given) == probe.given]
    if solution.abilities.has_edges or not all(probe.is_right for probe in near):
        return None
    for distance in FAR:
        for right, down in DIRECTIONS:
            probe = ask(solution, moved(BLINKER, right * distance, down * distance), None)
            if is_evidence(probe) and not probe.is_right:
                return named("plane-has-a-limit", distance=f"{distance:,}")
    return None


def _has_negatives(probe: Probe) -> bool:
    return any(min(cell) < 0 for cell in probe.given)


def _ends_at(edge: int, depth: Callable[[Cell], int], probe: Probe) -> bool:
    """Whether no cell is born beyond the edge, and every wrong cell is on it or beyond it."""
    born, wrong = probe.got - probe.given, probe.got ^ probe.expected
    return (
        probe.error is None
        and all(depth(cell) >= edge for cell in born)
        and all(depth(cell) <= edge for cell in wrong)
    )
