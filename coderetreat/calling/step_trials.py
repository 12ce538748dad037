"""Trying each of their functions as the step, on each world that can be built."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from coderetreat.calling.adapters import Driver, world_adapter
from coderetreat.calling.attempts import Budget, Failure, attempt, lines_run
from coderetreat.calling.builders import Builder, Builders
from coderetreat.calling.candidates import Candidate, Fit
from coderetreat.calling.examples import Examples
from coderetreat.calling.extents import (
    OBLONGS,
    ROUND_THE_ORIGIN,
    answer_of,
    measure,
    one_board,
    right_answers,
    their_sizes,
)
from coderetreat.calling.fitting import SMALL_BOARD, fit_of_a_wrong_step, is_exact, lively_soup
from coderetreat.calling.fragments import needs_a_size, needs_a_square, with_its_side
from coderetreat.calling.inventory import Inventory, Routine, TheirClass, fields
from coderetreat.calling.results import as_world, is_same_kind
from coderetreat.calling.shapes import MORE_THAN_A_STATE, shape_of
from coderetreat.calling.states import States
from coderetreat.calling.step_calls import StepCall, Stepper, step_calls
from coderetreat.calling.their_code import TheirCode
from coderetreat.life.abilities import Abilities
from coderetreat.life.boards import Board
from coderetreat.life.cells import Box, World, moved

TRIALS_TO_COMPARE, TRIALS_TO_EXAMINE = 40, 4  # of each function
SECONDS_A_FUNCTION = 2
LARGEST_BOARD = 40_000  # cells
# Closeness to Life is from 0 to 1 for an answer. These are for a call that gave none.
BROKE_DOWN, REFUSED = -1, -2


@dataclass(frozen=True)
class Trial:
    """One soup, stepped once in one way."""

    stepper: Stepper
    board: Board
    closeness: float
    is_as_tested: bool  # their tests pass the same kinds of thing
    keeps_its_kind: bool = False  # its answer is fit to be stepped again


class Merits(NamedTuple):
    """What tells apart ways that do equally well on one soup, most important first."""

    was_no_fluke: bool
    is_right_on_other_boards: bool
    is_square_by_design: bool
    is_as_tested: bool
    keeps_its_kind: bool
    is_right_on_its_own_output: bool
    answers_on_other_boards: bool

    @property
    def is_flawless(self) -> bool:
        is_right = self.was_no_fluke and self.is_right_on_other_boards
        return is_right and self.keeps_its_kind and self.is_right_on_its_own_output


class StepTrials:
    def __init__(
        self,
        inventory: Inventory,
        examples: Examples,
        states: list[States],
        code: TheirCode,
        twist: str | None,
        budget: Budget,
    ) -> None:
        self._inventory, self._examples, self._states = inventory, examples, states
        self._code, self._twist, self._budget = code, twist, budget
        self._trials: dict[Routine, list[Trial]] = defaultdict(list)
        self._too_slow: set[Routine] = set()

    def rounds(self, routines: list[Routine]) -> Iterator[list[Candidate]]:
        """Each round looks in less likely places than the last."""
        outline = self._inventory.outline
        likely = [each for each in routines if outline.may_be_a_step(each.definition)] or routines
        likely.sort(key=lambda each: (not each.definition.sounds_like_a_step, each.arity.start))
        worlds = [each for each in self._inventory.plain_classes if _has_one_of(each, likely)]
        others = [each for each in self._inventory.plain_classes if each not in worlds]
        builders = self._builders(SMALL_BOARD)
        plain, objects = builders.of_plain_data(), builders.of_classes(worlds)
        yield self._round(likely, [*objects, *plain], SMALL_BOARD)
        more = builders.of_classes(others)
        more += builders.of_games(worlds, [*objects, *more])
        yield self._round(likely, more, SMALL_BOARD)
        unlikely = [each for each in routines if each not in likely]
        yield self._round(unlikely, [*objects, *plain, *more], SMALL_BOARD)
        for routine in likely:
            for board in self._sizes(routine):
                if board.width * board.height <= LARGEST_BOARD and self._may_try(routine):
                    yield self._round([routine], self._for_another_size(routine, board), board)

    def _builders(self, board: Board) -> Builders:
        return Builders(self._inventory, self._examples, self._states, board, self._budget)

    def _for_another_size(self, routine: Routine, board: Board) -> list[Builder]:
        """Those that it did not refuse. If there is none, its class may insist on its own size."""
        tried = [each for each in self._trials[routine] if each.closeness > REFUSED]
        if tried or not routine.owner:
            return list(dict.fromkeys(each.stepper.builder for each in tried))
        return self._builders(board).of_classes([routine.owner])

    def _may_try(self, routine: Routine) -> bool:
        return self._budget.seconds_left > 0 and routine not in self._too_slow

    def _round(
        self, routines: list[Routine], builders: list[Builder], board: Board
    ) -> list[Candidate]:
        candidates: list[Candidate] = []
        for routine in routines:
            trials = [
                trial
                for builder in self._budget.as_far_as_it_goes(builders, SECONDS_A_FUNCTION)
                for call in step_calls(routine, builder, self._inventory, self._examples)
                if self._may_try(routine)
                for trial in self._tried(routine, builder, call, board)
            ]
            if board != SMALL_BOARD:  # only a size at which it does better is news
                so_far = max((each.closeness for each in self._trials[routine]), default=0)
                least = max(0, so_far) if min(board.width, board.height) > 4 else 0.99
                trials = [each for each in trials if each.closeness > least or each.closeness == 1]
            self._trials[routine] += trials
            for trial in self._most_promising(trials):
                candidates.append(self._examined(routine, trial))
                if candidates[-1].fit is Fit.EXACT or not self._may_try(routine):
                    break
        return candidates

    def _tried(
        self, routine: Routine, builder: Builder, call: StepCall, board: Board
    ) -> Iterator[Trial]:
        lines = (*builder.lines, "run = None", f"return world, {call.expression}")
        if board.width != board.height and needs_a_square(*lines):
            return
        soup = _soup_for(board, is_sized=needs_a_size(*lines))
        is_as_tested = self._is_as_tested(routine, builder, call, soup, board)
        outcome = self._run(lines, soup, board)
        if isinstance(outcome, Failure):
            if outcome.took_too_long:
                self._too_slow.add(routine)
            got_going = issubclass(outcome.kind, LookupError | NameError)
            has_a_return = any(isinstance(node, ast.Return) for node in routine.definition.nodes)
            stepper = Stepper(builder, call, not has_a_return, builder.readings[0])
            yield Trial(stepper, board, BROKE_DOWN if got_going else REFUSED, is_as_tested)
            return
        world, result = outcome
        for is_in_place, answer in self._answers(builder, world, result, soup):
            for reading in builder.readings:
                got = attempt(as_world, self._inventory.value_of(reading, world=answer), len(soup))
                is_idle = is_in_place and got == soup and result is not None and result is not world
                if not (isinstance(got, Failure) or is_idle):
                    stepper = Stepper(builder, call, is_in_place, reading)
                    closeness = _closeness(got, soup, board)
                    yield Trial(stepper, board, closeness, is_as_tested, _is_like(answer, world))

    def _run(self, lines: tuple[str, ...], soup: World, board: Board) -> Any:
        self._inventory.restore_globals()
        function = self._inventory.function("live, width, height", with_its_side(lines))
        return attempt(function, soup, board.width, board.height)

    def _is_as_tested(
        self, routine: Routine, builder: Builder, call: StepCall, soup: World, board: Board
    ) -> bool:
        if not self._examples.direct(routine.definition):
            return False
        passed = self._run((*builder.lines, f"return [{', '.join(call.arguments)}]"), soup, board)
        return not isinstance(passed, Failure) and self._examples.are_like(
            routine.definition, [shape_of(each) for each in passed]
        )

    def _answers(
        self, builder: Builder, world: Any, result: Any, soup: World
    ) -> list[tuple[bool, Any]]:
        """Where the next generation may be: in the world that was given, or in the result."""
        if isinstance(result, Iterator) and not fields(result):
            most = 10 * len(soup)
            result = attempt(list, islice(result, most))
            if isinstance(result, Failure) or len(result) == most:  # it may never end
                return []
        places = [(True, world), *[(False, result)] * (result is not None)]
        return places[::-1] if builder.container else places

    def _most_promising(self, trials: list[Trial]) -> list[Trial]:
        """The best that is called as their tests call it, and then the best of each closeness."""
        trials = sorted(trials, key=lambda e: (-e.closeness, -e.is_as_tested, -e.keeps_its_kind))
        tied = [e for e in trials[:TRIALS_TO_COMPARE] if e.closeness == trials[0].closeness]
        if len(tied) > 1 and trials[0].closeness != REFUSED:
            is_answering = trials[0].closeness > 0
            ranked = (
                self._by_merit(tied)
                if is_answering
                else sorted(tied, key=self._lines_run, reverse=True)
            )
            trials[: len(ranked)] = ranked
        answering = [each for each in trials if each.closeness > 0]
        one_of_each = {each.closeness: each for each in reversed(answering)}
        as_tested = [each for each in trials if each.is_as_tested]
        promising = [*trials[:1], *as_tested[:1], *answering[1:2], *reversed(one_of_each.values())]
        return list(dict.fromkeys(promising))[:TRIALS_TO_EXAMINE]

    def _by_merit(self, tied: list[Trial]) -> list[Trial]:
        """As many of them as had to be looked at, with the best first."""
        merits = {}
        for trial in tied:
            merits[trial] = self._merits(trial)
            if merits[trial].is_flawless or (trial.closeness < 1 and not self._budget.seconds_left):
                break
        return sorted(merits, key=merits.__getitem__, reverse=True)

    def _lines_run(self, trial: Trial) -> int:
        """Of ways that all get nowhere, the likeliest gets furthest through their code."""
        driver = trial.stepper.driver(self._inventory, self._code)
        return lines_run(self._code.folder, next, driver.run(lively_soup(trial.board), trial.board))

    def _merits(self, trial: Trial) -> Merits:
        """Of ways that do equally well on one soup, we must not blame them for the worse."""
        self._inventory.restore_globals()
        driver, stepper = trial.stepper.driver(self._inventory, self._code), trial.stepper
        lines = (*stepper.builder.lines, stepper.call.expression)
        is_sized = needs_a_size(*lines)
        soups = [_soup_for(trial.board, number, is_sized=is_sized) for number in range(4)]
        oblongs = [(lively_soup(board), board) for board in OBLONGS]
        elsewhere = oblongs if is_sized else [(ROUND_THE_ORIGIN, None)]

        def is_right(soup: World, board: Board | None) -> bool:
            return answer_of(driver, soup, board) in _rights(soup, board)

        run = attempt(lambda: list(islice(driver.run(soups[0], trial.board), 2)))
        return Merits(
            all(is_right(soup, trial.board) for soup in soups),
            all(is_right(*each) for each in elsewhere),
            needs_a_square(*lines),
            trial.is_as_tested,
            trial.keeps_its_kind,
            not isinstance(run, Failure) and run[1] in _rights(run[0], trial.board),
            all(answer_of(driver, *each) is not None for each in elsewhere),
        )

    def _examined(self, routine: Routine, trial: Trial) -> Candidate:
        self._inventory.restore_globals()
        definition, outline = routine.definition, self._inventory.outline
        driver = trial.stepper.driver(self._inventory, self._code)
        is_worth_it = trial.closeness > 0.5 or outline.may_be_a_step(definition)
        may_call = is_worth_it and routine not in self._too_slow
        abilities = self._abilities(routine, trial, driver) if may_call else Abilities()
        solution = world_adapter(driver, abilities) if may_call else None
        fit, looks_like_life = Fit.ANSWERS if trial.closeness >= 0 else Fit.CRASHES, False
        if (
            solution
            and (trial.closeness == 1 or abilities.size)
            and is_exact(solution, self._twist)
        ):
            fit, looks_like_life = Fit.EXACT, True
        elif solution and trial.closeness not in (0, REFUSED) and not self._twist:
            fit, looks_like_life = fit_of_a_wrong_step(solution)
        return Candidate(
            definition,
            trial.stepper.adapter(self._inventory),
            trial.stepper.builder.words,
            abilities,
            fit,
            trial.closeness,
            looks_like_life,
            trial.is_as_tested and self._is_all_that_their_tests_do(routine, trial, driver),
            container=trial.stepper.builder.container,
        )

    def _abilities(self, routine: Routine, trial: Trial, driver: Driver) -> Abilities:
        """Code that is wrong at every size may still answer at only one."""
        abilities = measure(driver, self._sizes(routine))
        is_elsewhere = trial.board != SMALL_BOARD and not abilities.size
        return one_board(driver, trial.board) if is_elsewhere else abilities

    def _is_all_that_their_tests_do(self, routine: Routine, trial: Trial, driver: Driver) -> bool:
        """Whether what we see of it is what their tests see, so that it is fair to judge by."""
        definition, outline = routine.definition, self._inventory.outline
        if trial.closeness < 0:
            return self._examples.crash_in(definition)
        soups = [lively_soup(trial.board, number) for number in range(6)]
        answers = [answer_of(driver, soup, trial.board) or frozenset() for soup in soups]
        if not any(answers):  # the deciding may be in a call that has to come first
            others = (d for d in outline.definitions if not outline.are_linked(d, definition))
            return not any(map(outline.decides_for_many, others))
        changed = frozenset().union(*map(frozenset.symmetric_difference, soups, answers))
        only_moves_the_origin = all(
            _at_the_origin(answer) in map(_at_the_origin, _rights(soup, trial.board))
            for soup, answer in zip(soups, answers, strict=True)
        )
        gives_a_world = trial.keeps_its_kind or trial.stepper.is_in_place
        return gives_a_world and len(changed) > 1 and not only_moves_the_origin

    def _sizes(self, routine: Routine) -> list[Board]:
        outline = self._inventory.outline
        constructors = [each for each in outline.definitions if each.name == "__init__"]
        nodes = outline.reach(routine.definition) + [n for each in constructors for n in each.nodes]
        shown = (n for each in self._examples.of(routine.definition.title) for n in each.sizes)
        return their_sizes(nodes, self._inventory.variables(), shown)


def _has_one_of(owner: TheirClass, routines: list[Routine]) -> bool:
    return any(each.owner and each.owner.value in owner.value.__mro__ for each in routines)


def _is_like(answer: Any, world: Any) -> bool:
    """Rows of counts, say, are not like rows of cells."""
    if answer is world or not is_same_kind(answer, world):
        return answer is world
    return not any(MORE_THAN_A_STATE in path for path in shape_of(answer) - shape_of(world))


def _soup_for(board: Board, number: int = 0, *, is_sized: bool) -> World:
    """With no size to give, it keeps clear of the edges that their code is likely to have."""
    soup = lively_soup(board, number)
    return soup if is_sized or board != SMALL_BOARD else moved(soup, 1, 1)


@cache
def _rights(world: World, board: Board | None) -> list[World]:
    """The next generation, with each kind of edge that a design may have."""
    boards = [replace(board, wraps=wraps) for wraps in (False, True)] if board else []
    return [right for each in (*boards, None) for right in right_answers(world, each)]


def _closeness(got: World, soup: World, board: Board) -> float:
    if got == soup:
        return 0
    overlap = max(len(got & right) / (len(got | right) or 1) for right in _rights(soup, board))
    return max(0.01, overlap) if got else 0.1  # a bug can kill a soup, and nonsense seldom does


def _at_the_origin(world: World) -> World:
    box = Box.bounding(world)
    return moved(world, -box.left, -box.top)
