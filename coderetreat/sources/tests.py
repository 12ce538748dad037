"""What counts as a test: which files, which functions and classes, and what they are called."""

import ast
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING

from coderetreat.sources.languages import PYTHON, language_of
from coderetreat.sources.syntax import Function, last_name

if TYPE_CHECKING:
    from coderetreat.sources.listing import PairFile
    from coderetreat.sources.python import Source

Test = tuple[str | None, Function]  # with its class's name, if it has one

TEST_FOLDER = re.compile(r"(?i:tests?|specs?|__tests__|.*[._-](unit)?tests?)|.*[a-z]Tests?")
PYTHON_TEST = re.compile(r"test.*|.*_tests?|conftest")
OTHER_TEST = re.compile(
    r"(?i:(.*[._-])?(test|spec)s?|tests?[._-].*)|.*[a-z0-9](Test|Spec)s?|.*Should|[Tt]est[A-Z].*"
)

IN_PYTHON = re.compile(r"^[ \t]*(?:async )?def (test\w*)", re.MULTILINE)
ANYWHERE = (
    r"#\[(?:\w+::)?(?:rs)?test\b[^{;]{0,300}?\bfn\s+(\w+)",
    r"(?:@\w*Test\b|\[(?:Fact|Theory|Test\w*)\b)[^;]{0,600}?\b(?:void|fun|Task)\s+(?:`([^`]+)`|(\w+))",
    r"(?<![\w.])(?:test|it)[ (]\s*(?:'([^'\n]+)'|\"([^\"\n]+)\"|`([^`\n]+)`)",
    r"\b(?:void|int|func|def|function|deftest)\s+([Tt]est[\w-]+)",
)
IN_OTHER_LANGUAGES = re.compile("|".join(ANYWHERE))
COMMENTS = re.compile(r"^[ \t]*(?://|/\*|\* |# ).*", re.MULTILINE)


def is_test_file(name: PurePath) -> bool:
    """Judged by its path from the pair's folder. It may hold some of their code as well."""
    pattern = PYTHON_TEST if language_of(name) is PYTHON else OTHER_TEST
    return bool(pattern.fullmatch(name.stem)) or any(map(TEST_FOLDER.fullmatch, name.parent.parts))


def is_test_code(node: ast.AST) -> bool:
    """A test, a fixture, or a class of tests."""
    if isinstance(node, Function):
        return node.name.startswith("test") or "fixture" in map(last_name, node.decorator_list)
    if isinstance(node, ast.ClassDef):
        is_named_so = node.name.startswith("Test") or node.name.endswith(("Test", "Tests"))
        return is_named_so or is_test_case(node)
    return False


def holds_tests(node: ast.AST) -> bool:
    """Stricter, for a file that is not named as a test: a TestCase, or a test that asserts."""
    if isinstance(node, ast.ClassDef):
        return is_test_case(node) or (is_test_code(node) and any(map(holds_tests, node.body)))
    if not (isinstance(node, Function) and node.name.startswith("test_")):
        return False
    return any(isinstance(inner, ast.Assert) for inner in ast.walk(node))


def is_test_case(node: ast.ClassDef) -> bool:
    return any(last_name(base).endswith("TestCase") for base in node.bases)


def is_a_test(node: ast.AST) -> bool:
    """A function that is named as a test, and is not a fixture or a property."""
    if not (isinstance(node, Function) and node.name.startswith("test")):
        return False
    return not {"fixture", "property"} & set(map(last_name, node.decorator_list))


def belongs_to_tests(node: ast.AST, source: "Source") -> bool:
    """Outside a test file a name is not enough, since `test_cell` may be part of the program."""
    return is_test_code(node) if source.is_test else holds_tests(node)


def tests_in(source: "Source") -> Iterator[Test]:
    """The tests that the pair meant to run, whether or not pytest would find them."""
    for node in source.tree.body:
        if source.is_test or holds_tests(node):
            owner = node.name if isinstance(node, ast.ClassDef) else None
            inner = node.body if isinstance(node, ast.ClassDef) else [node]
            yield from (
                (owner, each) for each in inner if isinstance(each, Function) and is_a_test(each)
            )


def names_of_tests(file: "PairFile", text: str) -> list[str]:
    """In any language, in the order in which they stand. The text need not parse."""
    if file.language is PYTHON:
        has_tests = file.is_test or "TestCase" in text or "assert " in text
        return IN_PYTHON.findall(text) if has_tests else []
    found = IN_OTHER_LANGUAGES.finditer(COMMENTS.sub("", text))
    return [match[match.lastindex or 0] for match in found]
