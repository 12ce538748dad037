"""What counts as a test, what each is called, and which are new."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeGuard

from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import Function, last_name

IN_PYTHON = re.compile(r"^[ \t]*(?:async )?def (test\w*)", re.MULTILINE)
QUOTED = r"""(?:'((?:\\.|[^'\\\n])+)'|"((?:\\.|[^"\\\n])+)"|`([^`\n]+)`)"""
ITS_METHOD = r"(?:(?!\bclass\s+\w)[^;]){0,600}?\b(?:void|fun|Task)\s+"
SET_UP_MARK = (
    r"@(?:Before|After)\w*|\[(?:\w*(?:SetUp|TearDown)|(?:Test|Class)(?:Initialize|Cleanup))\b"
)
TEST_MARK = (
    r"@(?:Parameterized|Repeated)?Test(?:Factory)?\b"
    r"|\[(?:Fact|Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)\b"
)
RUST_MARK = r"#\[(?:\w+::)?(?:rs)?test\b"
MODIFIER = r"\.(?:only|skip|todo|concurrent|failing)"
TABLE = r"(?:\((?s:.{0,3000}?)\)|`[^`]*`)"
ANYWHERE = (  # a group captures the test's name; a match with no group is not a test
    rf"(?:{SET_UP_MARK}){ITS_METHOD}\w+|\bfunc TestMain\b",
    rf"(?:{TEST_MARK}){ITS_METHOD}(?:`([^`]+)`|(\w+))",
    RUST_MARK + r"[^{;]{0,300}?\bfn\s+(\w+)",
    rf"(?<![\w.])(?:Deno\.)?(?:x?test|[xf]?it|specify)(?:{MODIFIER})*"
    rf"(?:\.(?:each|for)(?:<[^(]*>)?{TABLE}\s*\(|[ (])\s*{QUOTED}",
    r"\b(?:TYPED_)?TEST(?:_[FP])?\s*\(\s*\w+\s*,\s*(\w+)\s*\)",  # GoogleTest
    rf"\b(?:TEST_CASE|SCENARIO)\s*\(\s*{QUOTED}",  # Catch2 and doctest
    rf"\bdef {QUOTED}\s*\(",  # Spock
    r"\b(?:void|int|func|def|function|deftest)\s+([Tt]est[\w-]+)",
)
ONLY_IN_KOTLIN = (  # Kotest's styles
    rf"(?m:^)[ \t]*{QUOTED}(?:\.config\(.*\))?\s*\{{",
    rf"(?<![\w.])(?:should|[Tt]hen|expect|[Ss]cenario)\({QUOTED}\)(?:\.config\(.*\))?\s*\{{",
)
IN_OTHER_LANGUAGES = "|".join(ANYWHERE)
IN_KOTLIN = "|".join((*ANYWHERE, *ONLY_IN_KOTLIN))

# These two find where test code begins, so that the referee can skip it. In what the first is
# matched against, a string is one ", and only words have a space between them.
BEGINS_TEST_CODE = re.compile(
    rf"{TEST_MARK}|{SET_UP_MARK}|{RUST_MARK}|#!?\[cfg\((all\()?test\b|(void|int|bool) test_\w+\("
    rf'|(before|after)(Each|All)\(|(describe|test|it)(\("|\.each\b|{MODIFIER}\b)'
)
BEGINS_INDENTED_TEST_CODE = {
    "Go": re.compile(r"^func .*\btesting\.[TBFM]\b|^func Example|\bDescribe\("),
    "Kotlin": re.compile(
        r"\b(String|Fun|Should|Describe|Behavior|Word|Free|Feature|Expect)Spec\(|\bSpek\("
    ),
    "Python": re.compile(r"^\s*(def test_|class Test)"),  # for a file that cannot be parsed
    "Ruby": re.compile(r"^\s*((RSpec\.)?describe\b.*\bdo\b|class .*<.*Test|def test_)"),
}
COMMENTS = re.compile(r"^[ \t]*(?://|/\*|\* |# ).*", re.MULTILINE)

PYTHON_SCOPE = re.compile(r"^([ \t]*)(?:class|def|async def) (\w+)", re.MULTILINE)


def is_test_code(node: ast.AST) -> bool:
    """Whether this is a test, a fixture or a class of tests, going by names alone."""
    if isinstance(node, Function):
        return node.name.startswith("test") or "fixture" in map(last_name, node.decorator_list)
    if isinstance(node, ast.ClassDef):
        is_named_so = node.name.startswith("Test") or node.name.endswith(("Test", "Tests"))
        return is_named_so or is_test_case(node)
    return False


def holds_tests(node: ast.AST) -> bool:
    """Whether this is surely test code: a TestCase, or a test with an assert, or its class.

    This is stricter than `is_test_code`, for use in files that are not named as test files.
    """
    if isinstance(node, ast.ClassDef):
        return is_test_case(node) or (is_test_code(node) and any(map(holds_tests, node.body)))
    if not (isinstance(node, Function) and node.name.startswith("test_")):
        return False
    return any(isinstance(inner, ast.Assert) for inner in ast.walk(node))


def is_test_case(node: ast.ClassDef) -> bool:
    return any(last_name(base).endswith("TestCase") for base in node.bases)


def is_a_test(node: ast.AST) -> TypeGuard[Function]:
    """A function that is named as a test, and is not a fixture or a property."""
    if not (isinstance(node, Function) and node.name.startswith("test")):
        return False
    return not {"fixture", "property"} & set(map(last_name, node.decorator_list))


def names_of_tests(file: PairFile, text: str) -> list[str]:
    """The names of a file's tests, in order. It works in any language, and on broken code."""
    if file.language is PYTHON:
        has_tests = file.is_test or "TestCase" in text or "assert " in text
        return IN_PYTHON.findall(text) if has_tests else []
    is_kotlin = file.language is not None and file.language.name == "Kotlin"
    found = re.finditer(IN_KOTLIN if is_kotlin else IN_OTHER_LANGUAGES, COMMENTS.sub("", text))
    return [match[match.lastindex] for match in found if match.lastindex]


def count_tests(texts: Mapping[str, str | None]) -> Counter[str]:
    return Counter(_names({name: text for name, text in texts.items() if text}))


def tests_beyond(known: Counter[str], texts: Mapping[str, str]) -> list[str]:
    """The names of the tests that `known` does not account for, in order.

    They are counted by name. So a second `test_three`, in another class or file, is new, while a
    test that has only moved, or whose class has been renamed, is not.
    """
    seen, new = Counter[str](), []
    for name in _names(texts):
        seen[name] += 1
        if seen[name] > known[name]:
            new.append(name)
    return new


def _names(texts: Mapping[str, str]) -> Iterator[str]:
    for file_name, text in texts.items():
        file = PairFile(Path(file_name), file_name)
        names = names_of_tests(file, text)
        if file.language is PYTHON:  # a copy in the same class only hides the original
            tests = set(names)
            names = [path[-1] for path in dict.fromkeys(_python_paths(text)) if path[-1] in tests]
        yield from names


def _python_paths(text: str) -> Iterator[tuple[str, ...]]:
    """Such as ("TestLive", "test_three"). It goes by indentation, so it works on broken code."""
    scopes: dict[int, str] = {}
    for indent, name in PYTHON_SCOPE.findall(text):
        scopes = {depth: outer for depth, outer in scopes.items() if depth < len(indent)}
        scopes[len(indent)] = name
        yield tuple(scopes.values())
