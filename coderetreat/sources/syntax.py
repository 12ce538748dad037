"""Small questions about the nodes of a parsed Python file."""

import ast
import warnings
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef


def last_name(node: ast.AST) -> str:
    """The last name in an expression: "c" for `c`, `a.b.c` or `a.b.c()`. Otherwise ""."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def parsed(text: str) -> ast.Module | None:
    """None if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def line_numbers(node: ast.stmt) -> range:
    """All the lines of a statement, with its decorators."""
    decorators = getattr(node, "decorator_list", [])
    first = decorators[0].lineno if decorators else node.lineno
    return range(first, (node.end_lineno or node.lineno) + 1)


def names_set_in(block: ast.AST) -> list[str]:
    names = (node for node in ast.walk(block) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def names_defined_by(node: ast.stmt) -> list[str]:
    """`RULES[ALIVE] = ...` and `RULES |= ...` are both parts of the definition of RULES."""
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return [name]
        case ast.Assign(targets=targets):
            return [name for target in targets for name in _assigned(target)]
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return _assigned(target)
    return []


def _assigned(target: ast.expr) -> list[str]:
    match target:
        case ast.Name(id=name):
            return [name]
        case ast.Subscript(value=whole) | ast.Attribute(value=whole) | ast.Starred(value=whole):
            return _assigned(whole)
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return [name for part in parts for name in _assigned(part)]
    return []


def binding(tree: ast.Module, dotted_name: str) -> ast.stmt | None:
    """The last statement that defines or imports this name, such as Board.tick."""
    found: ast.stmt | None = None
    body = tree.body
    for name in dotted_name.split("."):
        bindings = [statement for statement in _statements(body) if _binds(statement, name)]
        found = max(bindings, key=lambda statement: statement.lineno, default=None)
        body = found.body if isinstance(found, ast.ClassDef) else []
    return found


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements of one scope, including any under `if`, `try` or `with`."""
    waiting: list[ast.AST] = list(body)
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.stmt):
            yield node
        if isinstance(node, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            waiting.extend(ast.iter_child_nodes(node))


def _binds(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return statement.name == name
        case ast.Assign(targets=targets):
            return any(isinstance(target, ast.Name) and target.id == name for target in targets)
        case ast.AnnAssign(target=ast.Name(id=bound), value=ast.expr()):
            return bound == name
        case ast.ImportFrom(names=aliases):
            return any((alias.asname or alias.name) == name for alias in aliases)
    return False
