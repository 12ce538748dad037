"""Nothing changes once it is made."""

import ast

from coderetreat.referee.code import Code, Program
from coderetreat.referee.rebinding import rebindings
from coderetreat.referee.rules import rule
from coderetreat.referee.syntax import COLLECTION_MAKERS, Loop, is_collection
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
