"""Bugs in what is kept, shared or overwritten."""

from coderetreat.diagnosis.probes import Probe, ask, is_evidence
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.rules import lives
from coderetreat.life.solution import CodeError, Solution
from coderetreat.life.worlds import around, as_seen

PROBES_TO_REPEAT = 40


def wrong_on_its_own_output(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    """Recognises code that is right for one step, but goes wrong when given its own output."""
    for probe in probes[:PROBES_TO_REPEAT]:
        run = ask(solution, probe.given, probe.board, generations=4)
        if is_evidence(run) and not run.is_right:
            for _ in range(run.generations - 1):
                probe = ask(solution, probe.got, probe.board)
                if not probe.is_right:
                    return None
            return named("wrong-on-its-own-output")
    return None


def changes_its_input(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    try:
        changes = any(
            solution.changes_its_input(probe.given) for probe in probes[:PROBES_TO_REPEAT]
        )
    except CodeError:
        return None
    return named("changes-its-input") if changes else None


def aliased_rows(_: Solution, probes: list[Probe]) -> Diagnosis | None:
    return named("aliased-rows") if all(map(_has_identical_rows, probes)) else None


def updates_in_place(_: Solution, probes: list[Probe]) -> Diagnosis | None:
    """Recognises code that changes cells while it is still counting their neighbours.

    The code may visit the cells in any order. Every order gets a blinker wrong.
    """
    blinker = probes[0]
    is_in_place = not blinker.is_right and all(map(_could_be_in_place, probes))
    return named("updates-in-place") if is_in_place else None


def _has_identical_rows(probe: Probe) -> bool:
    if probe.error or not probe.board or probe.board.box.clip(probe.got) != probe.got:
        return False
    first, *others = probe.board.box.to_rows(probe.got)
    return all(row == first for row in others)


def _could_be_in_place(probe: Probe) -> bool:
    """Whether the answer could come from seeing some neighbours before they change, some after."""
    changed, should_change = probe.given ^ probe.got, probe.given ^ probe.expected
    if probe.error or (changed and not changed & should_change):
        return False  # the first cell to change saw the world as it was
    surely_seen = as_seen(probe.given & probe.got, probe.board)
    perhaps_seen = as_seen(probe.given | probe.got, probe.board)
    for cell in probe.got ^ probe.expected:
        fewest = len(surely_seen.intersection(around(cell)))
        most = len(perhaps_seen.intersection(around(cell)))
        fates = {lives(cell in probe.given, count) for count in range(fewest, most + 1)}
        if (cell in probe.got) not in fates:
            return False
    return True
