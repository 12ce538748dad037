"""Gathers candidates from an adapter, --entry, the three names and trials, until one is sure."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from coderetreat.calling import names
from coderetreat.calling.attempts import Budget
from coderetreat.calling.calling import CallOptions
from coderetreat.calling.candidates import Candidate, Fit, Origin, uncalled
from coderetreat.calling.choosing import Choice, choose
from coderetreat.calling.contracts import GIVEN, Contract
from coderetreat.calling.entries import Entry, entry_called, find_adapter, find_entry
from coderetreat.calling.examining import Examiner
from coderetreat.calling.examples import Examples
from coderetreat.calling.importing import Importer
from coderetreat.calling.inventory import Inventory, Routine
from coderetreat.calling.named import of_a_named_function, of_an_adapter
from coderetreat.calling.outline import Definition, Outline
from coderetreat.calling.rule_trials import RuleTrials
from coderetreat.calling.shapes import shape_of
from coderetreat.calling.states import States, possible_states
from coderetreat.calling.step_trials import StepTrials
from coderetreat.calling.stubs import is_empty
from coderetreat.calling.their_code import TheirCode
from coderetreat.calling.their_tests import examples_from_their_tests
from coderetreat.life.solution import CodeError
from coderetreat.sources.python import Source

SECONDS_FOR_STEPS, SECONDS_FOR_RULES = 8, 4
Rounds = Iterator[list[Candidate]]
CONTRACT_SHAPES = {
    GIVEN[Contract.LIVE]: [shape_of({(0, 2)}, frozenset({(0, 2)}))],
    GIVEN[Contract.GRID]: [shape_of([[True, 1]])],
    GIVEN[Contract.RULE]: [shape_of(True, 1), shape_of(2)],
}


class Search:
    def __init__(self, outline: Outline, importer: Importer, options: CallOptions) -> None:
        self._outline, self._importer, self._options = outline, importer, options
        self._candidates: list[Candidate] = []
        self.unimported: dict[Source, CodeError] = {}

    def choice(self) -> Choice:
        outline, options = self._outline, self._options
        if adapter := find_adapter(outline.sources, self._importer.folder):
            return choose([of_an_adapter(adapter, outline, self._importer)], outline)
        if options.entry:
            flagged = self._definition(find_entry(outline.sources, options.entry))
            assert flagged
            self._try_named(flagged, Origin.FLAG)
            if not (self._choice().unwritten_step or is_empty(flagged.node)):
                return self._choice()
        else:
            if not options.has_a_new_world:
                self._candidates += map(
                    uncalled, filter(outline.may_be_a_step, outline.definitions)
                )
            self._try_the_steps()
        if not (self._has_a_sure_step() or options.twist):
            self._try_the_rules()
        return self._choice()

    def require_that_nothing_was_missed(self, choice: Choice) -> None:
        """Raises the import error of a file that may hold their step or rule.

        Otherwise a right rule in another file would pass, while their step went unchecked.
        """
        has_code_elsewhere = any(
            e.defines_anything and not e.is_test for e in self._outline.sources
        )
        for source, error in self.unimported.items():
            defined = re.findall(r"(?m)^\s*def\s+(?!test)(\w+)", source.text)  # it may not parse
            may_hold_the_code = not source.is_test or (bool(defined) and not has_code_elsewhere)
            may_hold_the_step = any(map(names.means_a_step, defined))
            if may_hold_the_code and (
                may_hold_the_step or not (choice.candidate or choice.unwritten_step)
            ):
                raise error

    def _choice(self) -> Choice:
        callable_ones = (e for e in self._candidates if e.definition.source not in self.unimported)
        return choose(list(callable_ones), self._outline)

    def _has_a_sure_step(self) -> bool:
        choice = self._choice()
        return bool(choice.is_sure and choice.candidate and choice.candidate.abilities.has_world)

    def _gather(self, rounds: Rounds) -> None:
        """Adds candidates until the choice is sure, and is exact or a known bug.

        A known bug ends the search only if their tests call the function in the same way.
        """
        for candidates in rounds:
            self._candidates += candidates
            choice = self._choice()
            best = choice.candidate if choice.is_sure else None
            is_known = best and best.follows_their_tests and best.fit >= Fit.KNOWN_BUG
            if best and (best.fit is Fit.EXACT or is_known):
                return

    def _try_the_steps(self) -> None:
        twist, sources = self._options.twist, self._outline.sources
        # After zombies or hexagons, `next_generation` may be their old Life, so it is not
        # preferred.
        contracts = [] if twist else [Contract.LIVE, Contract.GRID]
        for contract in [Contract.LIVE] if self._options.has_a_new_world else contracts:
            if named := self._definition(entry_called(contract, sources)):
                self._try_named(named, Origin.NAME)
                chosen = self._choice().candidate
                if chosen and chosen.definition is named and chosen.abilities.has_world:
                    return
        if not self._options.has_a_new_world:
            inventory = self._inventory
            self._gather(
                self._steps(
                    [
                        each
                        for each in inventory.routines
                        if not each.definition.is_stub
                        if inventory.uses_numpy
                        or self._outline.iterates(each.definition)
                        or each.definition.sounds_like_a_step
                    ]
                )
            )

    def _try_the_rules(self) -> None:
        named = self._definition(entry_called(Contract.RULE, self._outline.sources))
        if named and not is_empty(named.node):
            self._try_named(named, Origin.NAME)
        chosen = self._choice().candidate
        if not (chosen and chosen.definition is named and not chosen.abilities.has_world):
            routines = self._inventory.routines
            self._gather(self._rules([e for e in routines if not is_empty(e.definition.node)]))

    def _try_named(self, definition: Definition, origin: Origin) -> None:
        """Tries the function by its contract, and in other ways if that is not exactly right."""
        is_a_rule = definition.name == Contract.RULE and origin is Origin.NAME
        by_contract = of_a_named_function(definition, self._importer, self._options)
        if (
            definition.is_stub
            and not is_a_rule
            and (not by_contract or by_contract.abilities.has_world)
        ):
            self._candidates.append(replace(uncalled(definition), origin=origin))
            return
        found = [by_contract] if by_contract else [uncalled(definition)] * (not is_a_rule)
        self._candidates += (replace(each, origin=origin) for each in found)
        if by_contract and (by_contract.fit is Fit.EXACT or self._options.shape):
            return
        if not (routine := self._inventory.routine(definition)):
            return
        if by_contract and self._examples.direct(definition):
            self._candidates[-1] = self._as_their_tests_call_it(self._candidates[-1])
        for rounds in (self._rules([routine]), self._steps([routine] * (not is_a_rule))):
            self._gather(
                [replace(each, origin=origin) for each in candidates if self._may_differ(each)]
                for candidates in rounds
            )

    def _as_their_tests_call_it(self, by_contract: Candidate) -> Candidate:
        """If their tests pass it something else, then the contract is only a guess."""
        shapes = CONTRACT_SHAPES[by_contract.given]
        examples, definition = self._examples, by_contract.definition
        if examples.are_like(definition, shapes):
            return replace(by_contract, follows_their_tests=True)
        return replace(by_contract, is_by_contract=not examples.telling(definition))

    def _may_differ(self, found: Candidate) -> bool:
        """Whether a discovered way of calling keeps to --shape, and to what the name promises.

        `next_gen` has dead edges, and a `next_generation` on a set of (x, y) has no edges.
        """
        name, abilities = found.definition.name, found.abilities
        if self._options.shape and abilities.has_world:
            return abilities.has_edges == (self._options.shape == "grid")
        if name == Contract.GRID:
            return not abilities.wraps or self._options.edges == "wrap"
        lists_positions = found.container and found.container.lists_positions
        return not (name == Contract.LIVE and lists_positions and abilities.has_edges)

    def _steps(self, routines: list[Routine]) -> Rounds:
        if not routines:  # so their tests need not be run for examples
            return
        code, twist = TheirCode(self._importer.folder, "the step"), self._options.twist
        budget = Budget(SECONDS_FOR_STEPS)
        examiner = Examiner(self._inventory, self._examples, code, twist, budget)
        for states in self._states_to_try(routines):
            trials = StepTrials(self._inventory, self._examples, states, examiner, budget)
            yield from trials.rounds(routines)

    def _rules(self, routines: list[Routine]) -> Rounds:
        budget = Budget(SECONDS_FOR_RULES)
        for states in self._states_to_try(routines):
            yield from RuleTrials(self._inventory, self._examples, states, budget).rounds(routines)

    def _states_to_try(self, routines: list[Routine]) -> Iterator[list[States]]:
        """Yields the likely ways to write live and dead, then all if the choice is not sure."""
        if routines:
            yield (likely := [each for each in self._states if not each.is_far_fetched])
            if likely != self._states and not self._choice().is_sure:
                yield self._states

    def _definition(self, entry: Entry | None) -> Definition | None:
        return self._outline.definition(entry.source, entry.name, entry.node) if entry else None

    @cached_property
    def _inventory(self) -> Inventory:
        """Their classes and functions. The first use of this imports their modules."""
        importer, sources = self._importer, self._outline.sources
        for source in sources:
            try:
                if source.error or source.defines_anything:
                    importer.module(source)
            except CodeError as error:
                self.unimported[source] = error
        # A file of constants defines nothing, but may have come in with one that does.
        modules = {each: importer.module(each) for each in filter(importer.has_imported, sources)}
        return Inventory(modules, self._outline)

    @cached_property
    def _examples(self) -> Examples:
        return examples_from_their_tests(self._inventory, self._importer.folder)

    @cached_property
    def _states(self) -> list[States]:
        return possible_states(self._inventory)
