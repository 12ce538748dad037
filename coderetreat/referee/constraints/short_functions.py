"""No long functions. The limit is three statements, or one at the strict level."""

import ast

from coderetreat.referee.code import Code, statements
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import Function


@rule(
    "long-function",
    what="a function of more than three statements (nested ones count)",
    why="does more than its name can say",
    question="Which of its lines belong together, and what would you call them?",
)
def more_than_three(node: ast.AST, code: Code) -> bool:
    return isinstance(node, Function) and len(statements(node)) > 3


@rule(
    "long-function",
    what="a function of more than one statement (nested ones count)",
    why="has a step with no name",
    question="What would you call that step?",
    strict=True,
)
def more_than_one(node: ast.AST, code: Code) -> bool:
    return isinstance(node, Function) and len(statements(node)) > 1
