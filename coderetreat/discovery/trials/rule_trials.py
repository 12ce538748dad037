"""Trying each of their functions as the rule for one cell."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from coderetreat.adapters.attempts import Budget, Failure, attempt
from coderetreat.diagnosis.progress import Answer, Progress
from coderetreat.discovery.reading import names
from coderetreat.discovery.representations.builders import Builders, Lines
from coderetreat.discovery.representations.states import States
from coderetreat.discovery.tracing.examples import Examples, shape_of
from coderetreat.discovery.tracing.inventory import Inventory, Routine, function_source
from coderetreat.discovery.trials import rule_calls
from coderetreat.discovery.trials.candidates import Candidate, Fit
from coderetreat.discovery.trials.rule_calls import NOT_WRITTEN, RuleCall
from coderetreat.life.rules import BIRTH, CASES, SURVIVAL
from coderetreat.life.solution import Abilities, Extent
from coderetreat.life.worlds import Board

PARAMETERS = "state, neighbours"
SECONDS_A_FUNCTION = 2


@dataclass(frozen=True)
class RuleTrial:
    """One function, called in one way on all 18 cases: live or dead, with 0 to 8 neighbours."""

    routine: Routine
    call: RuleCall
    lines: Lines  # the whole of a `next_state`
    progress: Progress
    is_as_tested: bool  # their tests pass the same kinds of thing, in the same order

    @property
    def is_exact(self) -> bool:
        return self.progress.is_complete and not self.progress.wrong

    @property
    def names_the_count(self) -> bool:
        return names.means_a_count(self.call.gives_the_count_to(self.routine))

    @property
    def count_matters(self) -> bool:
        halves = self.progress.answers[:9], self.progress.answers[9:]
        return any({Answer.LIVES, Answer.DIES} <= set(half) for half in halves)

    @property
    def state_matters(self) -> bool:
        return self.progress.answers[:9] != self.progress.answers[9:]


class RuleMerits(NamedTuple):
    """What tells apart the ways to call one rule, most important first."""

    is_exact: bool
    is_as_tested: bool
    names_the_count: bool
    count_matters: bool
    labelled_state_matters: bool
    minus_its_mistakes: int


class RuleTrials:
    def __init__(
        self, inventory: Inventory, examples: Examples, states: list[States], budget: Budget
    ) -> None:
        self._inventory, self._examples = inventory, examples
        self._states, self._budget = states, budget
        self._readers = rule_calls.RuleReaders(inventory, states)

    def rounds(self, routines: list[Routine]) -> Iterator[list[Candidate]]:
        """Tries the functions with a count first, and then with a world in which to count."""
        inventory, outline = self._inventory, self._inventory.outline
        routines = sorted(routines, key=lambda rule: not outline.may_be_a_rule(rule.definition))
        halves = self._best_of_each(routines, rule_calls.with_only_a_count)
        whole = self._best_of_each(routines, self._calls_with_a_state)
        yield self._candidates(whole, halves)
        deciding = [routine for routine in routines if outline.decides(routine.definition)]
        if not deciding:
            return
        builders = Builders(inventory, self._examples, self._states, Board(3, 3), self._budget)
        worlds = [*builders.of_plain_data(), *builders.of_classes(inventory.plain_classes)]

        def calls_with_a_world(routine: Routine) -> Iterator[RuleCall]:
            for world in worlds:
                yield from rule_calls.with_a_world_and_a_place(routine, world, inventory)

        yield self._candidates(self._best_of_each(deciding, calls_with_a_world), [])

    def _calls_with_a_state(self, routine: Routine) -> Iterator[RuleCall]:
        for states in self._states:
            yield from rule_calls.with_a_state_and_a_count(routine, states, self._inventory)

    def _best_of_each(
        self, routines: list[Routine], calls_to: Callable[[Routine], Iterable[RuleCall]]
    ) -> list[RuleTrial]:
        best = []
        for routine in routines:
            trials = []
            for trial in filter(_may_be_a_rule, self._trials(routine, calls_to(routine))):
                trials.append(trial)
                is_untested = not self._examples.direct(routine.definition)
                if trial.is_exact and (trial.is_as_tested or is_untested):
                    break
            if trials:
                best.append(max(trials, key=_merit))
        return best

    def _trials(self, routine: Routine, calls: Iterable[RuleCall]) -> Iterator[RuleTrial]:
        for call in self._budget.as_far_as_it_goes(calls, SECONDS_A_FUNCTION):
            self._inventory.restore_globals()
            lines = call.lines(routine)
            body = ("cell = listener = None", *lines, "return result, cell, listener")
            function = self._inventory.function(PARAMETERS, body)
            is_as_tested = self._is_as_tested(routine, call)
            first = attempt(function, 1, 2)
            if isinstance(first, Failure) and first.took_too_long:
                self._inventory.note_if_stuck(routine, first)
                return
            if isinstance(first, Failure) and first.kind is TypeError and not is_as_tested:
                continue
            outcomes = (attempt(function, int(alive), count) for alive, count in CASES)
            seen = [outcome for outcome in outcomes if not isinstance(outcome, Failure)]
            readings: Iterable[Lines] = []
            if seen:
                readings = self._readers.readings(routine, call, seen)
            elif is_as_tested and self._examples.crash_in(routine.definition):
                readings = [("return result",)]  # it crashes for them too
            for reading in readings:
                whole = (*lines, *reading)
                progress = self._progress(whole)
                # A field that reads the same without the call only holds what we put in.
                without = self._progress((*lines[:-1], *reading))
                compared = zip(progress.answers, without.answers, strict=True)
                changed = {after for after, before in compared if after != before}
                if changed - {Answer.CRASHES} or not seen:
                    yield RuleTrial(routine, call, whole, progress, is_as_tested)

    def _is_as_tested(self, routine: Routine, call: RuleCall) -> bool:
        if not self._examples.direct(routine.definition):
            return False
        given = (call.receiver, *call.arguments) if call.receiver else call.arguments
        lines = (*call.lines(routine)[:-1], f"return [{', '.join(given)}]")
        function = self._inventory.function(PARAMETERS, lines)
        passed = [attempt(function, *case) for case in product((0, 1), (1, 3))]
        rows = [arguments for arguments in passed if not isinstance(arguments, Failure)]
        columns = zip(*rows, strict=True)
        shapes = [shape_of(*values) for values in columns]
        return bool(shapes) and self._examples.are_like(routine.definition, shapes)

    def _progress(self, lines: Lines) -> Progress:
        function = self._inventory.function(PARAMETERS, lines)

        def answer(alive: bool, count: int) -> Answer:
            got = attempt(lambda: bool(function(int(alive), count)))
            if isinstance(got, Failure):
                return Answer.NOT_WRITTEN if got.kind is NotImplementedError else Answer.CRASHES
            return Answer.LIVES if got else Answer.DIES

        return Progress(tuple(answer(*case) for case in CASES))

    def _candidates(self, whole: list[RuleTrial], halves: list[RuleTrial]) -> list[Candidate]:
        """Makes candidates of the trials, and joins halves such as `survives` and `is_born`.

        The pair may not yet have written the function that calls both.
        """
        halves = [*halves, *filter(_is_only_a_half, whole)]
        whole = [trial for trial in whole if trial not in halves]
        parts = [*halves, *(trial for trial in whole if _is_named_as_a_half(trial))]
        dead = list(filter(_is_for_the_dead, parts))
        living = [trial for trial in parts if trial not in dead]
        pairs: list[tuple[RuleTrial | None, RuleTrial | None]] = [
            *((trial, None) for trial in living if trial in halves),
            *((None, trial) for trial in dead if trial in halves),
            *product(living, dead),
        ]
        found = [
            (self._candidate(trial, trial.lines, trial.call.words), [trial]) for trial in whole
        ]
        for pair in pairs:
            found.append((self._joined(*pair), [half for half in pair if half]))
        named = [trial for trial in whole if _is_named_as_the_whole_rule(trial)]
        return [
            candidate
            for candidate, used in found
            if candidate.fit is Fit.EXACT or used[0] in named or self._leaves_out_no_rule(used)
        ]

    def _leaves_out_no_rule(self, used: list[RuleTrial]) -> bool:
        """Whether these functions are linked to all their code that decides a cell's fate.

        If not, a rule that seems to be missing may be in another function.
        """
        outline = self._inventory.outline
        for definition in outline.definitions:
            if not outline.decides(definition) or outline.iterates(definition):
                continue
            if not any(outline.are_linked(definition, trial.routine.definition) for trial in used):
                return False
        return True

    def _joined(self, living: RuleTrial | None, dead: RuleTrial | None) -> Candidate:
        for_the_living = [f"    {line}" for line in living.lines] if living else [NOT_WRITTEN]
        for_the_dead = dead.lines if dead else [NOT_WRITTEN.strip()]
        lines = ("if state:", *for_the_living, *for_the_dead)
        first = living or dead
        assert first
        other = f", with {dead.routine.definition.title} for a dead cell" if living and dead else ""
        return self._candidate(first, lines, first.call.words + other)

    def _candidate(self, trial: RuleTrial, lines: Lines, words: str) -> Candidate:
        progress = self._progress(lines)
        is_right_so_far = not progress.wrong and bool(progress.counts_that_live(alive=True))
        if is_right_so_far and progress.is_complete:
            fit = Fit.EXACT
        elif is_right_so_far or progress.is_nearly_life or _is_understood(trial):
            fit = Fit.KNOWN_BUG
        else:
            fit = Fit.ANSWERS
        unwritten = progress.answers.count(Answer.NOT_WRITTEN)
        return Candidate(
            trial.routine.definition,
            self._inventory.adapter(function_source("next_state", PARAMETERS, lines)),
            words,
            Abilities(Extent.ONE_CELL),
            fit,
            closeness=1 - (len(progress.wrong) + unwritten) / len(CASES),
            looks_like_life=is_right_so_far or progress.is_nearly_life,
            keeps_no_survivor=not progress.counts_that_live(alive=True) & SURVIVAL,
            follows_their_tests=trial.is_as_tested,
        )


def _may_be_a_rule(trial: RuleTrial) -> bool:
    """Whether the count seems to decide the answer. A mere getter also answers all 18 cases."""
    call, progress = trial.call, trial.progress
    if call.count is rule_calls.WHOLE_BLOCK:
        # With the neighbours alone, the same code would be a bug.
        parameter, name = call.gives_the_count_to(trial.routine), trial.routine.definition.name
        is_promised_eight = names.means_the_neighbours(parameter) or name == "next_state"
        return trial.is_exact and (names.means_the_whole_block(parameter) or not is_promised_eight)
    if call.has_no_state:
        is_half_of_life = progress.counts_that_live(alive=True) in (BIRTH, SURVIVAL)
        return is_half_of_life or trial.names_the_count
    return trial.count_matters or trial.names_the_count


def _merit(trial: RuleTrial) -> RuleMerits:
    """Evidence of the order of arguments outranks having few mistakes.

    A half-written rule can look more like Life with its arguments exchanged.
    """
    return RuleMerits(
        is_exact=trial.is_exact,
        is_as_tested=trial.is_as_tested,
        names_the_count=trial.names_the_count,
        count_matters=trial.count_matters,
        labelled_state_matters=trial.call.states.is_labelled and trial.state_matters,
        minus_its_mistakes=-len(trial.progress.wrong),
    )


def _is_understood(trial: RuleTrial) -> bool:
    """Whether a wrong answer is its own, and does not come from how we are calling it."""
    call, definition = trial.call, trial.routine.definition
    crashes = trial.progress.answers.count(Answer.CRASHES)
    if trial.is_as_tested and call.states.is_labelled:
        return True
    knows_the_order = trial.names_the_count or len(call.arguments) < 2 or call.count is None
    ignores_a_value = not definition.mentions.issuperset(definition.parameters)
    counts_our_states = trial.count_matters and (call.count is None or call.count.shows_states)
    knows_the_states = trial.state_matters or counts_our_states or ignores_a_value
    knows_both = knows_the_order and (knows_the_states or call.has_no_state)
    return knows_both and call.states.is_labelled and crashes < len(CASES) / 2


def _is_only_a_half(trial: RuleTrial) -> bool:
    """Whether it is only for live cells, like `should_die`, or only for dead, like `is_born`."""
    name, progress = trial.routine.definition.name, trial.progress
    if names.means_only_dead(name):
        return progress.counts_that_live(alive=False) == set(range(9))
    return names.sounds_like_birth(name) and 2 not in progress.counts_that_live(alive=True)


def _is_named_as_the_whole_rule(trial: RuleTrial) -> bool:
    name = trial.routine.definition.name
    return names.sounds_like_a_rule(name) and not _is_named_as_a_half(trial)


def _is_named_as_a_half(trial: RuleTrial) -> bool:
    return names.sounds_like_part_of_the_rules(trial.routine.definition.name)


def _is_for_the_dead(trial: RuleTrial) -> bool:
    definition = trial.routine.definition
    if names.sounds_like_birth(definition.name) or names.means_dead(definition.owner or ""):
        return True
    lives_on_three = trial.progress.counts_that_live(alive=False) == BIRTH
    return lives_on_three and not names.sounds_like_a_rule(definition.name)
