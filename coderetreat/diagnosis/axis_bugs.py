"""Bugs that confuse x with y, or width with height."""

from coderetreat.diagnosis.imitation import Imitation
from coderetreat.diagnosis.probes import Probe
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.solution import CrashError, Solution
from coderetreat.life.worlds import Cell


def swaps_axes(_: Solution, probes: list[Probe]) -> Diagnosis | None:
    """Recognises code that swaps x with y, or the width with the height.

    Swapped indexes are judged only on square boards. On other boards they run off the grid, in too
    many different ways to imitate.
    """
    squares = _on_squares(probes)
    swaps = (
        Imitation(counts_round=_swapped, reads_state_at=_swapped),
        Imitation(counts_round=_swapped),
        Imitation(reads_state_at=_swapped),
    )
    swaps_indexes = any(swap.explains(squares) for swap in swaps)
    # Code that swaps only the width and the height is right on every square board, but raises an
    # IndexError on both wide boards and tall ones.
    overrun = [probe.board for probe in probes if probe.board and _is_index_error(probe)]
    swaps_sizes = (
        any(board.width > board.height for board in overrun)
        and any(board.width < board.height for board in overrun)
        and all(probe.is_right for probe in squares)
    )
    return named("swaps-axes") if squares and (swaps_indexes or swaps_sizes) else None


def assumes_square_board(_: Solution, probes: list[Probe]) -> Diagnosis | None:
    squares = _on_squares(probes)
    is_right_on_squares = bool(squares) and all(probe.is_right for probe in squares)
    return named("assumes-square-board") if is_right_on_squares else None


def _on_squares(probes: list[Probe]) -> list[Probe]:
    return [probe for probe in probes if not probe.board or probe.board.width == probe.board.height]


def _swapped(cell: Cell) -> Cell:
    x, y = cell
    return y, x


def _is_index_error(probe: Probe) -> bool:
    return isinstance(probe.error, CrashError) and issubclass(probe.error.kind, IndexError)
