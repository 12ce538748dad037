"""No branch, however it is spelt."""

import ast

from coderetreat.referee.code import Code, always_leaves, is_filter, is_if, supplies_a_default
from coderetreat.referee.rules import rule

FILTERS = (
    *(f"builtins.{name}" for name in ("filter", "any", "all", "min", "max")),
    *(f"itertools.{name}" for name in ("filterfalse", "compress", "takewhile", "dropwhile")),
)


@rule(
    "if",
    what="an if or else-if",
    why="chooses between paths",
    question="What do the paths have in common?",
)
def if_statement(node: ast.AST, code: Code) -> bool:
    return is_if(node, code)


@rule(
    "ternary",
    what="a conditional expression (a ternary)",
    why="is an if on one line",
    question="Could both answers exist before the question is asked?",
)
def ternary(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.IfExp)


@rule(
    "match",
    what="a match or switch",
    why="is a row of ifs",
    question="How many cases are there really?",
)
def match_statement(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Match)


@rule(
    "while",
    what="a while loop",
    why="tests a condition on every pass",
    question="Do you already know what it will go through?",
)
def while_loop(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.While)


@rule(
    "comprehension-filter",
    what="a filter in a comprehension or query",
    why="is an if for each item",
    question="What if every item were treated alike?",
)
def comprehension_filter(node: ast.AST, code: Code) -> bool:
    return is_filter(node, code)


@rule(
    "and-or",
    what="a short-circuit and/or",
    why="decides whether its right side runs",
    question="What single question are the two sides asking?",
)
def and_or(node: ast.AST, code: Code) -> bool | str:
    if supplies_a_default(node):
        return "What if the value could never be missing?"
    return isinstance(node, ast.BoolOp)


@rule(
    "try-except",
    what="catching an exception",
    why="takes a second path when the first fails",
    question="What would make the first path always work?",
)
def try_except(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Try | ast.TryStar) and bool(node.handlers)


@rule(
    "loop-as-if",
    what="a loop that runs once or not at all",
    why="is an if in disguise",
    question="What is the loop really deciding?",
)
def loop_as_if(node: ast.AST, code: Code) -> bool:
    if isinstance(node, ast.For | ast.AsyncFor):
        return always_leaves(node.body) or _is_range_of_truth(node.iter, code)
    clause = code.parents.get(node)
    is_iterated = isinstance(clause, ast.comprehension) and node is clause.iter
    return is_iterated and _is_range_of_truth(node, code)


@rule(
    "assert",
    what="an assertion outside the tests",
    why="is an if that raises",
    question="Could a test say this instead?",
    strict=True,
)
def assertion(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Assert)


@rule(
    "chained-comparison",
    what="a chained comparison (a < b < c)",
    why="hides an and",
    question="Which values does it let through?",
    strict=True,
)
def chained_comparison(node: ast.AST, code: Code) -> bool:
    return isinstance(node, ast.Compare) and len(node.ops) > 1


@rule(
    "filtering-call",
    what="a library call that chooses for you (filter, any, all, min, max, a default value)",
    why="only moves the if into the library",
    question="What if nothing had to be left out?",
    strict=True,
)
def filtering_call(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Call(ast.Attribute(attr="get"), [_, _]):
            return "get" not in code.program.methods
        case ast.Call(ast.Attribute(attr="get"), [_], [ast.keyword("default")]):
            return "get" not in code.program.methods
    return code.refers_to(node, *FILTERS)


def _is_range_of_truth(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Call(function, [stop] | [ast.Constant(0), stop]):
            return code.refers_to(function, "builtins.range") and _is_truth(code.value(stop))
    return False


def _is_truth(node: ast.AST) -> bool:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("bool")):
            return True
        case ast.Call(ast.Name("int"), [inner]):
            return _is_truth(inner)
        case ast.BinOp(left, ast.BitAnd(), right):
            return _is_truth(left) or _is_truth(right)
        case ast.BinOp(left, ast.BitOr() | ast.BitXor() | ast.Mult(), right):
            return _is_truth(left) and _is_truth(right)
        case ast.BoolOp(values=values):
            return all(map(_is_truth, values))
    return False
