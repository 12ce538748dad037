"""Facts about a single node that more than one constraint needs."""

import ast

from coderetreat.sources.syntax import Function, last_name

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
Scope = Function | ast.Lambda | ast.ClassDef | Comprehension | ast.Module
COLLECTION_MAKERS = {"list", "set", "dict", "sorted", "deque", "defaultdict", "Counter"}
Loop = ast.For | ast.AsyncFor | ast.While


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
