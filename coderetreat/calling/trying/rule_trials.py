"""Trying each of their functions as the rule for one cell."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, product

from coderetreat.calling.observing.examples import Examples
from coderetreat.calling.observing.fragments import Lines, function_source
from coderetreat.calling.observing.inventory import Inventory, Routine
from coderetreat.calling.observing.shapes import shape_of
from coderetreat.calling.reading import names
from coderetreat.calling.trying.candidates import Candidate, Fit
from coderetreat.calling.trying.rule_calls import (
    NOT_WRITTEN,
    WHOLE_BLOCK,
    RuleCall,
    with_a_state_and_a_count,
    with_a_world_and_a_place,
    with_only_a_count,
)
from coderetreat.calling.trying.rule_readers import Aftermath, RuleReaders
from coderetreat.calling.worlds.builders import Builders
from coderetreat.calling.worlds.states import States
from coderetreat.calling.wrapping.attempts import Budget, Failure, attempt
from coderetreat.diagnosis.progress import Answer, Progress
from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.boards import Board
from coderetreat.life.reference import BIRTH, CASES, SURVIVAL

PARAMETERS = "state, neighbours"
SECONDS_A_FUNCTION = 2


@dataclass(frozen=True)
class Trial:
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


class RuleTrials:
    def __init__(
        self, inventory: Inventory, examples: Examples, states: list[States], budget: Budget
    ) -> None:
        self._inventory, self._examples = inventory, examples
        self._states, self._budget = states, budget
        self._readers = RuleReaders(inventory, states)

    def rounds(self, routines: list[Routine]) -> Iterator[list[Candidate]]:
        """Tries the functions with a count first, and then with a world in which to count."""
        inventory = self._inventory
        routines = sorted(
            routines, key=lambda each: not inventory.outline.may_be_a_rule(each.definition)
        )
        halves = self._best_of_each((each, [with_only_a_count(each)]) for each in routines)
        whole = self._best_of_each(
            (each, (with_a_state_and_a_count(each, states, inventory) for states in self._states))
            for each in routines
        )
        yield self._candidates(whole, halves)
        if deciding := [each for each in routines if inventory.outline.decides(each.definition)]:
            builders = Builders(inventory, self._examples, self._states, Board(3, 3), self._budget)
            worlds = [*builders.of_plain_data(), *builders.of_classes(inventory.plain_classes)]
            counting = self._best_of_each(
                (each, (with_a_world_and_a_place(each, world, inventory) for world in worlds))
                for each in deciding
            )
            yield self._candidates(counting, [])

    def _best_of_each(
        self, calls: Iterable[tuple[Routine, Iterable[Iterable[RuleCall]]]]
    ) -> list[Trial]:
        best = []
        for routine, ways in calls:
            trials = []
            for trial in filter(_may_be_a_rule, self._trials(routine, chain.from_iterable(ways))):
                trials.append(trial)
                is_untested = not self._examples.direct(routine.definition)
                if trial.is_exact and (trial.is_as_tested or is_untested):
                    break
            best += [max(trials, key=_merit)] if trials else []
        return best

    def _trials(self, routine: Routine, calls: Iterable[RuleCall]) -> Iterator[Trial]:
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
            seen = [Aftermath(*each) for each in outcomes if not isinstance(each, Failure)]
            crashes_for_them = is_as_tested and self._examples.crash_in(routine.definition)
            unread = [("return result",)] * crashes_for_them
            for reading in self._readers.readings(routine, call, seen) if seen else unread:
                whole = (*lines, *reading)
                progress = self._progress(whole)
                # A field that reads the same without the call only holds what we put in.
                without = self._progress((*lines[:-1], *reading))
                changed = {
                    a for a, b in zip(progress.answers, without.answers, strict=True) if a != b
                }
                if changed - {Answer.CRASHES} or not seen:
                    yield Trial(routine, call, whole, progress, is_as_tested)

    def _is_as_tested(self, routine: Routine, call: RuleCall) -> bool:
        if not self._examples.direct(routine.definition):
            return False
        given = ", ".join(filter(None, (call.receiver, *call.arguments)))
        lines = (*call.lines(routine)[:-1], f"return [{given}]")
        function = self._inventory.function(PARAMETERS, lines)
        passed = [attempt(function, *case) for case in product((0, 1), (1, 3))]
        columns = zip(*(each for each in passed if not isinstance(each, Failure)), strict=True)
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

    def _candidates(self, whole: list[Trial], halves: list[Trial]) -> list[Candidate]:
        """Makes candidates of the trials, and joins halves such as `survives` and `is_born`.

        The pair may not yet have written the function that calls both.
        """
        halves = [*halves, *filter(_is_only_a_half, whole)]
        whole = [each for each in whole if each not in halves]
        parts = [*halves, *(each for each in whole if _is_named_as_a_half(each))]
        dead = list(filter(_is_for_the_dead, parts))
        living = [each for each in parts if each not in dead]
        pairs: list[tuple[Trial | None, Trial | None]] = [
            *((each, None) for each in living if each in halves),
            *((None, each) for each in dead if each in halves),
            *product(living, dead),
        ]
        found = [(self._candidate(each, each.lines, each.call.words), [each]) for each in whole]
        found += [(self._joined(*pair), list(filter(None, pair))) for pair in pairs]
        named = [each for each in whole if _is_named_as_the_whole_rule(each)]
        return [
            candidate
            for candidate, used in found
            if candidate.fit is Fit.EXACT or used[0] in named or self._is_all_there_is(used)
        ]

    def _is_all_there_is(self, used: list[Trial]) -> bool:
        """Whether these functions are linked to all their code that decides a cell's fate.

        If not, a rule that seems to be missing may be in another function.
        """
        outline, theirs = self._inventory.outline, [each.routine.definition for each in used]
        deciding = (
            d for d in outline.definitions if outline.decides(d) and not outline.iterates(d)
        )
        return all(any(outline.are_linked(one, each) for each in theirs) for one in deciding)

    def _joined(self, living: Trial | None, dead: Trial | None) -> Candidate:
        for_the_living = [f"    {line}" for line in living.lines] if living else [NOT_WRITTEN]
        lines = ("if state:", *for_the_living, *(dead.lines if dead else [NOT_WRITTEN.strip()]))
        first = living or dead
        assert first
        other = f", with {dead.routine.definition.title} for a dead cell" if living and dead else ""
        return self._candidate(first, lines, first.call.words + other)

    def _candidate(self, trial: Trial, lines: Lines, words: str) -> Candidate:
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


def _may_be_a_rule(trial: Trial) -> bool:
    """Whether the count seems to decide the answer. A mere getter also answers all 18 cases."""
    call, progress = trial.call, trial.progress
    if call.count is WHOLE_BLOCK:  # with the neighbours alone, the same code would be a bug
        parameter, name = call.gives_the_count_to(trial.routine), trial.routine.definition.name
        is_promised_eight = names.means_the_neighbours(parameter) or name == "next_state"
        return trial.is_exact and (names.means_the_whole_block(parameter) or not is_promised_eight)
    if call.has_no_state:
        is_half_of_life = progress.counts_that_live(alive=True) in (BIRTH, SURVIVAL)
        return is_half_of_life or trial.names_the_count
    return trial.count_matters or trial.names_the_count


def _merit(trial: Trial) -> tuple[object, ...]:
    """A sort key for trials. Evidence of the order of arguments outranks having few mistakes.

    A half-written rule can look more like Life with its arguments exchanged.
    """
    return (
        trial.is_exact,
        trial.is_as_tested,
        trial.names_the_count,
        trial.count_matters,
        trial.call.states.is_labelled and trial.state_matters,
        -len(trial.progress.wrong),
    )


def _is_understood(trial: Trial) -> bool:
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


def _is_only_a_half(trial: Trial) -> bool:
    """Whether it is only for live cells, like `should_die`, or only for dead, like `is_born`."""
    name, progress = trial.routine.definition.name, trial.progress
    if names.means_only_dead(name):
        return progress.counts_that_live(alive=False) == set(range(9))
    return names.sounds_like_birth(name) and 2 not in progress.counts_that_live(alive=True)


def _is_named_as_the_whole_rule(trial: Trial) -> bool:
    return names.sounds_like_a_rule(trial.routine.definition.name) and not _is_named_as_a_half(
        trial
    )


def _is_named_as_a_half(trial: Trial) -> bool:
    return names.sounds_like_part_of_the_rules(trial.routine.definition.name)


def _is_for_the_dead(trial: Trial) -> bool:
    definition = trial.routine.definition
    if names.sounds_like_birth(definition.name) or names.means_dead(definition.owner or ""):
        return True
    lives_on_three = trial.progress.counts_that_live(alive=False) == BIRTH
    return lives_on_three and not names.sounds_like_a_rule(definition.name)
