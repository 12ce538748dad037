"""Trying each of their functions as the rule for one cell."""

import ast
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, takewhile
from numbers import Integral
from typing import Any

from coderetreat.calling import names
from coderetreat.calling.attempts import Failure, attempt
from coderetreat.calling.builders import Builders
from coderetreat.calling.catalog import Catalog, Routine, fields, function_source
from coderetreat.calling.findings import Finding, Grade
from coderetreat.calling.readers import tests_for_life
from coderetreat.calling.rule_calls import (
    RuleCall,
    in_two_halves,
    with_a_state_and_a_count,
    with_a_world_and_a_place,
)
from coderetreat.calling.states import States
from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.boards import Board
from coderetreat.life.reference import CASES, lives

PARAMETERS = "state, neighbours"
SECONDS_A_FUNCTION = 1
NEAR = 3  # of the 18 cases
Answers = list[bool | None]  # one for each case; None after a crash


@dataclass(frozen=True)
class _Trial:
    call: RuleCall
    verdict: str  # an expression that is true if the cell lives
    answers: Answers

    @property
    def wrong(self) -> int:
        pairs = zip(CASES, self.answers, strict=True)
        return sum(answer not in (None, lives(*case)) for case, answer in pairs)

    @property
    def crashes(self) -> int:
        return self.answers.count(None)


class RuleSearch:
    def __init__(self, catalog: Catalog, states: list[States]) -> None:
        self._catalog = catalog
        self._examples = {
            each: catalog.value_of(f"{each.live}, {each.dead}", x=0, y=0) for each in states
        }
        self._tests = {
            each: tests_for_life([live], [dead], catalog)
            for each, (live, dead) in self._examples.items()
        }

    def finding(self, routine: Routine) -> Finding | None:
        calls = (with_a_state_and_a_count(routine, each, self._catalog) for each in self._examples)
        return self._best(routine, chain.from_iterable(calls))

    def unusual_findings(self, routines: list[Routine]) -> Iterator[Finding]:
        """Such calls can make a helper look like a rule, so only a close match counts."""
        for routine, call in in_two_halves(routines):
            if (finding := self._best(routine, [call])) and finding.grade is Grade.EXACT:
                yield finding
                return
        counting = [each for each in routines if self._catalog.outline.counts(each.definition)]
        builders = Builders(self._catalog, list(self._examples), Board(3, 3))
        worlds = list(builders.direct()) if counting else []
        for routine in counting:
            calls = (with_a_world_and_a_place(routine, each, self._catalog) for each in worlds)
            finding = self._best(routine, chain.from_iterable(calls))
            if finding and finding.grade >= Grade.KNOWN_BUG and finding.likeness > 0.8:
                yield finding

    def _best(self, routine: Routine, calls: Iterable[RuleCall]) -> Finding | None:
        trials = []
        for trial in self._trials(routine, calls):
            trials.append(trial)
            if not trial.wrong + trial.crashes:
                break
        if not trials:
            return None
        best = min(trials, key=lambda each: (each.wrong + each.crashes, each.wrong))
        function = function_source(
            "next_state", PARAMETERS, [*best.call.lines, f"return {best.verdict}"]
        )
        source = self._catalog.module_source(function)
        likeness = 1 - (best.wrong + best.crashes) / len(CASES)
        grade, abilities = _grade(best, routine), Abilities(Extent.ONE_CELL)
        return Finding(routine.definition, grade, source, best.call.words, abilities, likeness)

    def _trials(self, routine: Routine, calls: Iterable[RuleCall]) -> Iterator[_Trial]:
        deadline = time.process_time() + SECONDS_A_FUNCTION
        for call in takewhile(lambda _: time.process_time() < deadline, calls):
            self._catalog.restore_globals()
            lines = ["cell = None", *call.lines, "return cell, result"]
            function = self._catalog.function(PARAMETERS, lines)
            first = attempt(function, 1, 2)
            if isinstance(first, Failure) and first.took_too_long:
                return
            if isinstance(first, Failure) and isinstance(attempt(function, 1, 1), Failure):
                continue
            outcomes = [attempt(function, int(alive), count) for alive, count in CASES]
            for verdict in self._verdicts(routine, call.states, outcomes):
                yield _Trial(call, verdict, self._answers(call, verdict))

    def _answers(self, call: RuleCall, verdict: str) -> Answers:
        lines = [*call.lines, f"return bool({verdict})"]
        function = self._catalog.function(PARAMETERS, lines)
        answers = (attempt(function, int(alive), count) for alive, count in CASES)
        return [None if isinstance(answer, Failure) else answer for answer in answers]

    def _verdicts(self, routine: Routine, given: States, outcomes: list[Any]) -> Iterator[str]:
        """Each way to read the answer, from what came back or from what the cell has become."""
        answered = [each for each in outcomes if not isinstance(each, Failure)]
        subjects = {"result": [result for _, result in answered]}
        if given.is_object or routine.owner:
            cells = [cell for cell, _ in answered]
            subjects["cell"] = cells
            for name in fields(cells[-1]) if cells else ():
                subjects[f"cell.{name}"] = [getattr(cell, name, None) for cell in cells]
        for subject, values in subjects.items():
            if _holds_arrays(values) or all(value is None for value in values):
                continue
            for states in (given, *(each for each in self._examples if each.is_labelled)):
                if all(_is_one_of(value, *self._examples[states]) for value in values):
                    yield from (test.replace("{}", subject) for test in self._tests[states][:1])
                    break
            if all(_is_truth(value) or value is None for value in values):
                yield subject
                if subject == "result" and names.means_dead(routine.definition.name):
                    yield "not result"


def _holds_arrays(values: list[Any]) -> bool:
    return any(getattr(value, "ndim", 0) for value in values)


def _is_truth(value: object) -> bool:
    return (isinstance(value, Integral) or type(value).__module__ == "numpy") and value in (0, 1)


def _is_one_of(value: object, live: object, dead: object) -> bool:
    if isinstance(live, str | Integral | type):
        return type(value) in (type(live), type(dead)) and value in (live, dead)
    return type(value) in (type(live), type(dead))


def _grade(trial: _Trial, routine: Routine) -> Grade:
    if trial.crashes > NEAR + 3:
        return Grade.CRASHES
    births, survivals = trial.answers[:9], trial.answers[9:]
    if not trial.wrong and True in births and True in survivals:
        return Grade.EXACT if not trial.crashes else Grade.KNOWN_BUG
    name = routine.definition.name
    count_matters = any({True, False} <= set(half) for half in (births, survivals))
    # If the state changes nothing although the code looks at it, we may be writing it wrongly.
    is_understood = births != survivals or trial.call.proves_the_states or _ignores_a_value(routine)
    is_whole = True in births and True in survivals
    is_the_rule = names.sounds_like_a_rule(name) or (
        trial.wrong <= NEAR and (is_whole or not names.is_part_of_a_rule(name))
    )
    return Grade.KNOWN_BUG if count_matters and is_understood and is_the_rule else Grade.ANSWERS


def _ignores_a_value(routine: Routine) -> bool:
    nodes = routine.definition.nodes
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    if routine.owner and routine.arity.least == 2:
        parameters = parameters[1:]
    return not routine.definition.mentions.issuperset(parameters)
