"""Trying each of their functions as the step, on each world that can be built."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import Any

from coderetreat.adapters.attempts import Failure, attempt
from coderetreat.adapters.their_code import as_world, is_same_kind
from coderetreat.discovery.representations.builders import (
    Builder,
    Builders,
    needs_a_size,
    needs_a_square,
    with_its_side,
)
from coderetreat.discovery.representations.states import States
from coderetreat.discovery.tracing.examples import MORE_THAN_A_STATE, shape_of
from coderetreat.discovery.tracing.inventory import Routine, TheirClass, fields
from coderetreat.discovery.trials.candidates import (
    SMALL_BOARD,
    Candidate,
    Fit,
    closeness_of,
    soup_for,
)
from coderetreat.discovery.trials.examining import BROKE_DOWN, REFUSED, Examiner, StepTrial
from coderetreat.discovery.trials.step_calls import StepCall, Stepper, step_calls
from coderetreat.life.worlds import Board, World

SECONDS_A_FUNCTION = 4
LARGEST_BOARD = 40_000  # cells


class StepTrials:
    def __init__(self, examiner: Examiner, states: list[States]) -> None:
        self._examiner, self._states, self._budget = examiner, states, examiner.budget
        self._inventory, self._examples = examiner.inventory, examiner.examples
        self._trials: dict[Routine, list[StepTrial]] = defaultdict(list)
        self._too_slow: set[Routine] = set()

    def rounds(self, routines: list[Routine]) -> Iterator[list[Candidate]]:
        """Each round looks in less likely places than the last."""
        outline = self._inventory.outline
        likely = [routine for routine in routines if outline.may_be_a_step(routine.definition)]
        likely = likely or routines
        likely.sort(key=lambda step: (not step.definition.sounds_like_a_step, step.arity.start))
        classes = self._inventory.plain_classes
        worlds = [owner for owner in classes if _has_one_of(owner, likely)]
        others = [owner for owner in classes if owner not in worlds]
        builders = self._builders(SMALL_BOARD)
        plain, objects = builders.of_plain_data(), builders.of_classes(worlds)
        yield self._round(likely, [*objects, *plain], SMALL_BOARD)
        more = builders.of_classes(others)
        more += builders.of_games(worlds, [*objects, *more])
        yield self._round(likely, more, SMALL_BOARD)
        unlikely = [routine for routine in routines if routine not in likely]
        yield self._round(unlikely, [*objects, *plain, *more], SMALL_BOARD)
        for routine in likely:
            for board in self._examiner.sizes(routine):
                if board.width * board.height <= LARGEST_BOARD and self._may_try(routine):
                    yield self._round([routine], self._for_another_size(routine, board), board)

    def _builders(self, board: Board) -> Builders:
        return Builders(self._inventory, self._examples, self._states, board, self._budget)

    def _for_another_size(self, routine: Routine, board: Board) -> list[Builder]:
        """The builders to try on another size of board: those whose worlds the step accepted.

        If it accepted none, its class may insist on one size, so builders are sought at this size.
        """
        tried = [trial for trial in self._trials[routine] if trial.closeness > REFUSED]
        if tried or not routine.owner:
            return list(dict.fromkeys(trial.stepper.builder for trial in tried))
        return self._builders(board).of_classes([routine.owner])

    def _may_try(self, routine: Routine) -> bool:
        return self._budget.seconds_left > 0 and routine not in self._too_slow

    def _round(
        self, routines: list[Routine], builders: list[Builder], board: Board
    ) -> list[Candidate]:
        candidates: list[Candidate] = []
        for routine in routines:
            trials = list(self._every_trial(routine, builders, board))
            if board != SMALL_BOARD:
                trials = self._improvements(routine, trials, board)
            self._trials[routine] += trials
            if routine in self._too_slow:
                continue
            for trial in self._examiner.most_promising(trials):
                candidate = self._examiner.examined(routine, trial)
                if candidate.fit is Fit.EXACT or not self._examiner.may_misread(trial):
                    candidates.append(candidate)
                if candidate.fit is Fit.EXACT or not self._may_try(routine):
                    break
        return candidates

    def _every_trial(
        self, routine: Routine, builders: list[Builder], board: Board
    ) -> Iterator[StepTrial]:
        for builder in self._budget.as_far_as_it_goes(builders, SECONDS_A_FUNCTION):
            for call in step_calls(routine, builder, self._inventory, self._examples):
                if self._may_try(routine):
                    yield from self._tried(routine, builder, call, board)

    def _improvements(
        self, routine: Routine, trials: list[StepTrial], board: Board
    ) -> list[StepTrial]:
        """Another size of board is kept only if the step does better on it."""
        so_far = max((trial.closeness for trial in self._trials[routine]), default=0)
        least = max(0, so_far) if min(board.width, board.height) > 4 else 0.99
        return [trial for trial in trials if trial.closeness > least or trial.closeness == 1]

    def _tried(
        self, routine: Routine, builder: Builder, call: StepCall, board: Board
    ) -> Iterator[StepTrial]:
        lines = (*builder.lines, "run = None", f"return world, {call.expression}")
        if board.width != board.height and needs_a_square(*lines):
            return
        soup = soup_for(board, is_sized=needs_a_size(*lines))
        is_as_tested = self._is_as_tested(routine, builder, call, soup, board)
        outcome = self._run(lines, soup, board)
        if isinstance(outcome, Failure):
            if outcome.took_too_long:
                self._too_slow.add(routine)
                self._inventory.note_if_stuck(routine, outcome)
            got_going = issubclass(outcome.kind, LookupError | NameError | ImportError)
            has_arguments = len(call.arguments) > (1 if routine.owner else 0)  # besides `self`
            was_given_a_guess = has_arguments and not is_as_tested
            if was_given_a_guess and not got_going:
                return  # its error would be about our argument, and not about their code
            has_a_return = any(isinstance(node, ast.Return) for node in routine.definition.nodes)
            stepper = Stepper(builder, call, not has_a_return, builder.readings[0])
            yield StepTrial(stepper, board, BROKE_DOWN if got_going else REFUSED, is_as_tested)
            return
        world, result = outcome
        for is_in_place, answer in self._answers(builder, world, result, soup):
            for reading in builder.readings:
                got = attempt(as_world, self._inventory.value_of(reading, world=answer), len(soup))
                is_idle = is_in_place and got == soup and result is not None and result is not world
                if not (isinstance(got, Failure) or is_idle):
                    stepper = Stepper(builder, call, is_in_place, reading)
                    closeness = closeness_of(got, soup, board)
                    yield StepTrial(
                        stepper, board, closeness, is_as_tested, _is_like(answer, world)
                    )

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
        if isinstance(passed, Failure):
            return False
        return self._examples.are_like(routine.definition, [shape_of(value) for value in passed])

    def _answers(
        self, builder: Builder, world: Any, result: Any, soup: World
    ) -> list[tuple[bool, Any]]:
        """Where the next generation may be: in the world that was given, or in the result."""
        if isinstance(result, Iterator) and not fields(result):
            most = 10 * len(soup)
            result = attempt(list, islice(result, most))
            if isinstance(result, Failure) or len(result) == most:  # it may never end
                return []
        places = [(True, world)]
        if result is not None:
            places.append((False, result))
        return places[::-1] if builder.container else places


def _has_one_of(owner: TheirClass, routines: list[Routine]) -> bool:
    bases = owner.value.__mro__
    return any(routine.owner.value in bases for routine in routines if routine.owner)


def _is_like(answer: Any, world: Any) -> bool:
    """Whether the answer is the same kind of thing as the world. Rows of counts are not cells."""
    if answer is world:
        return True
    if not is_same_kind(answer, world):
        return False
    return not any(MORE_THAN_A_STATE in path for path in shape_of(answer) - shape_of(world))
