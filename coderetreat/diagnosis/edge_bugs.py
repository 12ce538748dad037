"""Bugs at the edges of a board."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from coderetreat.diagnosis.imitation import Imitation
from coderetreat.diagnosis.probes import Probe
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.solution import CrashError, Solution
from coderetreat.life.worlds import Board, World


def wrong_edges(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    if not solution.abilities.has_edges:
        return None
    views: list[tuple[str, Callable[[Probe], World]]] = [
        ("wraps-around", _wrapped),
        ("negative-index-wraps", _with_negative_indexes),
        # The board is kept as one flat list. An index may wrap at neither end of it, only at the
        # start as a negative index does in Python, or at both ends.
        ("rows-run-together", partial(_as_one_row, laps=[0])),
        ("rows-run-together", partial(_as_one_row, laps=[0, -1])),
        ("rows-run-together", partial(_as_one_row, laps=[0, -1, 1])),
    ]
    for name, view in views:
        if Imitation(sees=view).explains(probes):
            return named(name)
    for answer in (_with_a_dead_border, _with_the_border_copied):
        if all(probe.answered(answer(probe)) for probe in probes):
            return named("skips-border")
    return None


def reads_past_the_edge(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    crashes = [probe for probe in probes if probe.error]
    if not (solution.abilities.has_edges and crashes and all(map(_overran_the_board, crashes))):
        return None
    answers = [probe for probe in probes if not probe.error]
    suspects = (Imitation(), Imitation(sees=_with_negative_indexes))
    is_otherwise_right = any(imitation.explains(answers) for imitation in suspects)
    return named("reads-past-the-edge") if is_otherwise_right else None


def _overran_the_board(probe: Probe) -> bool:
    sides = (_board(probe).width, _board(probe).height)
    return isinstance(probe.error, CrashError) and probe.error.overrun in sides


def _board(probe: Probe) -> Board:
    assert probe.board
    return probe.board


def _wrapped(probe: Probe) -> World:
    return replace(_board(probe), wraps=True).with_border(probe.given)


def _with_negative_indexes(probe: Probe) -> World:
    board = _board(probe)
    return frozenset((x, y) for x, y in _wrapped(probe) if x < board.width and y < board.height)


def _as_one_row(probe: Probe, laps: list[int]) -> World:
    """The live cells that code sees, on the board and just off it, at index y * width + x."""
    board = _board(probe)
    area = board.width * board.height
    indexes = {y * board.width + x + lap * area for x, y in probe.given for lap in laps}
    return frozenset((x, y) for x, y in board.box.grown(1) if y * board.width + x in indexes)


def _with_a_dead_border(probe: Probe) -> World:
    return _board(probe).box.grown(-1).clip(probe.expected)


def _with_the_border_copied(probe: Probe) -> World:
    old_border = probe.given - _board(probe).box.grown(-1).clip(probe.given)
    return _with_a_dead_border(probe) | old_border
