"""Naming a bug, which is done only if it explains the answer to every probe.

Code has a bug if it answers as a Life that was given that bug on purpose.
"""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, islice
from operator import itemgetter
from pathlib import Path

from coderetreat.diagnosis.probes import BLINKER, Probe, ask, is_evidence, probe_widely
from coderetreat.diagnosis.progress import RULES, progress_of
from coderetreat.life import worlds
from coderetreat.life.errors import CodeError, CrashError
from coderetreat.life.rules import BIRTH, GAMES, SURVIVAL, lives
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import OFFSETS, Board, Box, Cell, World

WORDING = tomllib.loads(Path(__file__).with_name("diagnoses.toml").read_text(encoding="utf-8"))

MARK_FOR_TIMES_COUNTED = {0: "x", 1: "O", 2: "2"}

NEAR_THE_ORIGIN = Box(-3, -3, 11, 11)
FAR = (1100, 100_000)
DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))

PROBES_TO_REPEAT = 40

FOLLOWS_A_TWIST = "follows-a-twist"
# A board that wraps is a fair way to write Life, so it is never taken for a sign of the twist.
TELLING_TWISTS = [name for name, game in GAMES.items() if not (game.new_world or game.wraps)]
SOUPS_FOR_A_TWIST = 4
GENERATIONS_FOR_A_TWIST = 8  # zombies are exactly Life for the first two generations


@dataclass(frozen=True)
class Diagnosis:
    id: str
    message: str


def named(name: str, **details: str) -> Diagnosis:
    return Diagnosis(name, WORDING[name].format(**details))


def unchanged(cell: Cell) -> Cell:
    return cell


@dataclass(frozen=True)
class Imitation:
    """With the defaults it plays Life correctly. Change a field to imitate a bug."""

    birth: frozenset[int] = BIRTH
    survival: frozenset[int] = SURVIVAL
    offsets: tuple[Cell, ...] = OFFSETS
    counts_round: Callable[[Cell], Cell] = unchanged
    reads_state_at: Callable[[Cell], Cell] = unchanged
    # The live cells that count as neighbours, including any seen beyond the board's edges.
    sees: Callable[[Probe], World] = lambda probe: worlds.as_seen(probe.given, probe.board)

    def explains(self, probes: list[Probe]) -> bool:
        return all(probe.answered(self.answer(probe)) for probe in probes)

    def answer(self, probe: Probe) -> World:
        counts = Counter(
            (x - right, y - down) for x, y in self.sees(probe) for right, down in self.offsets
        )
        return frozenset(
            cell
            for cell in self._considered(probe)
            if counts[self.counts_round(cell)] in self._counts_that_live(cell, probe.given)
        )

    def _counts_that_live(self, cell: Cell, world: World) -> frozenset[int]:
        return self.survival if self.reads_state_at(cell) in world else self.birth

    def _considered(self, probe: Probe) -> set[Cell]:
        if probe.board:
            return set(probe.board.box)
        near = probe.given.union(*map(worlds.around, probe.given))
        return {*near, *map(self.counts_round, near)}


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
        reached = (worlds.moved(probe.given, *way) for way in imitation.offsets)
        considered = probe.given.union(*reached)
        if not probe.answered(imitation.answer(probe) & considered):
            return False
    return True


def _drawn(offsets: tuple[Cell, ...]) -> str:
    marks = {cell: MARK_FOR_TIMES_COUNTED[offsets.count(cell)] for cell in OFFSETS}
    return "\n  ".join(" ".join(marks.get((x, y), ".") for x in (-1, 0, 1)) for y in (-1, 0, 1))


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
    if not solution.abilities.wraps and Imitation(sees=_wrapped).explains(_on_squares(probes)):
        return named("wraps-around")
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
            probe = ask(solution, worlds.moved(BLINKER, right * distance, down * distance), None)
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
    surely_seen = worlds.as_seen(probe.given & probe.got, probe.board)
    perhaps_seen = worlds.as_seen(probe.given | probe.got, probe.board)
    for cell in probe.got ^ probe.expected:
        fewest = len(surely_seen.intersection(worlds.around(cell)))
        most = len(perhaps_seen.intersection(worlds.around(cell)))
        fates = {lives(cell in probe.given, count) for count in range(fewest, most + 1)}
        if (cell in probe.got) not in fates:
            return False
    return True


def named_twist(twist: str) -> Diagnosis:
    return named(FOLLOWS_A_TWIST, twist=twist)


def plays(solution: Solution, twist: str) -> bool:
    """Whether the code follows the twist exactly.

    It is tried for several generations of a few soups, and one generation of many small worlds.
    """
    abilities, game = solution.abilities, GAMES[twist].play
    if GAMES[twist].wraps and not abilities.wraps:
        return False
    board = abilities.board_like(9, 9) if abilities.has_edges else None
    try:
        for seed in range(SOUPS_FOR_A_TWIST):
            soup = worlds.seeded_soup(board or Board(7, 7), seed)
            runs = zip(solution.generations(soup, board), game(soup, board), strict=True)
            if any(got != expected for got, expected in islice(runs, GENERATIONS_FOR_A_TWIST)):
                return False
    except CodeError:
        return False
    probes = probe_widely(solution)
    return all(probe.answered(next(game(probe.given, probe.board))) for probe in probes)


Suspect = Callable[[Solution, list[Probe]], Diagnosis | None]

IF_EVERY_PROBE_IS_RIGHT: tuple[Suspect, ...] = (
    wrong_on_its_own_output,
    changes_its_input,
    has_a_limit,
)
OTHERWISE: tuple[Suspect, ...] = (
    wrong_rule,
    misses_neighbours,
    wrong_edges,
    aliased_rows,
    swaps_axes,
    assumes_square_board,
    reads_past_the_edge,
    loses_negative_coordinates,
    has_a_limit,
    updates_in_place,  # last, because other bugs can look like it
)


def diagnose(solution: Solution, probes: list[Probe]) -> Diagnosis | None:
    if not solution.abilities.has_world:
        return wrong_rule(solution, [])
    for twist in TELLING_TWISTS:
        if plays(solution, twist):
            return named_twist(twist)
    suspects = IF_EVERY_PROBE_IS_RIGHT if all(probe.is_right for probe in probes) else OTHERWISE
    for suspect in suspects:
        if diagnosis := suspect(solution, probes):
            return diagnosis
    return None
