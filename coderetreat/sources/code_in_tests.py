"""Whether a pair's code is in their test files, as when they begin with one file for both."""

import ast
import re
from collections.abc import Mapping

from coderetreat.sources.languages import PYTHON, SHELLS
from coderetreat.sources.listing import PairFile
from coderetreat.sources.mains import has_a_main, without_the_template
from coderetreat.sources.python import defines_anything
from coderetreat.sources.syntax import Function, parsed
from coderetreat.sources.tests import names_of_tests
from coderetreat.sources.tokens import tokens_in

PYTHON_DEFINITION = re.compile(r"^(?:async def|def|class) (?!test|Test|main\b)", re.MULTILINE)


def code_among_tests(texts: Mapping[PairFile, str]) -> set[PairFile]:
    """The test files that hold the pair's code. None does, once another file has a function.

    Scripts do not count: neither another language beside Python, nor a shell beside any other.
    """
    python = [file for file in texts if file.language is PYTHON]
    others = [file for file in texts if file.language and file.language is not PYTHON]
    programs = [file for file in others if file.language and file.language.name not in SHELLS]
    for files in (python, programs or others):
        if any(_has_a_function(file, texts[file]) for file in files if not file.is_test):
            break
        if found := {file for file in files if file.is_test and _holds_code(file, texts[file])}:
            return found
    return set()


def _holds_code(file: PairFile, text: str) -> bool:
    """Outside Python we say no unless we can recognise the tests, and so leave them out."""
    has_known_tests = (
        file.language is PYTHON
        or names_of_tests(file, text)
        or has_a_main(tokens_in(text, file, with_tests=True))
    )
    return bool(has_known_tests) and _has_a_function(file, text)


def _has_a_function(file: PairFile, text: str) -> bool:
    """Whether it seems to. Tests, `main` and a test runner's settings do not count."""
    if file.language is PYTHON:
        return _has_a_python_function(text)
    if {".config", ".conf"} & set(file.path.suffixes):
        return False
    words = {token.text for token in without_the_template(tokens_in(text, file))}
    if file.path.suffix == ".cs" and not words & {"{", "=>", "record"}:
        return False  # statements alone, which are the body of a Main
    return bool(words & {"(", "=>", "def"})


def _has_a_python_function(text: str) -> bool:
    tree = parsed(text)
    if tree is None:
        return bool(PYTHON_DEFINITION.search(text))
    return any(defines_anything(node) for node in tree.body if not _is_main(node))


def _is_main(node: ast.stmt) -> bool:
    return isinstance(node, Function) and node.name == "main"
