"""One parsed file, with the questions that rules ask about a node and its surroundings."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, cast

from coderetreat.sources.languages import Language
from coderetreat.sources.listing import PairFile
from coderetreat.sources.python import Source, belongs_to_tests
from coderetreat.sources.syntax import Function, last_name

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Scope = Function | ast.Lambda | ast.ClassDef | Comprehension | ast.Module
COLLECTION_MAKERS = {"list", "set", "dict", "sorted", "deque", "defaultdict", "Counter"}
Loop = ast.For | ast.AsyncFor | ast.While

Fact = TypeVar("Fact")
_ANNOTATIONS = ("annotation", "returns", "type_params")


def bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name
        case ast.alias():
            return node.asname or node.name.split(".")[0]
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
        case ast.MatchMapping():
            return node.rest
    return None


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def supplies_a_default(node: ast.AST) -> bool:
    """Whether this is an `or` that only supplies a default value, as in `cells or set()`."""
    match node:
        case ast.BoolOp(ast.Or(), [ast.Name() | ast.Attribute() | ast.Call(), default]):
            is_made = isinstance(default, ast.Call) and last_name(default)[:1].isupper()
            is_plain = isinstance(default, ast.Constant | ast.Tuple) or is_collection(default)
            return is_made or is_plain or last_name(default) in ("frozenset", "tuple")
    return False


def is_collection(node: ast.AST) -> bool:
    """Whether this plainly makes a built-in collection that can be changed."""
    match node:
        case ast.List() | ast.Set() | ast.Dict() | ast.ListComp() | ast.SetComp() | ast.DictComp():
            return True
        case ast.BoolOp(values=[*_, last]) | ast.BinOp(left=last):
            return is_collection(last)
        case ast.IfExp(body=one, orelse=other):
            return is_collection(one) or is_collection(other)
    return isinstance(node, ast.Call) and last_name(node) in COLLECTION_MAKERS


def compares_with_two_or_three(node: ast.AST) -> bool:
    """As in `count == 3` or `count in (2, 3)`."""
    if not isinstance(node, ast.Compare):
        return False
    operands = (node.left, *node.comparators)
    items = (item for operand in operands for item in getattr(operand, "elts", [operand]))
    return any(isinstance(item, ast.Constant) and item.value in (2, 3) for item in items)


def statements(function: Function) -> list[ast.stmt]:
    """All the statements in a function, including nested ones but not docstrings."""
    nodes = list(ast.walk(function))
    documented = (node for node in nodes if isinstance(node, Function | ast.ClassDef))
    docstrings = {node.body[0] for node in documented if ast.get_docstring(node) is not None}
    return [node for node in nodes[1:] if isinstance(node, ast.stmt) and node not in docstrings]


def always_leaves(body: list[ast.stmt]) -> bool:
    """Whether every path through these statements ends in return, raise or break."""
    for statement in body:
        if _leaves(statement):
            return True
        if _may_continue(statement):
            return False
    return False


def _may_continue(node: ast.AST) -> bool:
    """A continue in the body of an inner loop belongs to that loop."""
    inside = node.orelse if isinstance(node, Loop) else ast.iter_child_nodes(node)
    return isinstance(node, ast.Continue) or any(map(_may_continue, inside))


def _leaves(statement: ast.stmt) -> bool:
    match statement:
        case ast.Return() | ast.Raise() | ast.Break():
            return True
        case ast.If():
            return always_leaves(statement.body) and always_leaves(statement.orelse)
        case ast.With():
            return always_leaves(statement.body)
    return False


@dataclass(frozen=True)
class EntryPoint:
    """The entry point: the function that the tool calls, such as `next_generation`.

    It has to take and return plain values, so some rules do not apply to it.
    """

    source: Source
    name: str
    node: ast.stmt | None  # where it is defined or imported, if reading can tell


@dataclass
class Program:
    """All the files of one solution."""

    entry_point: EntryPoint | None = None
    files: list["Code"] = field(default_factory=list)
    test_sources: list[Source] = field(default_factory=list)
    other_files: list[PairFile] = field(default_factory=list)  # the code that is not in Python
    language: Language | None = None
    _facts: dict[object, Any] = field(default_factory=dict)

    def is_entry_point(self, node: ast.AST) -> bool:
        return self.entry_point is not None and node is self.entry_point.node

    def fact(self, work_out: Callable[["Program"], Fact]) -> Fact:
        """Returns `work_out(self)`, which is cached because a rule may ask for it at every node."""
        if work_out not in self._facts:
            self._facts[work_out] = work_out(self)
        return cast(Fact, self._facts[work_out])

    def nodes(self) -> Iterator[tuple[ast.AST, "Code"]]:
        return ((node, code) for code in self.files for node in code.nodes)

    @cached_property
    def classes(self) -> dict[str, ast.ClassDef]:
        return {node.name: node for node, _ in self.nodes() if isinstance(node, ast.ClassDef)}

    @cached_property
    def methods(self) -> dict[str, set[ast.ClassDef]]:
        """The classes that define a method of each name."""
        classes = defaultdict(set)
        for node, code in self.nodes():
            if isinstance(node, Function) and isinstance(owner := code.scope(node), ast.ClassDef):
                classes[node.name].add(owner)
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
        around = self.ancestors(node)
        return next((outer for outer in around if isinstance(outer, Function | ast.Lambda)), None)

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


def is_if(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.If) and not _is_guard(node.test, code)


def is_filter(node: ast.AST, code: Code) -> bool:
    parent = code.parents.get(node)
    return isinstance(parent, ast.comprehension) and node in parent.ifs


def is_branch(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.IfExp | ast.Match) or is_if(node, code) or is_filter(node, code)


def _is_guard(test: ast.expr, code: Code) -> bool:
    """`if __name__ == "__main__"` and `if TYPE_CHECKING` are no part of the design."""
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
        case ast.Name("TYPE_CHECKING") | ast.Attribute(ast.Name("typing"), "TYPE_CHECKING"):
            return True
    return code.refers_to(test, "typing.TYPE_CHECKING")


def is_named_constructor(function: Function, code: Code) -> bool:
    return function in code.program.fact(_named_constructors)


def _named_constructors(program: Program) -> set[ast.AST]:
    verdicts: dict[ast.AST, bool] = {}
    for node, code in program.nodes():
        function = code.function(node) if isinstance(node, ast.Return | ast.Yield) else None
        if isinstance(function, Function):
            returned = node.value if isinstance(node, ast.Return) else None
            builds = returned is not None and _is_an_instance(returned, function, code)
            verdicts[function] = verdicts.get(function, True) and builds
    return {function for function, only_builds in verdicts.items() if only_builds}


def _is_an_instance(value: ast.AST, function: Function, code: Code) -> bool:
    owner, decorators = code.scope(function), set(map(last_name, function.decorator_list))
    if not (isinstance(owner, ast.ClassDef) and decorators & {"classmethod", "staticmethod"}):
        return False
    own_names = {owner.name}
    parameters = function.args.posonlyargs + function.args.args
    if "classmethod" in decorators and parameters:
        own_names.add(parameters[0].arg)
    match code.value(value):
        case ast.IfExp(_, one, other):
            arms = (one, other)
            return all(
                isinstance(arm, ast.Call) and _is_an_instance(arm, function, code) for arm in arms
            )
        case ast.Call(ast.Name(name)):
            bases = getattr(code.program.classes.get(name), "bases", [])
            return name in own_names or owner.name in map(last_name, bases)
    return False
