"""Looks closer at the most promising trials of a step, and turns them into candidates."""

from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from coderetreat.adapters.attempts import Budget, Failure, attempt, lines_run
from coderetreat.adapters.solutions import Harness, world_adapter
from coderetreat.adapters.their_code import TheirCode
from coderetreat.diagnosis.probes import BLOCK
from coderetreat.discovery.representations.builders import needs_a_size, needs_a_square
from coderetreat.discovery.representations.extents import (
    OBLONGS,
    ROUND_THE_ORIGIN,
    answer_of,
    ends_at_zero,
    measure,
    their_sizes,
)
from coderetreat.discovery.tracing.examples import Examples
from coderetreat.discovery.tracing.inventory import Inventory, Routine
from coderetreat.discovery.trials.candidates import (
    Candidate,
    Fit,
    fit_of_a_wrong_step,
    is_exact,
    lively_soup,
    right_on_any_edges,
    soup_for,
)
from coderetreat.discovery.trials.step_calls import Stepper
from coderetreat.life.solution import Abilities
from coderetreat.life.worlds import Board, Box, World, moved

TRIALS_TO_COMPARE, TRIALS_TO_EXAMINE = 40, 4  # of each function
# Closeness to Life is from 0 to 1 for an answer. These are for a call that gave none.
BROKE_DOWN, REFUSED = -1, -2


@dataclass(frozen=True)
class StepTrial:
    """One soup (a random world), stepped once in one way."""

    stepper: Stepper
    board: Board
    closeness: float
    is_as_tested: bool  # their tests pass the same kinds of thing
    keeps_its_kind: bool = False  # its answer is fit to be stepped again


class StepMerits(NamedTuple):
    """What tells apart ways that do equally well on one soup, most important first."""

    is_right_on_other_soups: bool
    is_right_on_other_boards: bool
    is_square_by_design: bool
    is_as_tested: bool
    keeps_its_kind: bool
    is_right_on_its_own_output: bool
    answers_on_other_boards: bool

    @property
    def is_flawless(self) -> bool:
        is_right = self.is_right_on_other_soups and self.is_right_on_other_boards
        return is_right and self.keeps_its_kind and self.is_right_on_its_own_output


@dataclass
class Examiner:
    inventory: Inventory
    examples: Examples
    code: TheirCode
    twist: str | None
    budget: Budget
    _diagnosed: dict[tuple[str, Abilities], tuple[Fit, bool]] = field(default_factory=dict)

    def most_promising(self, trials: list[StepTrial]) -> list[StepTrial]:
        """The few trials that are worth examining.

        They are the best of all, the best that calls it as their tests do, and then one for each
        other score of closeness.
        """
        trials = sorted(trials, key=self.may_misread)
        trials.sort(key=_first_impression, reverse=True)
        leaders = trials[:TRIALS_TO_COMPARE]
        tied = [trial for trial in leaders if trial.closeness == leaders[0].closeness]
        if len(tied) > 1 and tied[0].closeness != REFUSED:
            if tied[0].closeness > 0:
                ranked = self._by_merit(tied)
            else:
                ranked = sorted(tied, key=self._lines_run, reverse=True)
            trials[: len(ranked)] = ranked
        answering = [trial for trial in trials if trial.closeness > 0]
        one_per_score = {trial.closeness: trial for trial in reversed(answering)}
        as_tested = [trial for trial in trials if trial.is_as_tested]
        promising = [
            *trials[:1],
            *as_tested[:1],
            *answering[1:2],
            *reversed(one_per_score.values()),
        ]
        return list(dict.fromkeys(promising))[:TRIALS_TO_EXAMINE]

    def may_misread(self, trial: StepTrial) -> bool:
        """After a twist a world holds more than its live cells, so only its getter is trusted."""
        getter = trial.stepper.builder.getter
        return bool(self.twist and getter and trial.stepper.reading != getter)

    def _by_merit(self, tied: list[StepTrial]) -> list[StepTrial]:
        """Ranks tied trials, best first. It stops at a flawless one, and leaves out the rest."""
        merits = {}
        for trial in tied:
            merits[trial] = self._merits(trial)
            if merits[trial].is_flawless or (trial.closeness < 1 and not self.budget.seconds_left):
                break
        return sorted(merits, key=merits.__getitem__, reverse=True)

    def _lines_run(self, trial: StepTrial) -> int:
        """If no way answers, the likeliest is the one that runs most lines of their code."""
        harness = trial.stepper.harness(self.inventory, self.code)
        return lines_run(self.code.folder, next, harness.run(lively_soup(trial.board), trial.board))

    def _merits(self, trial: StepTrial) -> StepMerits:
        """Tests a tied trial further, so that they are not blamed for a poor way of calling."""
        self.inventory.restore_globals()
        harness, stepper = trial.stepper.harness(self.inventory, self.code), trial.stepper
        lines = (*stepper.builder.lines, stepper.call.expression)
        is_sized = needs_a_size(*lines)
        soups = [soup_for(trial.board, number, is_sized=is_sized) for number in range(4)]
        oblongs = [(lively_soup(board), board) for board in OBLONGS]
        elsewhere = oblongs if is_sized else [(ROUND_THE_ORIGIN, None)]

        def is_right(soup: World, board: Board | None) -> bool:
            return answer_of(harness, soup, board) in right_on_any_edges(soup, board)

        run = attempt(lambda: list(islice(harness.run(soups[0], trial.board), 2)))
        return StepMerits(
            is_right_on_other_soups=all(is_right(soup, trial.board) for soup in soups),
            is_right_on_other_boards=all(is_right(soup, board) for soup, board in elsewhere),
            is_square_by_design=needs_a_square(*lines),
            is_as_tested=trial.is_as_tested,
            keeps_its_kind=trial.keeps_its_kind,
            is_right_on_its_own_output=(
                not isinstance(run, Failure) and run[1] in right_on_any_edges(run[0], trial.board)
            ),
            answers_on_other_boards=all(
                answer_of(harness, soup, board) is not None for soup, board in elsewhere
            ),
        )

    def examined(self, routine: Routine, trial: StepTrial) -> Candidate:
        self.inventory.restore_globals()
        definition, outline = routine.definition, self.inventory.outline
        harness = trial.stepper.harness(self.inventory, self.code)
        adapter = trial.stepper.adapter(self.inventory)
        is_worth_it = trial.closeness > 0.5 or outline.may_be_a_step(definition)
        abilities = measure(harness, self.sizes(routine), adapter) if is_worth_it else Abilities()
        solution = world_adapter(harness, abilities) if is_worth_it else None
        fit = Fit.ANSWERS if trial.closeness >= 0 else Fit.CRASHES
        looks_like_life = False
        may_be_exact = trial.closeness == 1 or abilities.size is not None
        if solution and may_be_exact and is_exact(solution, self.twist):
            fit, looks_like_life = Fit.EXACT, True
        elif solution and trial.closeness not in (0, REFUSED) and not self.twist:
            way = adapter, abilities
            if way not in self._diagnosed:  # one way comes up again on each size of board
                self._diagnosed[way] = fit_of_a_wrong_step(solution)
            fit, looks_like_life = self._diagnosed[way]
        return Candidate(
            definition,
            adapter,
            trial.stepper.builder.words,
            abilities,
            fit,
            trial.closeness,
            looks_like_life,
            keeps_no_survivor=fit is Fit.KNOWN_BUG and not _keeps_a_block(harness, trial.board),
            may_be_a_growing_board=fit is Fit.EXACT and ends_at_zero(harness, abilities),
            follows_their_tests=(
                trial.is_as_tested and self._sees_what_their_tests_see(routine, trial, harness)
            ),
            container=trial.stepper.builder.container,
        )

    def _sees_what_their_tests_see(
        self, routine: Routine, trial: StepTrial, harness: Harness
    ) -> bool:
        """Whether we see the same result as their tests do, so that it is fair to judge by it.

        The same arguments are not enough: their tests may call something else first, or read the
        answer from somewhere else.
        """
        definition, outline = routine.definition, self.inventory.outline
        if trial.closeness < 0:
            return self.examples.crash_in(definition)
        if trial.closeness == 0:  # it seems to do nothing, which their own test has to confirm
            return any(
                example.is_from_a_failing_test for example in self.examples.direct(definition)
            )
        soups = [lively_soup(trial.board, number) for number in range(6)]
        answers = [answer_of(harness, soup, trial.board) or frozenset() for soup in soups]
        if not any(answers):  # the deciding may be in a call that has to come first
            others = (
                other for other in outline.definitions if not outline.are_linked(other, definition)
            )
            return not any(map(outline.decides_for_many, others))
        steps = list(zip(soups, answers, strict=True))
        changed = {cell for soup, answer in steps for cell in soup ^ answer}
        is_right = all(answer in right_on_any_edges(soup, trial.board) for soup, answer in steps)
        only_moves_the_origin = not (self.twist and is_right) and all(
            _at_the_origin(answer) in map(_at_the_origin, right_on_any_edges(soup, trial.board))
            for soup, answer in steps
        )
        gives_a_world = trial.keeps_its_kind or trial.stepper.is_in_place
        return gives_a_world and len(changed) > 1 and not only_moves_the_origin

    def sizes(self, routine: Routine) -> list[Board]:
        outline = self.inventory.outline
        nodes = outline.reach(routine.definition)
        for definition in outline.definitions:
            if definition.name == "__init__":
                nodes += definition.nodes
        examples = self.examples.of(routine.definition.title)
        shown = [size for example in examples for size in example.sizes]
        return their_sizes(nodes, self.inventory.variables(), shown)


def _first_impression(trial: StepTrial) -> tuple[float, bool, bool]:
    return trial.closeness, trial.is_as_tested, trial.keeps_its_kind


def _keeps_a_block(harness: Harness, board: Board) -> bool:
    block = moved(BLOCK, 1, 1)
    return bool(block & (answer_of(harness, block, board) or frozenset()))


def _at_the_origin(world: World) -> World:
    box = Box.bounding(world)
    return moved(world, -box.left, -box.top)
