"""Trying each of their functions as the step, on each world that can be built."""

import ast
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, islice
from typing import Any

from coderetreat.calling import names
from coderetreat.calling.adapters import Driver, world_adapter
from coderetreat.calling.attempts import Failure, attempt, lines_run
from coderetreat.calling.builders import Builder, Builders, build_lines, uses
from coderetreat.calling.catalog import Catalog, Routine, fields
from coderetreat.calling.extents import (
    OBLONGS,
    ROUND_THE_ORIGIN,
    SQUARES,
    answer_of,
    measure,
    one_board,
    their_sizes,
)
from coderetreat.calling.findings import BROKE_DOWN, INERT, REFUSED, Finding, Grade
from coderetreat.calling.results import as_world, is_same_kind
from coderetreat.calling.states import States
from coderetreat.calling.their_code import TheirCode
from coderetreat.calling.ways import Way, calls, is_sized
from coderetreat.diagnosis.counting_bugs import rule_of
from coderetreat.diagnosis.diagnosing import diagnose
from coderetreat.diagnosis.probes import Probe, ask, probe_widely
from coderetreat.life.abilities import Abilities
from coderetreat.life.boards import Board
from coderetreat.life.cells import World, moved
from coderetreat.life.reference import BIRTH, SURVIVAL, next_world
from coderetreat.life.solution import Solution
from coderetreat.life.soups import seeded_soup

SECONDS_TO_SEARCH = 8
WAYS_TO_RANK, WAYS_TO_EXAMINE = 80, 5  # of each function
LARGEST_BOARD_TO_BUILD = 40_000


@dataclass(frozen=True)
class Trial:
    """One soup, stepped once in one way."""

    way: Way
    soup: World
    board: Board
    likeness: float  # as in a Finding
    keeps_its_kind: bool = False


class WorldSearch:
    def __init__(
        self, catalog: Catalog, states: list[States], routines: list[Routine], code: TheirCode
    ) -> None:
        self._catalog, self._states, self._code = catalog, states, code
        self._routines = sorted(routines, key=lambda each: not each.definition.sounds_like_a_step)
        self._trials: dict[Routine, list[Trial]] = defaultdict(list)
        self._findings: dict[Routine, Finding] = {}
        self._hangs = Counter[Routine]()
        self._deadline = time.process_time() + SECONDS_TO_SEARCH

    def rounds(self) -> Iterator[list[Finding]]:
        """All that is known after each round. Later rounds look in less likely places."""
        if not self._routines:
            return
        builders = Builders(self._catalog, self._states, SQUARES[0])
        direct = list(builders.direct())
        yield self._round(direct, SQUARES[0])
        yield self._round(builders.nested(direct), SQUARES[0])
        for board in dict.fromkeys(size for each in self._routines for size in self._sizes(each)):
            if board.width * board.height <= LARGEST_BOARD_TO_BUILD and self._has_time():
                # A class that could not be built so far may insist on its own size.
                is_unbuilt = self._catalog.plain_classes and all(each.is_plain for each in direct)
                anew = Builders(self._catalog, self._states, board).direct() if is_unbuilt else []
                yield self._round(anew or direct, board)

    def _has_time(self) -> bool:
        return time.process_time() < self._deadline

    def _may_try(self, routine: Routine) -> bool:
        return self._has_time() and self._hangs[routine] <= routine.definition.sounds_like_a_step

    def _round(self, builders: Iterable[Builder], board: Board) -> list[Finding]:
        builders = list(builders)
        for routine in self._routines:
            if routine not in self._findings or self._findings[routine].grade < Grade.EXACT:
                trials = list(self._tried(routine, builders, board))
                if board != SQUARES[0]:
                    so_far = max((each.likeness for each in self._trials[routine]), default=INERT)
                    least = so_far if min(board.width, board.height) > 4 else 0.99
                    trials = [
                        each for each in trials if each.likeness > least or each.likeness == 1
                    ]
                if trials:
                    self._trials[routine] += trials
                    self._findings[routine] = self._finding(routine)
        return list(self._findings.values())

    def _tried(self, routine: Routine, builders: list[Builder], board: Board) -> Iterator[Trial]:
        for builder in builders:
            for call in calls(routine, builder) if self._may_try(routine) else ():
                lines = (*builder.lines, call)
                if uses("side", lines) and board.width != board.height:
                    continue
                soup = _soup_for(board, is_sized=is_sized(*lines))
                steps = [*build_lines(lines)[:-2], f"return world, {call}"]
                self._catalog.restore_globals()
                step = self._catalog.function("live, width, height", steps)
                outcome = attempt(step, soup, board.width, board.height)
                if not isinstance(outcome, Failure):
                    yield from self._read(builder, call, soup, board, *outcome)
                elif outcome.took_too_long:
                    self._hangs[routine] += 1
                else:
                    got_going = issubclass(outcome.kind, LookupError | NameError)
                    has_return = any(isinstance(n, ast.Return) for n in routine.definition.nodes)
                    way = Way(builder, call, not has_return, builder.readings[0])
                    yield Trial(way, soup, board, BROKE_DOWN if got_going else REFUSED)

    def _read(
        self, builder: Builder, call: str, soup: World, board: Board, world: Any, result: Any
    ) -> Iterator[Trial]:
        rights = _rights(soup, board)[: 2 if is_sized(*builder.lines, call) else 3]
        if isinstance(result, Iterator) and not fields(result):
            most = 10 * len(soup)
            result = attempt(list, islice(result, most))
            if isinstance(result, Failure) or len(result) == most:  # it may never end
                return
        answers = {False: result, True: world}
        for is_in_place in (False, True) if builder.is_plain else (True, False):
            answer = answers[is_in_place]
            for reading in builder.readings if answer is not None else ():
                cells = self._catalog.value_of(reading, world=answer)
                got = attempt(as_world, cells, len(soup))
                is_idle = is_in_place and got == soup and result is not None and result is not world
                if not (isinstance(cells, Failure) or isinstance(got, Failure) or is_idle):
                    overlap = max(len(got & right) / (len(got | right) or 1) for right in rights)
                    way = Way(builder, call, is_in_place, reading)
                    # A bug can kill one soup, so that is worth a closer look than nonsense is.
                    likeness = INERT if got == soup else max(0.01, overlap) if got else 0.1
                    yield Trial(way, soup, board, likeness, is_same_kind(answer, world))

    def _finding(self, routine: Routine) -> Finding:
        trials = self._trials[routine]
        trials.sort(key=lambda each: (each.likeness, each.keeps_its_kind), reverse=True)
        likeliest = [each for each in trials[:WAYS_TO_RANK] if each.likeness == trials[0].likeness]
        merit = self._merits if trials[0].likeness > INERT else self._progress
        ranked = sorted(likeliest, key=merit, reverse=True)
        best = self._examined(routine, ranked[0])
        one_of_each = {each.likeness: each for each in reversed(trials[len(likeliest) :])}
        others = [*ranked[1:2], *reversed(one_of_each.values())]
        for trial in others[: WAYS_TO_EXAMINE - 1]:
            if best.grade < Grade.KNOWN_BUG and trial.likeness > 0 and self._has_time():
                best = max(best, self._examined(routine, trial), key=lambda each: each.grade)
        return best

    def _merits(self, trial: Trial) -> tuple[int, ...]:
        """Of ways that do equally well on one soup, we must not blame them for the worse."""
        self._catalog.restore_globals()
        driver, way = trial.way.driver(self._catalog, self._code), trial.way

        def is_right(soup: World, board: Board | None) -> bool:
            return answer_of(driver, soup, board) in _rights(soup, board)

        more = (_soup_for(trial.board, number, is_sized=way.is_sized) for number in range(1, 5))
        was_no_fluke = all(is_right(soup, trial.board) for soup in more)
        oblongs = [(seeded_soup(board, 0), board) for board in OBLONGS]
        elsewhere = oblongs if way.is_sized else [(ROUND_THE_ORIGIN, None)]
        run = attempt(lambda: list(islice(driver.run(trial.soup, trial.board), 2)))
        return (
            was_no_fluke,
            all(is_right(*each) for each in elsewhere),
            uses("side", [*way.builder.lines, way.call]),  # so it is square by design
            trial.keeps_its_kind,
            not isinstance(run, Failure) and run[1] in _rights(run[0], trial.board),
            all(answer_of(driver, *each) is not None for each in elsewhere),
        )

    def _progress(self, trial: Trial) -> tuple[int, ...]:
        """Of ways that all get nowhere, the likeliest runs the most lines of their code."""
        driver = trial.way.driver(self._catalog, self._code)
        return (lines_run(self._code.folder, answer_of, driver, trial.soup, trial.board),)

    def _examined(self, routine: Routine, trial: Trial) -> Finding:
        self._catalog.restore_globals()
        driver = trial.way.driver(self._catalog, self._code)
        abilities = measure(driver, self._sizes(routine), is_sized=trial.way.is_sized)
        solution = world_adapter(driver, abilities)
        if trial.likeness == 1 and all(_is_right(solution, number) for number in (1, 2, 3)):
            grade = Grade.EXACT
        elif trial.likeness not in (INERT, REFUSED) and self._known_bug(routine, solution):
            grade = Grade.KNOWN_BUG
        elif trial.likeness > INERT and (fixed := self._as_one_size(routine, trial, driver)):
            grade, abilities = Grade.KNOWN_BUG, fixed
        else:
            grade = Grade.ANSWERS if trial.likeness >= INERT else Grade.CRASHES
        source, words = trial.way.source(self._catalog), trial.way.builder.words
        return Finding(routine.definition, grade, source, words, abilities, trial.likeness)

    def _as_one_size(self, routine: Routine, trial: Trial, driver: Driver) -> Abilities | None:
        """A wrong size can pass for a bug at the edges, but never for a bug in counting."""
        if trial.board in self._sizes(routine):
            abilities = one_board(driver, trial.board)
            bug = self._known_bug(routine, world_adapter(driver, abilities))
            return (
                abilities if bug in ("wrong-rule", "counts-itself", "misses-neighbours") else None
            )
        return None

    def _known_bug(self, routine: Routine, solution: Solution) -> str | None:
        definition = routine.definition
        is_named_so = definition.sounds_like_a_step and not names.is_part_of_a_rule(definition.name)
        if not (is_named_so or self._catalog.outline.counts(definition)):
            return None
        probes = attempt(probe_widely, solution, seconds=SECONDS_TO_SEARCH)
        if isinstance(probes, Failure) or not any(map(_does_something, probes)):
            return None
        diagnosis = attempt(diagnose, solution, probes, seconds=SECONDS_TO_SEARCH)
        if isinstance(diagnosis, Failure) or diagnosis is None:
            return None
        if diagnosis.id == "wrong-rule" and not is_named_so:
            # Finding the survivors, or every cell next to a live one, follows some rule too.
            birth, survival = rule_of(solution)
            if not (birth and survival) or len(birth ^ BIRTH) + len(survival ^ SURVIVAL) > 3:
                return None
        return diagnosis.id

    def _sizes(self, routine: Routine) -> list[Board]:
        outline = self._catalog.outline
        nodes = outline.reach(routine.definition)
        constructors = (each for each in outline.definitions if each.name == "__init__")
        nodes += (node for each in constructors for node in each.nodes)
        holders = [*self._catalog.modules.values(), *(c.value for c in self._catalog.classes)]
        variables = {name: value for each in holders for name, value in vars(each).items()}
        return their_sizes(nodes, variables)


def _does_something(probe: Probe) -> bool:
    """Neither "everything dies" nor "nothing changes", which any wrong way of calling can cause."""
    return bool(probe.got) and probe.got != probe.given


@cache
def _soup_for(board: Board, number: int = 0, *, is_sized: bool) -> World:
    """One that neither dies nor stays. With no size to give, it keeps clear of likely edges."""
    soups = (seeded_soup(board, seed) for seed in count(100 * number))
    soup = next(each for each in soups if next_world(each, board) not in (each, frozenset()))
    return soup if is_sized or board != SQUARES[0] else moved(soup, 1, 1)


def _rights(world: World, board: Board | None) -> list[World]:
    """The next generation, with each kind of edge that a design may have."""
    edges = [replace(board, wraps=wraps) for wraps in (False, True)] if board else []
    return [next_world(world, each) for each in (*edges, None)]


def _is_right(solution: Solution, soup_number: int) -> bool:
    abilities = solution.abilities
    board = abilities.board_like(6, 6) if abilities.has_edges else None
    soup = _soup_for(board or SQUARES[0], soup_number, is_sized=abilities.has_edges)
    probe = attempt(ask, solution, soup, board)
    return not isinstance(probe, Failure) and probe.is_right
