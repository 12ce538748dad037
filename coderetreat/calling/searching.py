"""The search as a whole: which modules to import, which functions to try, and when to stop."""

import re
from collections.abc import Callable
from functools import cached_property

from coderetreat.calling import names
from coderetreat.calling.catalog import Catalog, Routine
from coderetreat.calling.findings import INERT, Choice, Finding, Grade, choose
from coderetreat.calling.importing import Importer
from coderetreat.calling.outline import Definition, Outline
from coderetreat.calling.rules import RuleSearch
from coderetreat.calling.states import States, possible_states
from coderetreat.calling.their_code import TheirCode
from coderetreat.calling.worlds import WorldSearch
from coderetreat.life.abilities import Abilities
from coderetreat.life.solution import CodeError
from coderetreat.sources.python import Source

BLANK_ADAPTER = """\
def build(live, width, height):
    raise NotImplementedError("return your world, with these (x, y) alive")


def step(world):
    raise NotImplementedError("call {}, and return your next world")


def read(world):
    raise NotImplementedError("return the (x, y) that are alive in it")
"""


class Search:
    def __init__(self, outline: Outline, importer: Importer, before: Callable[[], None]) -> None:
        self._outline, self._importer, self._before = outline, importer, before
        self._unimported: dict[Source, CodeError] = {}
        self._rules: dict[Routine, Finding | None] = {}

    def for_one(self, definition: Definition) -> Choice | None:
        """The best way to call one function, as a step or else as a rule."""
        routine = self._catalog.routine(definition)
        if routine is None:
            return None
        rule = self._as_a_rule(routine)
        found = [rule] if rule else []
        if not (rule and rule.grade >= Grade.KNOWN_BUG):
            for steps in self._world_search([routine]).rounds():
                found = [*steps, *([rule] if rule else [])]
                if any(each.grade >= Grade.KNOWN_BUG for each in steps):
                    break
        best = max(found, key=lambda each: (each.grade, each.likeness), default=None)
        return Choice(best, best.grade >= Grade.KNOWN_BUG, []) if best else None

    def for_a_world(self, named_stubs: list[Definition]) -> Choice | None:
        """Their step, which may be a stub or only a guess. None if nothing looks like one."""
        outline = self._outline
        routines = [
            each
            for each in self._catalog.routines
            if not each.definition.is_stub
            and (
                outline.iterates(each.definition)
                or self._catalog.uses_numpy
                or each.definition.sounds_like_a_step
            )
        ]
        choice = choose(self._candidates([], named_stubs), outline)
        for findings in self._world_search(routines).rounds():
            choice = choose(self._candidates(findings, named_stubs), outline)
            if choice and (choice.is_sure or choice.finding.definition.is_stub):
                break
        if choice and not choice.is_sure:
            self.require_no_step_was_missed()
        return choice

    def for_a_rule(self, only: Definition | None = None) -> Choice | None:
        routines = [self._catalog.routine(only)] if only else self._catalog.routines
        written = [each for each in routines if each and not each.definition.is_stub]
        findings = list(filter(self._may_be_the_rule, filter(None, map(self._as_a_rule, written))))
        if not only and all(each.grade < Grade.KNOWN_BUG for each in findings):
            findings = list(self._rule_search.unusual_findings(written)) or findings
        return choose(findings, self._outline)

    def _may_be_the_rule(self, finding: Finding) -> bool:
        definition = finding.definition
        looks_like_one = names.sounds_like_a_rule(definition.name) and self._outline.counts(
            definition
        )
        return finding.grade >= Grade.KNOWN_BUG or looks_like_one

    def needs_an_instance(self, definition: Definition) -> bool:
        routine = self._catalog.routine(definition)
        return bool(routine and routine.owner)

    def require_no_step_was_missed(self) -> None:
        """A right rule is no pass while the file that holds the step cannot even be imported."""
        for source, error in self._failures():
            defined = re.findall(r"(?m)^\s*def\s+(\w+)", source.text)
            if not source.is_test and any(map(names.sounds_like_a_step, defined)):
                raise error

    def require_all_was_imported(self) -> None:
        for source, error in self._failures():
            if not source.is_test or source.defines_anything or len(self._outline.sources) == 1:
                raise error

    def _failures(self) -> list[tuple[Source, CodeError]]:
        assert self._catalog  # making it is what imports them
        return list(self._unimported.items())

    @cached_property
    def _catalog(self) -> Catalog:
        self._before()
        modules = {}
        for source in self._outline.sources:
            try:
                if source.error:
                    raise self._importer.unreadable(source)
                if source.defines_anything or self._importer.has_imported(source):
                    modules[source] = self._importer.module(source)
            except CodeError as error:
                self._unimported[source] = error
        # A file of constants defines nothing, but may have come in with one that does.
        imported = filter(self._importer.has_imported, self._outline.sources)
        modules |= {source: self._importer.module(source) for source in imported}
        return Catalog(modules, self._outline)

    @cached_property
    def _states(self) -> list[States]:
        return possible_states(self._catalog)

    @cached_property
    def _rule_search(self) -> RuleSearch:
        return RuleSearch(self._catalog, self._states)

    def _world_search(self, routines: list[Routine]) -> WorldSearch:
        code = TheirCode(self._importer.folder, "the step")
        return WorldSearch(self._catalog, self._states, routines, code)

    def _as_a_rule(self, routine: Routine) -> Finding | None:
        if routine not in self._rules:
            self._rules[routine] = self._rule_search.finding(routine)
        return self._rules[routine]

    def _candidates(self, findings: list[Finding], named_stubs: list[Definition]) -> list[Finding]:
        """Those that behave like Life, and those that only look as if they were meant to."""
        known = {each: _uncalled(each) for each in [*self._outline.definitions, *named_stubs]}
        known |= {each.definition: each for each in findings}
        has_rival = any(each.grade >= Grade.KNOWN_BUG for each in findings)
        return [
            each
            for each in known.values()
            if each.grade >= Grade.KNOWN_BUG
            or each.definition in named_stubs
            or self._looks_like_the_step(each, has_rival=has_rival)
        ]

    def _looks_like_the_step(self, suspect: Finding, *, has_rival: bool) -> bool:
        definition, answers = suspect.definition, suspect.grade is Grade.ANSWERS
        if definition.belongs_to_a_cell or definition.source in self._unimported:
            return False
        if definition.is_stub:
            return definition.sounds_like_a_step and not self._outline.is_overridden(definition)
        if definition.sounds_like_a_step:
            is_a_world = answers and (definition.owner or suspect.is_close)
            does_something = bool(is_a_world) or self._outline.iterates(definition)
            return does_something and not self._is_a_rule(definition)
        outline = self._outline
        if has_rival:  # a tested wrapper that throws away what the real step gave it
            is_idle = (
                answers and suspect.likeness == INERT and not outline.is_for_display(definition)
            )
            return (
                is_idle and outline.is_tested(definition) and outline.decides_for_many(definition)
            )
        if names.is_part_of_a_rule(definition.name) or not outline.is_safe_to_try(definition):
            return False
        is_close = suspect.is_close and outline.counts(definition)
        is_a_loop_of_rules = outline.decides_for_many(definition) or self._repeats_a_rule(
            definition
        )
        return is_close or is_a_loop_of_rules

    def _is_a_rule(self, definition: Definition) -> bool:
        """`next` and `tick` are also names for what becomes of one cell."""
        routine = next((r for r in self._catalog.routines if r.definition is definition), None)
        rule = self._as_a_rule(routine) if routine else None
        least = Grade.KNOWN_BUG if self._outline.iterates(definition) else Grade.ANSWERS
        return rule is not None and rule.grade >= least

    def _repeats_a_rule(self, definition: Definition) -> bool:
        if self._outline.is_for_display(definition):
            return False
        repeated = (each for each in self._catalog.routines if definition.repeats(each.definition))
        rules = (self._as_a_rule(each) for each in repeated if each.definition is not definition)
        return any(rule and rule.grade >= Grade.KNOWN_BUG for rule in rules)


def _uncalled(definition: Definition) -> Finding:
    adapter = BLANK_ADAPTER.format(definition.title)
    return Finding(definition, Grade.UNCALLED, adapter, "", Abilities())
