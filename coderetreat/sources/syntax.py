"""Small questions about the nodes of a parsed Python file."""

import ast

Function = ast.FunctionDef | ast.AsyncFunctionDef


def last_name(node: ast.AST) -> str:
    """The last name in an expression: "c" for `c`, `a.b.c` or `a.b.c()`. Otherwise ""."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""
