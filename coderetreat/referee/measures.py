"""Plain counts of a solution's source. They describe; they do not score."""

import ast
from dataclasses import dataclass

from coderetreat.referee.branches import is_branch
from coderetreat.referee.code import Code, Program
from coderetreat.referee.syntax import statements
from coderetreat.sources.syntax import Function
from coderetreat.sources.tokens import tokens_of


@dataclass(frozen=True)
class Measures:
    lines: int  # not blank, and not only a comment or a docstring
    branches: int  # if, elif, ternary, match, comprehension filter and while
    functions: int
    classes: int
    longest_function: int  # in statements


def measure(program: Program) -> Measures:
    nodes = list(program.nodes())
    functions = [node for node, _ in nodes if isinstance(node, Function)]
    return Measures(
        lines=lines_of_code(program),
        branches=sum(is_branch(node, code) or isinstance(node, ast.While) for node, code in nodes),
        functions=len(functions),
        classes=sum(isinstance(node, ast.ClassDef) for node, _ in nodes),
        longest_function=max((len(statements(function)) for function in functions), default=0),
    )


def lines_of_code(program: Program) -> int:
    in_other_languages = (tokens_of(file) for file in program.other_files)
    others = sum(len({token.line for token in tokens}) for tokens in in_other_languages)
    return others + sum(map(_lines_of_python, program.files))


def _lines_of_python(code: Code) -> int:
    prose: set[int] = set()
    nodes = set(code.nodes)
    tests = [node for node in code.source.tree.body if node not in nodes]
    docstrings = [node for node in nodes if isinstance(node, ast.Expr) and _is_text(node.value)]
    for node in [*tests, *docstrings]:
        first = min([node, *getattr(node, "decorator_list", [])], key=lambda part: part.lineno)
        prose.update(range(first.lineno, (node.end_lineno or node.lineno) + 1))
    lines = (
        line.strip() for number, line in enumerate(code.source.lines, 1) if number not in prose
    )
    return sum(1 for line in lines if line and not line.startswith("#"))


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)
