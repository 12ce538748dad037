"""Recognising the 2 by 9 table of the rules, which looks like a grid and is not one."""

import ast
from functools import lru_cache

from coderetreat.referee.code import Code, Program
from coderetreat.sources.python import last_name


def is_rule_table(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Dict(keys=[_, _]):  # one entry for live and one for dead
            return True
        case ast.Call(
            ast.Attribute(attr="array") | ast.Name("array" | "tuple" | "list"), [rows, *_]
        ):
            return is_rule_table(rows, code)
        case ast.List(rows) | ast.Tuple(rows) | ast.BinOp(ast.List(rows), ast.Mult()):
            widths = {length(code.value(row)) for row in rows}
        case ast.ListComp(row) | ast.GeneratorExp(row):
            widths = {length(row)}
        case _:
            return False
    return (length(node), widths) in ((2, {9}), (9, {2}))


@lru_cache(maxsize=1)  # asked once for each lookup in a file
def rule_table_names(code: Code) -> set[str]:
    """The names of the rule tables in all files, and any names that this file imports them as."""
    names = code.program.fact(_names_given_to_tables)
    aliases = (node for node in code.nodes if isinstance(node, ast.alias) and node.name in names)
    return (names | {alias.asname or alias.name for alias in aliases}) - {""}


def _names_given_to_tables(program: Program) -> set[str]:
    return {
        last_name(target)
        for node, code in program.nodes()
        if isinstance(node, ast.Assign | ast.AnnAssign)
        if node.value and is_rule_table(node.value, code)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    }


def length(node: ast.AST) -> int | None:
    """How many items the expression has, or None if that cannot be told without running it."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return len(items)
        case ast.Call(
            ast.Name("range"), [ast.Constant(int(n))] | [ast.Constant(0), ast.Constant(int(n))]
        ):
            return n
        case ast.Call(ast.Name("tuple" | "list"), [inner]):
            return length(inner)
        case ast.ListComp(generators=[clause]) | ast.GeneratorExp(generators=[clause]):
            return length(clause.iter)
        case ast.BinOp(many, ast.Mult(), ast.Constant(int(n))) | ast.BinOp(
            ast.Constant(int(n)), ast.Mult(), many
        ):
            each = length(many)
            return each and each * n
        case ast.BinOp(left, ast.Add(), right):
            one, other = length(left), length(right)
            return one and other and one + other
    return None
