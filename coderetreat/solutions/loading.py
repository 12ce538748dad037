"""Importing a pair's entry function. This runs their code, so only a child process does it."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from coderetreat.solutions.adapters import GridAdapter, LiveAdapter, RuleAdapter
from coderetreat.solutions.entries import SHAPES, Entry, find_entry
from coderetreat.solutions.kata import Kata
from coderetreat.solutions.solution import CodeError, Shape, Solution
from coderetreat.solutions.sources import read_sources
from coderetreat.solutions.targets import Target
from coderetreat.solutions.their_code import TheirFunction, explained
from coderetreat.system.guards import ignore_cached_bytecode


@dataclass(frozen=True)
class Calling:
    """How to call a pair's code: --entry, --shape and --edges wrap."""

    entry: str | None = None
    shape: str | None = None
    wraps: bool = False


def load(target: Target, calling: Calling) -> Solution:
    if target.kata and not calling.entry:
        with explained(target.folder, target.name):
            return Kata(target.kata)
    entry = find_entry(read_sources(target.path), calling.entry)
    line = f":{entry.node.lineno}" if entry.node else ""
    label = f"{entry.source.path.relative_to(target.folder)}{line}: {entry.name}"
    with explained(target.folder, entry.source.path.name):
        found = _attribute(_import(entry, target.folder), entry)
    function = TheirFunction(found, target.folder, label)
    match _shape(found, entry.name, calling):
        case Shape.LIVE:
            return LiveAdapter(function)
        case Shape.GRID:
            return GridAdapter(function, calling.wraps)
        case Shape.RULE:
            return RuleAdapter(function)


def _attribute(module: ModuleType, entry: Entry) -> Callable[..., Any]:
    found: Any = module
    for name in entry.name.split("."):
        found = getattr(found, name, None)
    if not callable(found):
        raise CodeError(f"{entry.source.path.name} has no function called {entry.name}.")
    return found  # type: ignore[no-any-return]


def _shape(function: Callable[..., Any], name: str, calling: Calling) -> Shape:
    if calling.entry and not _accepts(function, 1) and _accepts(function, 2):
        return Shape.RULE
    return Shape(calling.shape or SHAPES.get(name, Shape.LIVE))


def _accepts(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except (TypeError, ValueError):
        return False
    return True


def _import(entry: Entry, folder: Path) -> ModuleType:
    file = entry.source.path
    root = _import_root(entry)
    parts = file.relative_to(root).with_suffix("").parts
    ignore_cached_bytecode()
    with _first_on_path(list(dict.fromkeys([root, folder, file.parent]))):
        if len(parts) > 1:
            return import_module(".".join(parts).removesuffix(".__init__"))
        # By location, because a file such as life.v2.py has no importable name.
        spec = spec_from_file_location(file.stem, file)
        if spec is None or spec.loader is None:
            raise CodeError(f"{file.name} cannot be imported.")
        module = sys.modules[file.stem] = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


def _import_root(entry: Entry) -> Path:
    """The folder above the module's package, be that marked by __init__.py or relative imports."""
    imports = (node for node in ast.walk(entry.source.tree) if isinstance(node, ast.ImportFrom))
    levels = max((node.level for node in imports), default=0)
    root = entry.source.path.parent
    while root != root.parent and (levels > 0 or (root / "__init__.py").exists()):
        root, levels = root.parent, levels - 1
    return root


@contextmanager
def _first_on_path(folders: list[Path]) -> Iterator[None]:
    """While they import, their queue.py or katas/ wins. Afterwards ours are ours again."""
    names = {
        path.stem
        for folder in folders
        for path in folder.iterdir()
        if path.suffix == ".py" or (path / "__init__.py").exists()
    } - {"coderetreat", "__main__", *sys.builtin_module_names}
    ours = {
        name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in names
    }
    for theirs in (folder / "katas" for folder in folders):
        if theirs.is_dir() and not (theirs / "__init__.py").exists():  # ours has one, and would win
            sys.modules["katas"] = ModuleType("katas")
            sys.modules["katas"].__path__ = [str(theirs)]
    search_path = sys.path.copy()
    sys.path[:0] = map(str, folders)
    try:
        yield
    finally:
        sys.path[:] = dict.fromkeys(search_path + sys.path)
        sys.modules.update(ours)
