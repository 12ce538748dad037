"""What reading tells of a pair's functions: who calls whom, and which ones their tests use."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from coderetreat.calling import names
from coderetreat.calling.stubs import is_stub
from coderetreat.sources.python import Function, Source, last_name
from coderetreat.sources.tests import is_test_code

LOOPS = ast.For | ast.While | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
WHOLE_AT_ONCE = {"map", "filter", "reduce", "starmap", "roll", "pad", "convolve", "convolve2d"}
SHOWS = {"print", "sleep", "show", "draw", "display", "render", "blit", "set_data", "after"}
STEP_OPERATORS = ("__next__", "__call__", "__add__", "__pos__", "__invert__")
NEVER_TO_CALL = {"mainloop", "_exit", "abort", "fork", "breakpoint", "set_trace", "getch"}


@dataclass(frozen=True, eq=False)
class Definition:
    name: str
    owner: str | None  # its class
    source: Source
    node: ast.stmt | None

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node)) if self.node else []

    @cached_property
    def mentions(self) -> set[str]:
        return _names_in(self.nodes)

    @property
    def is_stub(self) -> bool:
        return is_stub(self.node)

    @property
    def belongs_to_a_cell(self) -> bool:
        return names.sounds_like_a_cell(self.owner or "")

    @property
    def sounds_like_a_step(self) -> bool:
        return names.sounds_like_a_step(self.name) and not self.belongs_to_a_cell

    @property
    def is_set_aside(self) -> bool:
        return names.sounds_set_aside(f"{self.source.path.stem} {self.title}")

    @cached_property
    def repeated_nodes(self) -> set[ast.AST]:
        repeated: set[ast.AST] = set()
        for loop in (node for node in self.nodes if isinstance(node, LOOPS)):
            first_clause = getattr(loop, "generators", [loop])[0]
            done_once = ast.walk(getattr(first_clause, "iter", ast.Pass()))
            repeated |= set(ast.walk(loop)) - set(done_once)
        return repeated

    def repeats(self, other: "Definition") -> bool:
        """Whether it calls the other in a loop."""
        return other.name in _names_in(self.repeated_nodes)


class Outline:
    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.definitions = [each for source in sources for each in _definitions(source)]
        self._by_name: dict[str, list[Definition]] = defaultdict(list)
        self._helpers: dict[Definition, set[Definition]] = {}
        for each in self.definitions:
            self._by_name[each.name].append(each)

    def definition(self, source: Source, title: str, node: ast.stmt | None) -> Definition:
        """The one of this title, even if it is only another name for something."""
        owner, _, name = title.rpartition(".")
        known = (each for each in self.definitions if each.node is node)
        return next(known, None) or Definition(name, owner or None, source, node)

    def helpers(self, definition: Definition) -> set[Definition]:
        """All that it may call, however indirectly. Going by name, this errs towards more."""
        if definition not in self._helpers:
            found, waiting = set[Definition](), [definition]
            while waiting:
                called = {d for name in waiting.pop().mentions for d in self._by_name.get(name, [])}
                waiting += called - found
                found |= called
            self._helpers[definition] = found - {definition}
        return self._helpers[definition]

    def reach(self, definition: Definition) -> list[ast.AST]:
        return [node for each in (definition, *self.helpers(definition)) for node in each.nodes]

    def calls(self, outer: Definition, inner: Definition) -> bool:
        """Where two have one name, as `Game.tick` and `Board.tick`, either may seem to."""
        return inner in self.helpers(outer)

    def rivals_of(self, step: Definition) -> list[Definition]:
        """Others that are named like a step, and neither call it nor are called by it."""
        return [
            each
            for each in self.definitions
            if each is not step and each.sounds_like_a_step and self.iterates(each)
            if not (self.calls(each, step) or self.calls(step, each))
        ]

    def is_overridden(self, method: Definition) -> bool:
        """Whether another class that is no cell has written a method of this name."""
        namesakes = self._by_name[method.name] if method.owner else []
        return any(
            each.owner and not (each.is_stub or each.belongs_to_a_cell) for each in namesakes
        )

    def iterates(self, definition: Definition) -> bool:
        nodes = self.reach(definition)
        return any(isinstance(n, LOOPS) for n in nodes) or bool(_names_in(nodes) & WHOLE_AT_ONCE)

    def counts(self, definition: Definition) -> bool:
        """Whether a 2, a 3 or a 4 comes into it, as into almost any statement of the rules."""
        constants = (node for node in self.reach(definition) if isinstance(node, ast.Constant))
        return any(node.value in (2, 3, 4) for node in constants)

    def decides_for_many(self, definition: Definition) -> bool:
        """Whether it compares with 3 again and again, as a step does whatever it is called."""
        for each in (definition, *self.helpers(definition)):
            repeated = (self.reach(other) for other in self.helpers(each) if each.repeats(other))
            if any(map(_compares_with_three, chain(each.repeated_nodes, *repeated))):
                return True
        return False

    def is_for_display(self, definition: Definition) -> bool:
        return any(SHOWS.intersection([name, *names.words(name)]) for name in definition.mentions)

    def is_safe_to_try(self, definition: Definition) -> bool:
        is_special = definition.name.startswith("__") and definition.name.endswith("__")
        if definition.name == "main" or (is_special and definition.name not in STEP_OPERATORS):
            return False
        return not self.may_wait(definition)

    def may_wait(self, definition: Definition) -> bool:
        """For a person, which no time limit can interrupt; or it may end the process."""
        nodes = self.reach(definition)
        calls = {last_name(node) for node in nodes if isinstance(node, ast.Call)}
        return bool(calls & NEVER_TO_CALL)

    def is_tested(self, definition: Definition) -> bool:
        tested = self._names_in_tests
        is_shared = len(self._by_name.get(definition.name, [])) > 1
        holder = definition.owner or definition.source.path.stem
        return definition.name in tested and (holder in tested or not is_shared)

    @cached_property
    def _names_in_tests(self) -> set[str]:
        nodes: list[ast.AST] = []
        for source in self.sources:
            for node in source.tree.body:
                is_import = isinstance(node, ast.Import | ast.ImportFrom)
                if is_test_code(node) or (source.is_test and is_import):
                    nodes += ast.walk(node)
        modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        return _names_in(nodes) | {module.rpartition(".")[2] for module in modules}


def _definitions(source: Source) -> Iterator[Definition]:
    for node in source.tree.body:
        match node:
            case _ if is_test_code(node):
                continue
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)], ast.Lambda()):
                yield Definition(name, None, source, node)
            case ast.ClassDef(owner):
                methods = (each for each in node.body if isinstance(each, Function))
                yield from (Definition(each.name, owner, source, each) for each in methods)


def _compares_with_three(node: ast.AST) -> bool:
    operands = getattr(node, "comparators", [])
    items = (item for operand in operands for item in getattr(operand, "elts", [operand]))
    return any(isinstance(item, ast.Constant) and item.value == 3 for item in items)


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {last_name(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}
