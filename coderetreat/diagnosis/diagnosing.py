"""Trying each known bug in turn. A bug is named only if it explains the answer to every probe."""

from collections.abc import Callable

from coderetreat.diagnosis import (
    axis_bugs,
    counting_bugs,
    edge_bugs,
    plane_bugs,
    state_bugs,
    twists,
)
from coderetreat.diagnosis.probes import Probe
from coderetreat.diagnosis.wording import Diagnosis
from coderetreat.life.solution import Solution

Suspect = Callable[[Solution, list[Probe]], Diagnosis | None]

IF_EVERY_PROBE_IS_RIGHT: tuple[Suspect, ...] = (
    state_bugs.wrong_on_its_own_output,
    state_bugs.changes_its_input,
    plane_bugs.has_a_limit,
)
OTHERWISE: tuple[Suspect, ...] = (
    counting_bugs.wrong_rule,
    counting_bugs.misses_neighbours,
    edge_bugs.wrong_edges,
    state_bugs.aliased_rows,
    axis_bugs.swaps_axes,
    axis_bugs.assumes_square_board,
    edge_bugs.reads_past_the_edge,
    plane_bugs.loses_negative_coordinates,
    plane_bugs.has_a_limit,
    state_bugs.updates_in_place,  # last, because other bugs can look like it
)


def diagnose(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    if not solution.abilities.has_world:
        return counting_bugs.wrong_rule(solution, [])
    if twist := twists.follows_a_twist(solution):
        return twist
    suspects = IF_EVERY_PROBE_IS_RIGHT if all(probe.is_right for probe in probes) else OTHERWISE
    for suspect in suspects:
        if diagnosis := suspect(solution, probes):
            return diagnosis
    return None
