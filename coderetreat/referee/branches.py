"""Recognising a branch: an if, a ternary, a match or a filter in a comprehension."""

import ast

from coderetreat.referee.code import Code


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
