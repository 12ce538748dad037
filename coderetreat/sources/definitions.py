"""The definitions and the tests in a Python program, in a form that two versions can compare."""

import ast
import warnings
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.sources.listing import PairFile
from coderetreat.sources.python import Function
from coderetreat.sources.tests import is_test_code, names_of_tests

SET_UP = ("setUp", "setUpClass", "setup_method", "setup_class", "setup_function", "setup_module")


@dataclass(frozen=True)
class Definition:
    """A function, a class, a method or an assignment. A class does not include its methods."""

    file: PairFile
    name: str  # "Cell.fate" for a method
    code: str  # with no comments or docstrings, and in a standard layout
    mentions: frozenset[str]
    is_test: bool
    serves_tests: bool  # it is a fixture or a class of tests, or lies in one
    is_callable: bool  # it is a function or a class, and does not serve tests
    support: frozenset[str] = frozenset()  # the code of the helpers that a test uses


def definitions_in(name: str, text: str) -> list[Definition] | None:
    """None if the file cannot be parsed."""
    file = PairFile(Path(name), name)
    try:
        return list(_defined(_parsed(text).body, file, set(names_of_tests(file, text))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_all_in_test_files(definitions: list[Definition]) -> bool:
    """Whether every function and class is in a test file, as when a pair uses only one file."""
    return {each.file.is_test for each in definitions if each.is_callable} == {True}


def code_and_tests(
    definitions: list[Definition], *, test_files_hold_code: bool
) -> tuple[list[Definition], list[Definition]]:
    """Splits the definitions into the program's code and its tests.

    A helper of the tests is in neither list. Its code goes into the `support` of each test that
    uses it, so that a change to the helper counts as a change to those tests.
    """
    code: list[Definition] = []
    helpers: list[Definition] = []
    for each in definitions:
        if not each.is_test:
            is_helper = each.serves_tests or (each.file.is_test and not test_files_hold_code)
            (helpers if is_helper else code).append(each)
    tests = (each for each in definitions if each.is_test)
    return code, [replace(test, support=_support(test, helpers)) for test in tests]


def _support(test: Definition, helpers: list[Definition]) -> frozenset[str]:
    """The code of every helper that the test uses, directly or through other helpers.

    If two helpers have the same name, the one in the test's own file is used.
    """
    own = [each for each in helpers if each.file == test.file]
    owner = test.name.rpartition(".")[0]
    used: set[Definition] = set()
    wanted = {*test.mentions, owner, *SET_UP}
    seen = set(wanted)
    while wanted:
        name = wanted.pop()
        names = (name, f"{owner}.{name}")
        found = [each for each in own if each.name in names]
        if not found and name not in SET_UP:
            found = [each for each in helpers if each.name == name]
        used.update(found)
        wanted |= {word for each in found for word in each.mentions} - seen
        seen |= wanted
    return frozenset(each.code for each in used)


def _parsed(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, Function | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def _defined(
    body: list[ast.stmt], file: PairFile, tests: set[str], owner: str = "", in_tests: bool = False
) -> Iterator[Definition]:
    for node in body:
        serves_tests = in_tests or (bool(tests or file.is_test) and is_test_code(node))
        is_callable = isinstance(node, Function | ast.ClassDef) and not serves_tests
        own = _without_its_methods(node) if isinstance(node, ast.ClassDef) else node
        for name in _names(node, is_in_a_class=bool(owner)):
            is_test = isinstance(node, Function) and name in tests
            code, mentions = ast.unparse(own), _mentions(own)
            yield Definition(file, owner + name, code, mentions, is_test, serves_tests, is_callable)
        if isinstance(node, ast.ClassDef):
            yield from _defined(node.body, file, tests, f"{owner}{node.name}.", serves_tests)


def _without_its_methods(node: ast.ClassDef) -> ast.ClassDef:
    bare = copy(node)
    bare.body = [
        each for each in node.body if not isinstance(each, Function | ast.ClassDef | ast.Pass)
    ]
    return bare


def _names(node: ast.stmt, *, is_in_a_class: bool) -> list[str]:
    if isinstance(node, Function | ast.ClassDef):
        return [node.name]
    if is_in_a_class or not isinstance(node, ast.Assign | ast.AnnAssign):
        return []
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    names = (each for target in targets for each in ast.walk(target) if isinstance(each, ast.Name))
    return [each.id for each in names]


def _mentions(node: ast.stmt) -> frozenset[str]:
    """The names that a statement uses, including parameters, which is how tests name fixtures."""
    names = set()
    for each in ast.walk(node):
        match each:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
                names.add(name)
    return frozenset(names)
