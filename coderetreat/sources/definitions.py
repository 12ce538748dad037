"""The definitions and the tests in a Python program, in a form that two versions can compare."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import Function, names_defined_by, parsed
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
    support: frozenset[str] = frozenset()  # the code of the helpers that a test uses


Helpers = defaultdict[str, dict[PairFile, Definition]]  # by name, and then by file


def definitions_in(name: str, text: str) -> list[Definition] | None:
    """None if the file cannot be parsed."""
    file, tree = PairFile(Path(name), name), parsed(text)
    if tree is None:
        return None
    _remove_docstrings(tree)
    by_name: dict[str, Definition] = {}
    try:
        for part in _defined(tree.body, file, set(names_of_tests(file, text))):
            if earlier := by_name.get(part.name):  # as when a table is filled in row by row
                code, mentions = f"{earlier.code}\n{part.code}", earlier.mentions | part.mentions
                part = replace(earlier, code=code, mentions=mentions)
            by_name[part.name] = part
    except RecursionError:
        return None
    return list(by_name.values())


def code_and_tests(
    definitions: list[Definition], *, test_files_hold_code: bool
) -> tuple[list[Definition], list[Definition]]:
    """Splits the definitions into the program's code and its tests.

    A helper of the tests is in neither list. Its code goes into the `support` of each test that
    uses it, so that a change to the helper counts as a change to those tests.
    """
    code, tests = [], []
    helpers: Helpers = defaultdict(dict)
    for definition in definitions:
        if definition.is_test:
            tests.append(definition)
        elif definition.serves_tests or (definition.file.is_test and not test_files_hold_code):
            helpers[definition.name][definition.file] = definition
        else:
            code.append(definition)
    return code, [replace(test, support=_support(test, helpers)) for test in tests]


def _support(test: Definition, helpers: Helpers) -> frozenset[str]:
    """The code of every helper that the test uses, directly or through other helpers.

    If two helpers have the same name, the one in the test's own file is used.
    """
    owner = test.name.rpartition(".")[0]
    used: set[str] = set()
    wanted = {*test.mentions, owner, *SET_UP}
    seen = set(wanted)
    while wanted:
        name = wanted.pop()
        namesakes = (helpers[name], helpers[f"{owner}.{name}"])
        found = [by_file[test.file] for by_file in namesakes if test.file in by_file]
        if not found and name not in SET_UP:
            found = list(helpers[name].values())
        for helper in found:
            used.add(helper.code)
            wanted |= helper.mentions - seen
            seen |= helper.mentions
    return frozenset(used)


def _remove_docstrings(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, Function | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]


def _defined(
    body: list[ast.stmt], file: PairFile, tests: set[str], owner: str = "", in_tests: bool = False
) -> Iterator[Definition]:
    for node in body:
        serves_tests = in_tests or (bool(tests or file.is_test) and is_test_code(node))
        own = _without_its_methods(node) if isinstance(node, ast.ClassDef) else node
        is_a_field = bool(owner) and not isinstance(node, Function | ast.ClassDef)
        if is_a_field:
            continue
        for name in names_defined_by(node):
            is_test = isinstance(node, Function) and name in tests
            code, mentions = ast.unparse(own), _mentions(own)
            yield Definition(file, owner + name, code, mentions, is_test, serves_tests)
        if isinstance(node, ast.ClassDef):
            yield from _defined(node.body, file, tests, f"{owner}{node.name}.", serves_tests)


def _without_its_methods(node: ast.ClassDef) -> ast.ClassDef:
    bare = copy(node)
    bare.body = [
        member for member in node.body if not isinstance(member, Function | ast.ClassDef | ast.Pass)
    ]
    return bare


def _mentions(node: ast.stmt) -> frozenset[str]:
    """The names that a statement uses, including parameters, which is how tests name fixtures."""
    names = set()
    for inner in ast.walk(node):
        match inner:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
                names.add(name)
    return frozenset(names)
