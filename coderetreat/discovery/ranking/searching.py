"""The search for candidates: what to try for each kind of request, and in what order."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from coderetreat.adapters.attempts import Budget
from coderetreat.adapters.calls import CallOptions
from coderetreat.adapters.solutions import GIVEN, Contract
from coderetreat.adapters.their_code import TheirCode
from coderetreat.discovery.ranking.choosing import Choice, choose, is_used_instead
from coderetreat.discovery.reading import names
from coderetreat.discovery.reading.entry_point import entry_called, find_adapter, find_entry
from coderetreat.discovery.reading.outline import Definition, Outline, is_empty
from coderetreat.discovery.representations.states import States, possible_states
from coderetreat.discovery.tracing.examples import Examples, examples_from_their_tests, shape_of
from coderetreat.discovery.tracing.importing import Importer
from coderetreat.discovery.tracing.inventory import Inventory, Routine
from coderetreat.discovery.trials.candidates import Candidate, Fit, Origin, uncalled
from coderetreat.discovery.trials.examining import Examiner
from coderetreat.discovery.trials.named import of_a_named_function, of_an_adapter
from coderetreat.discovery.trials.rule_trials import RuleTrials
from coderetreat.discovery.trials.step_trials import StepTrials
from coderetreat.life.errors import CodeError
from coderetreat.sources.python import Source

SECONDS_FOR_STEPS, SECONDS_FOR_RULES = 14, 6
Rounds = Iterator[list[Candidate]]
CONTRACT_SHAPES = {
    GIVEN[Contract.LIVE]: [shape_of({(0, 2)}, frozenset({(0, 2)}))],
    GIVEN[Contract.GRID]: [shape_of([[True, 1]])],
    GIVEN[Contract.RULE]: [shape_of(True, 1), shape_of(2)],
}


class Search:
    def __init__(self, outline: Outline, importer: Importer, options: CallOptions) -> None:
        self.outline, self.folder = outline, importer.folder
        self._importer, self._options = importer, options
        self._candidates: list[Candidate] = []
        self.unimported: dict[Source, CodeError] = {}

    def choice(self) -> Choice:
        """The best of what has been tried so far."""
        imported = [way for way in self._candidates if way.definition.source not in self.unimported]
        return choose(imported, self.outline)

    def gather_candidates(self) -> None:
        options = self._options
        if adapter := find_adapter(self.outline.sources, self.folder):
            self._candidates.append(of_an_adapter(adapter, self.outline, self._importer))
        elif options.entry:
            self._for_an_entry(options.entry)
        elif options.has_a_new_world:
            self._try_a_step_named(Contract.LIVE)  # discovery knows no colours and no third axis
        elif options.twist:
            # `next_generation` may be their old Life, so its name counts for nothing.
            self._note_what_reads_like_a_step()
            self._try_every_step()
        else:
            self._for_life()

    def _for_life(self) -> None:
        self._note_what_reads_like_a_step()
        if self._try_a_step_named(Contract.LIVE) or self._try_a_step_named(Contract.GRID):
            self._try_the_steps_that_their_tests_call()
        else:
            self._try_every_step()
        self._try_the_rules_unless_a_step_is_sure()

    def _for_an_entry(self, name: str) -> None:
        entry = find_entry(self.outline.sources, name)
        assert entry
        named = self.outline.definition(entry)
        self._try_named(named, Origin.FLAG)
        is_unwritten = self.choice().unwritten_step or is_empty(named.node)
        if is_unwritten and not self._options.twist:
            self._try_the_rules_unless_a_step_is_sure()

    def _try_the_rules_unless_a_step_is_sure(self) -> None:
        if not (self.choice().is_a_sure_step or self._try_the_rule_named()):
            routines = self._inventory.routines
            written = [routine for routine in routines if not is_empty(routine.definition.node)]
            self._gather(self._rules(written))

    def _note_what_reads_like_a_step(self) -> None:
        for definition in self.outline.definitions:
            is_a_rule = self._options.twist and definition.name == Contract.RULE
            if self.outline.may_be_a_step(definition) and not is_a_rule:
                self._candidates.append(uncalled(definition))

    def _try_a_step_named(self, contract: Contract) -> bool:
        """Says whether that function is now the choice."""
        named = self._definition_of(contract)
        if named is None:
            return False
        self._try_named(named, Origin.SEARCH if named.is_set_aside else Origin.NAME)
        chosen = self.choice().candidate
        is_chosen = bool(chosen and chosen.definition is named and chosen.abilities.has_world)
        return is_chosen and not named.is_set_aside

    def _try_the_rule_named(self) -> bool:
        """Says whether `next_state` is now the choice."""
        named = self._definition_of(Contract.RULE)
        if named and not (is_empty(named.node) or named.is_set_aside):
            self._try_named(named, Origin.NAME)
        chosen = self.choice().candidate
        return bool(chosen and chosen.definition is named and not chosen.abilities.has_world)

    def _try_every_step(self) -> None:
        routines = [
            routine for routine in self._inventory.routines if self._could_step_a_world(routine)
        ]
        self._gather(self._steps(routines))

    def _try_the_steps_that_their_tests_call(self) -> None:
        """A right function with one of the three names must not hide a wrong step that they use."""
        named = self.choice().candidate
        for step in self.outline.definitions:
            is_another = named and is_used_instead(step, named.definition, self.outline)
            if is_another and (routine := self._inventory.routine(step)):
                for candidates in self._steps([routine]):
                    self._candidates += candidates
                    if any(way.fit is Fit.EXACT for way in candidates):
                        break

    def _try_named(self, definition: Definition, origin: Origin) -> None:
        """Tries the function by its contract, and in other ways if that is not exactly right."""
        may_be_a_step = not (definition.name == Contract.RULE and origin is Origin.NAME)
        by_contract = of_a_named_function(definition, self._importer, self._options)
        takes_a_world = by_contract is None or by_contract.abilities.has_world
        if may_be_a_step and definition.is_stub and takes_a_world:
            self._candidates.append(replace(uncalled(definition), origin=origin))
            return
        if by_contract:
            self._candidates.append(replace(by_contract, origin=origin))
            if by_contract.fit is Fit.EXACT or self._options.shape:
                return
        elif may_be_a_step:
            self._candidates.append(replace(uncalled(definition), origin=origin))
        routine = self._inventory.routine(definition)
        if routine is None:
            return
        if by_contract and self._examples.direct(definition):
            self._candidates[-1] = self._as_their_tests_call_it(self._candidates[-1])
        self._gather(self._other_ways(self._rules([routine]), origin))
        if may_be_a_step:
            self._gather(self._other_ways(self._steps([routine]), origin))

    @property
    def stuck_at(self) -> dict[Definition, str]:
        return self._inventory.stuck_at if "_inventory" in vars(self) else {}

    def require_that_nothing_was_missed(self, choice: Choice) -> None:
        """Raises the import error of a file that may hold their step or rule.

        Otherwise a right rule in another file would pass, while their step went unchecked.
        """
        sources = self.outline.sources
        has_code_elsewhere = any(file.defines_anything and not file.is_test for file in sources)
        has_nothing_else = not (choice.candidate or choice.unwritten_step)
        for source, error in self.unimported.items():
            defined = re.findall(r"(?m)^\s*def\s+(?!test)(\w+)", source.text)  # it may not parse
            may_hold_the_code = not source.is_test or (bool(defined) and not has_code_elsewhere)
            may_hold_the_step = any(map(names.means_a_step, defined))
            if may_hold_the_code and (may_hold_the_step or has_nothing_else):
                raise error

    def _gather(self, rounds: Rounds) -> None:
        """Adds candidates until the choice is sure, and is exact or a known bug.

        A known bug ends the search only if their tests call the function in the same way.
        """
        for candidates in rounds:
            self._candidates += candidates
            choice = self.choice()
            best = choice.candidate
            if best is None or not choice.is_sure:
                continue
            if best.fit is Fit.EXACT or (best.fit is Fit.KNOWN_BUG and best.follows_their_tests):
                return

    def _could_step_a_world(self, routine: Routine) -> bool:
        definition = routine.definition
        takes_many_cells = self._inventory.uses_numpy or self.outline.iterates(definition)
        return not definition.is_stub and (takes_many_cells or definition.sounds_like_a_step)

    def _other_ways(self, rounds: Rounds, origin: Origin) -> Rounds:
        for candidates in rounds:
            yield [replace(way, origin=origin) for way in candidates if self._is_allowed(way)]

    def _as_their_tests_call_it(self, by_contract: Candidate) -> Candidate:
        """If their tests pass it something else, then the contract is only a guess."""
        shapes = CONTRACT_SHAPES[by_contract.given]
        examples, definition = self._examples, by_contract.definition
        if examples.are_like(definition, shapes):
            return replace(by_contract, follows_their_tests=True)
        return replace(by_contract, is_by_contract=not examples.telling(definition))

    def _is_allowed(self, found: Candidate) -> bool:
        """Whether a discovered way of calling keeps to --shape, and to what the name promises.

        `next_gen` has dead edges, and a `next_generation` on a set of (x, y) has no edges.
        """
        name, abilities = found.definition.name, found.abilities
        if self._options.shape and abilities.has_world:
            return abilities.has_edges == (self._options.shape == "grid")
        if name == Contract.GRID:
            return not abilities.wraps or self._options.edges == "wrap"
        lists_positions = found.container is not None and found.container.lists_positions
        return not (name == Contract.LIVE and lists_positions and abilities.has_edges)

    def _steps(self, routines: list[Routine]) -> Rounds:
        if not routines:  # so their tests need not be run for examples
            return
        code, twist = TheirCode(self.folder, "the step", may_repeat_cells=True), self._options.twist
        budget = Budget(SECONDS_FOR_STEPS)
        examiner = Examiner(self._inventory, self._examples, code, twist, budget)
        for states in self._states_to_try(routines):
            yield from StepTrials(examiner, states).rounds(routines)

    def _rules(self, routines: list[Routine]) -> Rounds:
        budget = Budget(SECONDS_FOR_RULES)
        for states in self._states_to_try(routines):
            yield from RuleTrials(self._inventory, self._examples, states, budget).rounds(routines)

    def _states_to_try(self, routines: list[Routine]) -> Iterator[list[States]]:
        """Yields the likely ways to write live and dead, then all if the choice is not sure."""
        if routines:
            likely = [states for states in self._states if not states.is_far_fetched]
            yield likely
            if likely != self._states and not self.choice().is_sure:
                yield self._states

    def _definition_of(self, contract: Contract) -> Definition | None:
        entry = entry_called(contract, self.outline.sources)
        return self.outline.definition(entry) if entry else None

    @cached_property
    def _inventory(self) -> Inventory:
        """Their classes and functions. The first use of this imports their modules."""
        importer, sources = self._importer, self.outline.sources
        for source in sources:
            try:
                if source.error or source.defines_anything:
                    importer.module(source)
            except CodeError as error:
                self.unimported[source] = error
        # A file of constants defines nothing, but may have come in with one that does.
        modules = {
            source: importer.module(source) for source in sources if importer.has_imported(source)
        }
        return Inventory(modules, self.outline)

    @cached_property
    def _examples(self) -> Examples:
        return examples_from_their_tests(self._inventory, self._importer.folder)

    @cached_property
    def _states(self) -> list[States]:
        return possible_states(self._inventory)
