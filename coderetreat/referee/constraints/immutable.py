"""Nothing changes once it is made."""

import ast
from collections import ChainMap
from collections.abc import Iterable, Sequence
from functools import lru_cache

from coderetreat.referee.code import (
    COLLECTION_MAKERS,
    Code,
    Loop,
    Program,
    Scope,
    always_leaves,
    bound_name,
    is_collection,
)
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import Function, last_name

CONSTRUCTORS = ("__init__", "__post_init__")
IN_PLACE = ("setitem", "delitem", "iadd", "isub", "imul", "ior", "iand", "ixor", "iconcat")
MUTATING_METHODS = {
    *("append", "appendleft", "extend", "extendleft", "insert", "add", "setdefault"),
    *("remove", "discard", "pop", "popleft", "popitem", "clear"),
    *("sort", "reverse", "rotate", "move_to_end", "fill", "subtract"),
    *("update", "difference_update", "intersection_update", "symmetric_difference_update"),
    *(f"__{name}__" for name in (*IN_PLACE, "setattr", "delattr")),
}
MUTATING_FUNCTIONS = (
    *("builtins.setattr", "builtins.delattr", "random.shuffle"),
    *(f"operator.{name}" for name in IN_PLACE),
    *(f"operator.__{name}__" for name in IN_PLACE),
    *(f"heapq.heap{name}" for name in ("push", "pop", "ify", "replace", "pushpop")),
    *(f"bisect.insort{side}" for side in ("", "_left", "_right")),
)

Names = ChainMap[str, None]  # each arm of a branch adds a layer, so that nothing is copied


@rule(
    "augmented-assignment",
    what="an update such as += or |=",
    why="changes a value that already exists",
    question="Could the final value be said in one go?",
)
def augmented_assignment(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.AugAssign)


@rule(
    "store",
    what="assigning to an element or field (outside a constructor)",
    why="changes the thing that holds it",
    question="What would the new thing look like, whole?",
)
def store(node: ast.AST, code: Code) -> bool:
    if not (isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store)):
        return False
    statement = code.parents[node]
    only_declares = isinstance(statement, ast.AnnAssign) and statement.value is None
    return not only_declares and not _sets_up_self(node, code)


@rule(
    "del",
    what="deleting a name or an element",
    why="takes away something that was there",
    question="Did it have to be put in?",
)
def deletion(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Delete)


@rule(
    "global",
    what="reassigning a global or outer variable",
    why="lets one call change the next",
    question="How else could the value travel?",
)
def outer_variable(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Global | ast.Nonlocal)


@rule(
    "mutating-call",
    what="a call such as append, add, update, pop or sort",
    why="changes what it is called on",
    question="What are you building, and could it be described instead?",
)
def mutating_call(node: ast.AST, code: Code) -> bool:
    if code.refers_to(node, *MUTATING_FUNCTIONS):
        return True
    if not (isinstance(node, ast.Attribute) and node.attr in MUTATING_METHODS):
        return False
    if node.attr == "__setattr__":
        return not code.is_inside(node, *CONSTRUCTORS)
    if not code.is_called(node) or code.is_module(node.value):
        return False
    # A method of their own by this name may give back a changed copy.
    is_thrown_away = isinstance(code.parents[code.parents[node]], ast.Expr)
    return node.attr not in code.program.methods or is_thrown_away or _is_built_in(node.value, code)


@rule(
    "rebinding",
    what="giving a name or a parameter a second value",
    why="makes its meaning depend on the line",
    question="What is the new value called?",
    strict=True,
)
def rebinding(node: ast.AST, code: Code) -> bool:
    return node in rebindings(code)


@rule(
    "loop",
    what="a for or while statement",
    why="is only useful if something changes as it goes",
    question="What value is the loop working towards?",
    strict=True,
)
def loop(node: ast.AST, code: Code) -> bool:
    return isinstance(node, Loop)


def _is_built_in(receiver: ast.expr, code: Code) -> bool:
    if isinstance(receiver, ast.Attribute):
        return code.program.fact(_fields_that_hold_collections).get(receiver.attr, False)
    binding = code.binding(receiver) if isinstance(receiver, ast.Name) else None
    annotation = binding.annotation if isinstance(binding, ast.arg) else None
    declared = last_name(getattr(annotation, "value", annotation) or ast.Pass())
    return declared in COLLECTION_MAKERS or is_collection(code.value(receiver))


def _fields_that_hold_collections(program: Program) -> dict[str, bool]:
    fields: dict[str, bool] = {}
    for node, code in program.nodes():
        statement = code.parents.get(node)
        is_a_field = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_a_field and isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            name = last_name(node)
            fields[name] = fields.get(name, True) and is_collection(statement.value)
    return fields


def _sets_up_self(target: ast.AST, code: Code) -> bool:
    function = code.function(target)
    if not (isinstance(function, Function) and function.name in CONSTRUCTORS):
        return False
    match target, function.args.posonlyargs + function.args.args:
        case ast.Attribute(ast.Name(owner)), [first, *_]:
            return owner == first.arg
    return False


@lru_cache(maxsize=1)  # asked once for each node of a file
def rebindings(code: Code) -> set[ast.AST]:
    """Each path is followed separately: a name set in each arm of an `if` has only one value."""
    again: set[ast.AST] = set()

    def follow(nodes: Iterable[ast.AST], bound: Names) -> Names:
        for node in nodes:
            if (name := bound_name(node)) and not _is_overload(node):
                if name in bound and not _is_free(node, name):
                    again.add(node)
                bound[name] = None
            bound = descend(node, bound)
        return bound

    def either(arms: Iterable[tuple[Sequence[ast.AST], list[ast.stmt]]], bound: Names) -> Names:
        ends = [(follow([*head, *body], bound.new_child()), body) for head, body in arms]
        for names, body in ends:
            if not always_leaves(body):
                bound.update(names.maps[0])
        return bound

    def descend(node: ast.AST, bound: Names) -> Names:
        match node:
            case ast.If():
                return either([([], node.body), ([], node.orelse)], follow([node.test], bound))
            case ast.IfExp():
                return either([([node.body], []), ([node.orelse], [])], follow([node.test], bound))
            case ast.Match():
                arms = [([case], case.body) for case in node.cases]
                return either(arms, follow([node.subject], bound))
            case ast.match_case():
                return follow(filter(None, [node.pattern, node.guard]), bound)
            case ast.MatchOr():
                return either([([pattern], []) for pattern in node.patterns], bound)
            case ast.Try() | ast.TryStar():
                handled = [((), handler.body) for handler in node.handlers]
                bound = either([([], node.body + node.orelse), *handled], bound)
                return follow(node.finalbody, bound)
            case ast.AnnAssign(value=None):
                return bound
        return bound if isinstance(node, Scope) else follow(ast.iter_child_nodes(node), bound)

    for scope in code.nodes:
        if isinstance(scope, Scope):
            follow(ast.iter_child_nodes(scope), ChainMap())
    return again


def _is_overload(node: ast.AST) -> bool:
    return isinstance(node, Function) and "overload" in map(last_name, node.decorator_list)


def _is_free(node: ast.AST, name: str) -> bool:
    """Whether the name may be bound again: `_`, an import, or a decorated function.

    `import a.b` may follow `import a.c`, and a property's setter has the name of its getter.
    """
    is_decorated = isinstance(node, Function) and bool(node.decorator_list)
    return name == "_" or isinstance(node, ast.alias) or is_decorated
