"""Reading test files to find tests that could never fail, or would never run."""

import ast
from collections.abc import Iterator

from coderetreat.sources.python import Source, tests_in
from coderetreat.sources.syntax import Function
from coderetreat.sources.tests import is_test_code


def unguarded_main(source: Source) -> int | None:
    for node in source.tree.body:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("unittest" | "pytest"), "main"))):
                return node.lineno
    return None


def mistakes_in(source: Source) -> Iterator[tuple[int, str]]:
    """The line number and an explanation of each mistake in the file's tests."""
    if not (tests := list(tests_in(source))):
        return
    classes = [node for node in source.tree.body if isinstance(node, ast.ClassDef)]
    for body in (source.tree.body, *(node.body for node in classes)):
        yield from _namesakes(body)
    for _, test in tests:
        yield from _in_a_test(test)
    for node in ast.walk(source.tree):
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple) and node.test.elts:
            yield node.lineno, "this asserts a tuple, which is always true. Remove the brackets."


def why_not_collected(source: Source, owner: str | None, test: Function) -> tuple[int, str]:
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef) and node.name == owner:
            if not node.name.startswith("Test"):
                return node.lineno, f"pytest does not run {owner}: its name must begin with Test."
            if any(isinstance(inner, Function) and inner.name == "__init__" for inner in node.body):
                return node.lineno, f"pytest does not run {owner}, because it has an __init__."
    return test.lineno, f"pytest did not find {test.name}, so it did not run."


def _namesakes(body: list[ast.stmt]) -> Iterator[tuple[int, str]]:
    first_lines: dict[str, int] = {}
    for node in body:
        if isinstance(node, Function | ast.ClassDef) and is_test_code(node):
            first = first_lines.setdefault(node.name, node.lineno)
            if first != node.lineno:
                yield (
                    node.lineno,
                    f"a second {node.name} hides the one at line {first}. Rename one.",
                )


def _in_a_test(test: Function) -> Iterator[tuple[int, str]]:
    waiting: list[ast.AST] = list(test.body)
    while waiting:
        match node := waiting.pop(0):
            case ast.Return(ast.UnaryOp(ast.Not()) | ast.Compare() | ast.BoolOp()):
                yield (
                    node.lineno,
                    f"{test.name} returns a comparison, which nothing looks at. Use assert.",
                )
            case ast.Expr(ast.Compare()) if node in test.body:
                yield node.lineno, "this compares, but asserts nothing. Put assert in front."
            case ast.FunctionDef(name) if name.startswith("test_"):
                yield node.lineno, f"{name} is inside {test.name}, so it never runs. Unindent it."
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                pass
            case _:
                waiting += ast.iter_child_nodes(node)
