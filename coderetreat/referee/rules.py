"""What a rule is, and what it reports."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from coderetreat.referee.code import Code

Test = Callable[[ast.AST, Code], bool]


@dataclass(frozen=True)
class Rule:
    name: str
    what: str  # a noun phrase, which cards list under "what counts"
    why: str
    question: str
    is_broken_by: Test
    strict: bool = False


@dataclass(frozen=True, order=True)
class Violation:
    path: str
    line: int
    column: int
    constraint: str
    rule: str
    message: str


def rule(
    name: str, *, what: str, why: str, question: str, strict: bool = False
) -> Callable[[Test], Rule]:
    return lambda test: Rule(name, what, why, question, test, strict)
