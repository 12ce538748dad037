"""Objects send messages and get nothing back."""

import ast

from coderetreat.referee.code import Code, is_dunder, is_named_constructor
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import Function


@rule(
    "returns-value",
    what="returning or yielding a value",
    why="lets the caller make the decision",
    question="Who needs to know, and could you tell them?",
)
def returns_value(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Return(None | ast.Constant(None)):
            return False
        case ast.Return() | ast.Yield() | ast.YieldFrom():
            return not _is_exempt(node, code)
    return False


@rule(
    "asks",
    what="reading another object's field or property",
    why="is a question without the brackets",
    question="What were you going to do with the answer?",
    strict=True,
)
def asks(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Attribute(ast.Name("self" | "cls") | ast.Call(ast.Name("super"))):
            return False
        case ast.Attribute(owner, ctx=ast.Load()):
            is_decorator = node in getattr(code.parents[node], "decorator_list", [])
            is_message = code.is_called(node) or is_decorator
            return not (is_message or code.is_module(owner) or _is_exempt(node, code))
    return False


def _is_exempt(node: ast.AST, code: Code) -> bool:
    function = code.function(node)
    if isinstance(function, Function):
        is_special = is_dunder(function.name) or is_named_constructor(function, code)
        return is_special or code.program.is_entry_point(function)
    return isinstance(function, ast.Lambda)
