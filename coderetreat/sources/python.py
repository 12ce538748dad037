"""Python files, read as Python reads them and parsed, but never run."""

import ast
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import PairFile, pair_files
from coderetreat.sources.syntax import Function
from coderetreat.sources.tests import holds_tests, is_a_test, is_test_code
from coderetreat.system.text import is_utf_16

Test = tuple[str | None, Function]  # with its class's name, if it has one


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    is_test: bool
    text: str
    tree: ast.Module
    error: str | None = None  # if set, the tree is empty
    is_undecodable: bool = False  # the error is in the file's encoding, and not in its code

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")  # not splitlines, which also breaks at a form feed

    @cached_property
    def defines_anything(self) -> bool:
        return defines_anything(self.tree)


def defines_anything(tree: ast.AST) -> bool:
    """Whether it defines a function or a class, other than tests and fixtures."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        if not is_test_code(node):
            if isinstance(node, Function | ast.ClassDef | ast.Lambda):
                return True
            waiting.extend(ast.iter_child_nodes(node))
    return False


def belongs_to_tests(node: ast.AST, file: PairFile | Source) -> bool:
    """Outside a test file a name is not enough, since `test_cell` may be part of the program."""
    return is_test_code(node) if file.is_test else holds_tests(node)


def tests_in(source: Source) -> Iterator[Test]:
    """The tests that the pair meant to run, whether or not pytest would find them."""
    for node in source.tree.body:
        if source.is_test or holds_tests(node):
            if isinstance(node, ast.ClassDef):
                yield from ((node.name, member) for member in node.body if is_a_test(member))
            elif is_a_test(node):
                yield None, node


def read_sources(path: Path) -> list[Source]:
    return [read_source(file) for file in pair_files(path) if file.language is PYTHON]


def source_from(file: PairFile, text: str) -> Source:
    """For our own code that is on no disk, such as a kata after a twist."""
    return Source(file.path, file.is_test, text, ast.parse(text))


def read_source(file: PairFile) -> Source:
    path, data, text, is_undecodable = file.path, b"", "", False
    try:
        data = path.read_bytes()
        text = decode_source(data)
        with warnings.catch_warnings(action="ignore"):
            return Source(path, file.is_test, text, ast.parse(text))
    except OSError as error:
        problem = f"{path}: cannot be read: {error.strerror}"
    except (SyntaxError, ValueError, LookupError) as error:
        is_undecodable = is_utf_16(data) or not text
        if is_utf_16(data):
            problem = f"{path} is saved as UTF-16, which Python cannot read; save it as UTF-8"
        elif text:
            problem = _unparsable(path, error)
        else:
            problem = f"{path}: cannot be decoded ({error}); save it as UTF-8"
    except (RecursionError, MemoryError):
        problem = f"{path}: nested too deeply for Python to parse"
    return Source(path, file.is_test, text, ast.Module([], []), problem, is_undecodable)


def _unparsable(path: Path, error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}"
    return f"{path}: SyntaxError: {error}"


def import_roots(folder: Path) -> list[Path]:
    """Without src/, a test would import the project that was installed with `pip install -e`."""
    src = folder / "src"
    return [folder, src] if src.is_dir() and not (src / "__init__.py").exists() else [folder]
