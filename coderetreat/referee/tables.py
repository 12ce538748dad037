"""Recognising the 2 by 9 table of the rules, which looks like a grid and is not one."""

import ast
from functools import lru_cache

from coderetreat.referee.code import Code, Program
from coderetreat.sources.syntax import last_name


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
    names: set[str] = set()
    for node, code in program.nodes():
        match node:
            case ast.Assign(targets, value) if is_rule_table(value, code):
                names.update(map(last_name, targets))
            case ast.AnnAssign(target, value=ast.expr() as value) if is_rule_table(value, code):
                names.add(last_name(target))
    return names


def length(node: ast.AST) -> int | None:
    """How many items the expression has, or None if that cannot be told without running it."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return len(items)
        case ast.Call(ast.Name("range"), [ast.Constant(int(stop))]):
            return stop
        case ast.Call(ast.Name("range"), [ast.Constant(0), ast.Constant(int(stop))]):
            return stop
        case ast.Call(ast.Name("tuple" | "list"), [inner]):
            return length(inner)
        case ast.ListComp(generators=[clause]) | ast.GeneratorExp(generators=[clause]):
            return length(clause.iter)
        case ast.BinOp(repeated, ast.Mult(), ast.Constant(int(times))):
            return _length_when_repeated(repeated, times)
        case ast.BinOp(ast.Constant(int(times)), ast.Mult(), repeated):
            return _length_when_repeated(repeated, times)
        case ast.BinOp(left, ast.Add(), right):
            one, other = length(left), length(right)
            if not one:
                return one
            return one + other if other else other
    return None


def _length_when_repeated(node: ast.AST, times: int) -> int | None:
    once = length(node)
    return None if once is None else once * times
