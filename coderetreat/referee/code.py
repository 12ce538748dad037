"""One parsed file, with the questions that rules ask about a node's surroundings."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar, cast

from coderetreat.referee.syntax import Scope, bound_name
from coderetreat.sources.languages import Language
from coderetreat.sources.listing import PairFile
from coderetreat.sources.python import Source, belongs_to_tests
from coderetreat.sources.syntax import Function

Fact = TypeVar("Fact")
_ANNOTATIONS = ("annotation", "returns", "type_params")


@dataclass(frozen=True)
class Door:
    """The entry point: the function that the tool calls, such as `next_generation`.

    It has to take and return plain values, so some rules do not apply to it.
    """

    source: Source
    name: str
    node: ast.stmt | None


@dataclass
class Program:
    """All the files of one solution."""

    door: Door | None = None
    files: list["Code"] = field(default_factory=list)
    test_sources: list[Source] = field(default_factory=list)
    other_files: list[PairFile] = field(default_factory=list)  # the code that is not in Python
    language: Language | None = None
    _facts: dict[object, Any] = field(default_factory=dict)

    def is_door(self, node: ast.AST) -> bool:
        return self.door is not None and node is self.door.node

    def fact(self, work_out: Callable[["Program"], Fact]) -> Fact:
        """Returns `work_out(self)`, which is cached because a rule may ask for it at every node."""
        if work_out not in self._facts:
            self._facts[work_out] = work_out(self)
        return cast(Fact, self._facts[work_out])

    def nodes(self) -> Iterator[tuple[ast.AST, "Code"]]:
        return ((node, code) for code in self.files for node in code.nodes)

    @cached_property
    def functions(self) -> dict[str, list[tuple[Function, "Code"]]]:
        by_name = defaultdict(list)
        for node, code in self.nodes():
            if isinstance(node, Function):
                by_name[node.name].append((node, code))
        return dict(by_name)

    @cached_property
    def classes(self) -> dict[str, ast.ClassDef]:
        return {node.name: node for node, _ in self.nodes() if isinstance(node, ast.ClassDef)}

    @cached_property
    def methods(self) -> dict[str, set[ast.ClassDef]]:
        """The classes that define a method of each name."""
        classes = defaultdict(set)
        for function, code in chain.from_iterable(self.functions.values()):
            if isinstance(owner := code.scope(function), ast.ClassDef):
                classes[function.name].add(owner)
        return dict(classes)


class Code:
    def __init__(self, source: Source, program: Program, *, with_tests: bool = False) -> None:
        self.source = source
        self.program = program
        self.parents: dict[ast.AST, ast.AST] = {}
        self.nodes = list(self._walk(with_tests=with_tests))

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def scope(self, node: ast.AST) -> ast.AST:
        scopes = (outer for outer in self.ancestors(node) if isinstance(outer, Scope))
        return next(scopes, self.source.tree)

    def function(self, node: ast.AST) -> Function | ast.Lambda | None:
        for outer in self.ancestors(node):
            if isinstance(outer, Function | ast.Lambda):
                return outer
        return None

    def is_inside(self, node: ast.AST, *names: str) -> bool:
        return any(
            isinstance(outer, Function) and outer.name in names for outer in self.ancestors(node)
        )

    def is_called(self, node: ast.AST) -> bool:
        parent = self.parents.get(node)
        return isinstance(parent, ast.Call) and parent.func is node

    def refers_to(self, node: ast.AST, *full_names: str) -> bool:
        """Whether this is, say, `itertools.compress`, under whatever name it was imported."""
        if not isinstance(getattr(node, "ctx", None), ast.Load):
            return False
        attributes = ""
        while isinstance(node, ast.Attribute):
            attributes, node = f".{node.attr}{attributes}", node.value
        origins = self.origins(node) if isinstance(node, ast.Name) else []
        return any(origin + attributes in full_names for origin in origins)

    def origins(self, name: ast.Name) -> list[str]:
        """The full names that an imported or built-in name may stand for."""
        binding = self.binding(name)
        if binding is None:
            return [f"{module}.{name.id}" for module in ("builtins", *self._starred_modules)]
        if not isinstance(binding, ast.alias):
            return []
        statement = self.parents[binding]
        if isinstance(statement, ast.ImportFrom):
            return [f"{'.' * statement.level}{statement.module or ''}.{binding.name}"]
        return [binding.name if binding.asname else name.id]

    def binding(self, name: ast.Name) -> ast.AST | None:
        """Where the name is first bound, in the nearest scope that can be seen from it."""
        own_scope = self.scope(name)
        for scope in self.ancestors(name):
            is_visible = scope is own_scope or not isinstance(scope, ast.ClassDef)
            if is_visible and (binding := self.binding_in(scope, name.id)):
                return binding
        return None

    def binding_in(self, scope: ast.AST, name: str) -> ast.AST | None:
        return self._bindings.get((scope, name))

    def value(self, node: ast.AST) -> ast.AST:
        """The expression that was first assigned to a name or, failing that, the node itself."""
        binding = self.binding(node) if isinstance(node, ast.Name) else None
        if isinstance(binding, ast.Name):
            statement = self.parents[binding]
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                return statement.value
        return node

    def is_module(self, node: ast.AST) -> bool:
        """Whether this is an imported module, or a dotted path that begins with one.

        After `from a import b`, we cannot tell what b is. A lower-case name is taken for a module.
        """
        while isinstance(node, ast.Attribute):
            node = node.value
        binding = self.binding(node) if isinstance(node, ast.Name) else None
        if not isinstance(binding, ast.alias):
            return False
        return isinstance(self.parents[binding], ast.Import) or binding.name.islower()

    @cached_property
    def _bindings(self) -> dict[tuple[ast.AST, str], ast.AST]:
        named = ((bound_name(node), node) for node in reversed(self.nodes))
        return {(self.scope(node), name): node for name, node in named if name}

    @cached_property
    def _starred_modules(self) -> list[str]:
        imports = (node for node in self.nodes if isinstance(node, ast.ImportFrom))
        return [node.module or "" for node in imports if node.names[0].name == "*"]

    def _walk(self, *, with_tests: bool) -> Iterator[ast.AST]:
        """Every node in source order, except annotations and tests.

        It keeps its own stack, because deeply nested code would exceed the recursion limit.
        """
        waiting: list[ast.AST] = [self.source.tree]
        while waiting:
            node = waiting.pop()
            if not with_tests and belongs_to_tests(node, self.source):
                continue
            yield node
            children = list(_children_but_annotations(node))
            self.parents.update(dict.fromkeys(children, node))
            waiting.extend(reversed(children))


def _children_but_annotations(node: ast.AST) -> Iterator[ast.AST]:
    for name, value in ast.iter_fields(node):
        if name not in _ANNOTATIONS:
            values = value if isinstance(value, list) else [value]
            yield from (child for child in values if isinstance(child, ast.AST))
