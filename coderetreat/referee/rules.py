"""What a rule is, and what it reports."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from coderetreat.referee.code import Code

# A test returns whether the node breaks the rule. It may return a string in place of True, which is
# then asked in place of the rule's usual question.
Test = Callable[[ast.AST, Code], bool | str]


@dataclass(frozen=True)
class Rule:
    name: str
    what: str  # a noun phrase, which cards list under "not allowed"
    why: str
    question: str
    is_broken_by: Test
    strict: bool = False

    def message(self, question: str | None = None) -> str:
        return f"{self.what[0].upper()}{self.what[1:]} {self.why}. {question or self.question}"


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
