"""Bugs in counting neighbours, and in what the count decides."""

from collections.abc import Iterator
from itertools import combinations

from coderetreat.diagnosis.imitation import Imitation
from coderetreat.diagnosis.probes import Probe
from coderetreat.diagnosis.progress import RULES, progress_of
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.rules import BIRTH, SURVIVAL
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import OFFSETS, Cell, moved

MARK_FOR_TIMES_COUNTED = {0: "x", 1: "O", 2: "2"}


def wrong_rule(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    progress = progress_of(solution)
    birth, survival = progress.counts_that_live(alive=False), progress.counts_that_live(alive=True)
    if not (
        progress.is_complete and progress.wrong and Imitation(birth, survival).explains(probes)
    ):
        return None
    if birth == BIRTH and survival == {count - 1 for count in SURVIVAL}:
        return named("counts-itself")
    broken = [f"{name}: {RULES[name].text}" for name, holds in progress.rules.items() if not holds]
    rule = f"B{_digits(birth)}/S{_digits(survival)}"
    return named("wrong-rule", rule=rule, broken="\n  ".join(["", *broken]))


def misses_neighbours(_: Solution, probes: list[Probe]) -> Diagnosis | None:
    for offsets in _faulty_offsets():
        imitation = Imitation(offsets=offsets)
        if imitation.explains(probes) or _explains_where_it_looks(imitation, probes):
            has_a_repeat = len(set(offsets)) < len(offsets)
            twice = ", and the one marked 2 is counted twice" if has_a_repeat else ""
            return named("misses-neighbours", picture=_drawn(offsets), twice=twice)
    return None


def _digits(counts: frozenset[int]) -> str:
    return "".join(map(str, sorted(counts)))


def _faulty_offsets() -> Iterator[tuple[Cell, ...]]:
    for kept in range(7, 1, -1):
        yield from combinations(OFFSETS, kept)
    # A wrong sign counts one neighbour twice, and misses one.
    for seven in combinations(OFFSETS, 7):
        yield from ((*seven, repeated) for repeated in seven)


def _explains_where_it_looks(imitation: Imitation, probes: list[Probe]) -> bool:
    """Whether the imitation matches if it looks only at cells that its offsets reach.

    Code often uses one list of offsets both to count neighbours and to find the cells that might be
    born. A missing offset then spoils both.
    """
    for probe in probes:
        considered = probe.given.union(*(moved(probe.given, *way) for way in imitation.offsets))
        if not probe.answered(imitation.answer(probe) & considered):
            return False
    return True


def _drawn(offsets: tuple[Cell, ...]) -> str:
    marks = {cell: MARK_FOR_TIMES_COUNTED[offsets.count(cell)] for cell in OFFSETS}
    return "\n  ".join(" ".join(marks.get((x, y), ".") for x in (-1, 0, 1)) for y in (-1, 0, 1))
