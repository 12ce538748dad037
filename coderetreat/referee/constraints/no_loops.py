"""No loop statements."""

import ast

from coderetreat.referee.code import Code, Comprehension, Loop
from coderetreat.referee.rules import rule


@rule(
    "loop",
    what="a for or while statement",
    why="visits things one at a time",
    question="What is happening to all of them?",
)
def loop(node: ast.AST, code: Code) -> bool:
    return isinstance(node, Loop)


@rule(
    "comprehension",
    what="a comprehension or generator expression",
    why="is a loop on one line",
    question="Does the operation already have a name?",
    strict=True,
)
def comprehension(node: ast.AST, code: Code) -> bool:
    return isinstance(node, Comprehension)
