"""Which tests are new.

Tests are counted by name. So a second `test_three`, in another class, block or file, is new, while
a test that has only moved, or whose class has been renamed, is not.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import names_of_tests

PYTHON_SCOPE = re.compile(r"^([ \t]*)(?:class|def|async def) (\w+)", re.MULTILINE)


def count_tests(texts: Mapping[str, str]) -> Counter[str]:
    return Counter(_names(texts))


def tests_beyond(known: Counter[str], texts: Mapping[str, str]) -> list[str]:
    """The names of the tests that `known` does not account for, in order."""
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
