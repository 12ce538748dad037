"""A target's Python files, read as Python reads them and parsed, but never run."""

import ast
import os
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path

TEST_FILES = ("test_*.py", "*_test.py", "test.py", "tests.py", "conftest.py")


@dataclass(frozen=True, eq=False)
class Source:
    path: Path
    text: str
    tree: ast.Module
    error: str | None = None  # if set, the tree is empty

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")  # not splitlines, which also breaks at a form feed

    @property
    def is_test(self) -> bool:
        return any(fnmatch(self.path.name, pattern) for pattern in TEST_FILES)


def read_sources(path: Path) -> list[Source]:
    if path.is_file():
        return [read_source(path)]
    return [read_source(file) for file in visible_files(path) if file.suffix == ".py"]


def visible_files(folder: Path) -> Iterator[Path]:
    """Every file below the folder, but not hidden ones, caches or virtual environments."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_their_own(Path(parent, name)))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(os.path.isfile, paths)


def read_source(path: Path) -> Source:
    text = ""
    try:
        text = decode_source(path.read_bytes())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return Source(path, text, ast.parse(text))
    except OSError as error:
        problem = f"{path}: cannot be read: {error.strerror}"
    except (SyntaxError, ValueError, LookupError) as error:
        problem = _unparsable(path, error) if text else _undecodable(path, error)
    except (RecursionError, MemoryError):
        problem = f"{path}: nested too deeply for Python to parse"
    return Source(path, text, ast.Module([], []), problem)


def _is_their_own(folder: Path) -> bool:
    if folder.name.startswith(".") or folder.name in ("__pycache__", "site-packages"):
        return False
    return not any(map(os.path.exists, (folder / "pyvenv.cfg", folder / "conda-meta")))


def _unparsable(path: Path, error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        return f"{path}:{error.lineno}: {type(error).__name__}: {error.msg}"
    return f"{path}: SyntaxError: {error}"


def _undecodable(path: Path, error: Exception) -> str:
    return f"{path}: cannot be decoded ({error}); save it as UTF-8"
