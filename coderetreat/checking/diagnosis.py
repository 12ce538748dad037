"""Naming a bug from behaviour alone. A bug is named only if every probe agrees with it."""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from coderetreat.checking.imitation import BIRTH, RIGHT, SURVIVAL, Imitation
from coderetreat.checking.probes import BLINKER, Probe
from coderetreat.life.boards import as_seen
from coderetreat.life.cells import OFFSETS, Cell, World, around, moved
from coderetreat.solutions.solution import CodeError, Shape, Solution

WORDING = tomllib.loads(Path(__file__).with_name("diagnoses.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Diagnosis:
    id: str
    message: str


def diagnose(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    if solution.shape is Shape.RULE:
        return _wrong_rule(solution, [])
    if all(probe.is_right for probe in probes):
        return _changes_its_input(solution, probes)
    if any(probe.error for probe in probes):
        # Code that cannot hold a negative cell may crash on a world of them.
        held = [probe for probe in probes if not (probe.error and _has_negatives(probe))]
        crashes_elsewhere = any(probe.error for probe in held)
        return _swaps_axes(probes) if crashes_elsewhere else _loses_negative_coordinates(held)
    suspects = (
        _misses_neighbours,
        _wrong_edges,
        _aliased_rows,
        _swaps_axes,
        _loses_negative_coordinates,
        _updates_in_place,  # last, because it explains the most
    )
    found = (suspect(probes) for suspect in suspects)
    return _wrong_rule(solution, probes) or next(filter(None, found), None)


def _named(name: str, **details: str) -> Diagnosis:
    return Diagnosis(name, WORDING[name].format(**details))


def _agree(probes: list[Probe], answer: Callable[[Probe], World]) -> bool:
    return all(not probe.error and probe.got == answer(probe) for probe in probes)


def _imitates(probes: list[Probe], imitation: Imitation) -> bool:
    return _agree(probes, lambda probe: imitation.after(probe.given, probe.board))


def _wrong_rule(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    try:
        birth, survival = (
            frozenset(count for count in range(9) if solution.lives(alive, count))
            for alive in (False, True)
        )
    except CodeError:
        return None
    if (birth, survival) == (BIRTH, SURVIVAL) or not _imitates(probes, Imitation(birth, survival)):
        return None
    if birth == BIRTH and survival == {count - 1 for count in SURVIVAL}:
        return _named("counts-itself")
    breaks = {
        "underpopulation": survival & {0, 1},
        "survival": SURVIVAL - survival,
        "overpopulation": survival - {0, 1, 2, 3},
        "reproduction": birth ^ BIRTH,
    }
    digits = ["".join(map(str, sorted(counts))) for counts in (birth, survival)]
    broken = "".join(f"\n  {WORDING['rules'][name]}" for name, wrong in breaks.items() if wrong)
    return _named("wrong-rule", rule="B{}/S{}".format(*digits), broken=broken)


def _misses_neighbours(probes: list[Probe]) -> Diagnosis | None:
    for offsets in _faulty_offsets():
        imitation = Imitation(offsets=offsets)
        if _imitates(probes, imitation) or _imitates_where_it_looks(probes, imitation):
            marks = {cell: "xO2"[offsets.count(cell)] for cell in OFFSETS}
            rows = (" ".join(marks.get((x, y), ".") for x in (-1, 0, 1)) for y in (-1, 0, 1))
            twice = ", and the one marked 2 is counted twice" * (len(set(offsets)) < len(offsets))
            return _named("misses-neighbours", picture="\n  ".join(rows), twice=twice)
    return None


def _faulty_offsets() -> Iterator[tuple[Cell, ...]]:
    for kept in range(7, 1, -1):
        yield from combinations(OFFSETS, kept)
    for seven in combinations(OFFSETS, 7):  # a slip of the sign repeats one in place of another
        yield from ((*seven, repeated) for repeated in seven)


def _imitates_where_it_looks(probes: list[Probe], imitation: Imitation) -> bool:
    """The same short list of neighbours may also be how the code finds cells to consider."""

    def answer(probe: Probe) -> World:
        considered = probe.given.union(*(moved(probe.given, *way) for way in imitation.offsets))
        return imitation.after(probe.given, probe.board) & considered

    return _agree(probes, answer)


def _wrong_edges(probes: list[Probe]) -> Diagnosis | None:
    if probes[0].board is None:
        return None
    suspects: list[tuple[str, Callable[[Probe], World]]] = [
        ("wraps-around", lambda probe: RIGHT.after(probe.given, probe.board, _wrapped(probe))),
        ("negative-index-wraps", _with_negative_indexes),
        ("skips-border", lambda probe: _inner(probe, probe.expected)),
        ("skips-border", lambda probe: _inner(probe, probe.expected ^ probe.given) ^ probe.given),
    ]
    return next((_named(name) for name, answer in suspects if _agree(probes, answer)), None)


def _wrapped(probe: Probe) -> World:
    assert probe.board
    return replace(probe.board, wraps=True).with_border(probe.given)


def _with_negative_indexes(probe: Probe) -> World:
    assert probe.board
    width, height = probe.board.width, probe.board.height
    seen = frozenset((x, y) for x, y in _wrapped(probe) if x < width and y < height)
    return RIGHT.after(probe.given, probe.board, seen)


def _inner(probe: Probe, world: World) -> World:
    assert probe.board
    return probe.board.box.grown(-1).clip(world)


def _aliased_rows(probes: list[Probe]) -> Diagnosis | None:
    rows_match = all(
        probe.board and len(set(map(tuple, probe.board.box.to_rows(probe.got)))) == 1
        for probe in probes
    )
    return _named("aliased-rows") if rows_match else None


def _swapped(cell: Cell) -> Cell:
    return cell[1], cell[0]


def _swaps_axes(probes: list[Probe]) -> Diagnosis | None:
    """Judged on square boards: on others, swapped indexes run off the grid in many ways."""
    square = [p for p in probes if p.board is None or p.board.width == p.board.height]
    swaps = (
        Imitation(counts_round=_swapped, reads_state_at=_swapped),
        Imitation(counts_round=_swapped),
        Imitation(reads_state_at=_swapped),
    )
    # Swapping only the width and the height shows on no square, but on wide and tall boards both.
    crashes_when_wide = {
        probe.board.width > probe.board.height
        for probe in probes
        if probe.board and probe.error and isinstance(probe.error.__cause__, IndexError)
    }
    swaps_sizes = _imitates(square, RIGHT) and crashes_when_wide == {True, False}
    is_swapped = swaps_sizes or any(_imitates(square, swap) for swap in swaps)
    return _named("swaps-axes") if is_swapped else None


def _has_negatives(probe: Probe) -> bool:
    return any(min(cell) < 0 for cell in probe.given)


def _loses_negative_coordinates(probes: list[Probe]) -> Diagnosis | None:
    """Nothing is born beyond the edge, and all is well clear of it, on either axis or both."""
    depths: tuple[Callable[[Cell], int], ...] = (min, lambda cell: cell[0], lambda cell: cell[1])
    ends_at_zero = probes[0].board is None and any(
        all(
            all(depth(cell) >= edge for cell in probe.got - probe.given)
            and all(depth(cell) <= edge for cell in probe.got ^ probe.expected)
            for probe in probes
        )
        for depth in depths
        for edge in (0, 1)
    )
    return _named("loses-negative-coordinates") if ends_at_zero else None


def _updates_in_place(probes: list[Probe]) -> Diagnosis | None:
    """Assumes no scan order. Whatever the order, a blinker goes wrong."""
    blinkers = (p for p in probes if p.given in (moved(BLINKER, 1, 1), moved(BLINKER, 2, 2)))
    is_in_place = not next(blinkers).is_right and all(map(_could_be_in_place, probes))
    return _named("updates-in-place") if is_in_place else None


def _could_be_in_place(probe: Probe) -> bool:
    """Each cell's fate must follow from its neighbours, each seen either before or after."""
    changed = probe.given ^ probe.got
    if changed and not changed & (probe.given ^ probe.expected):
        return False  # the first cell to change saw the world as it was
    fewest, most = (
        as_seen(world, probe.board) for world in (probe.given & probe.got, probe.given | probe.got)
    )
    for cell in probe.got ^ probe.expected:
        least, greatest = (len(world.intersection(around(cell))) for world in (fewest, most))
        fates = {RIGHT.lives(cell in probe.given, count) for count in range(least, greatest + 1)}
        if (cell in probe.got) not in fates:
            return False
    return True


def _changes_its_input(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    changes = any(solution.changes_its_input(probe.given) for probe in probes[:40])
    return _named("changes-its-input") if changes and not solution.updates_its_grid else None
