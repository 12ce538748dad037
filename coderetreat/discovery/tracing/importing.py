"""Importing a pair's modules, without the loops that they start on import."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from coderetreat.adapters.calls import UnreadableError
from coderetreat.adapters.their_code import TheirCode
from coderetreat.discovery.reading.outline import Definition
from coderetreat.sources.python import Source
from coderetreat.system.guards import (
    TimeUp,
    first_on_path,
    their_line,
    time_limit,
    without_sleep_or_shell,
)

LOOP_SECONDS = 2  # long enough to fill any table that a pair would build on import


class Importer:
    """A finder for `sys.meta_path`, so that it also sees what their modules import."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.left_out: list[str] = []  # "life.py:6"
        self._imported: set[str] = set()
        self._packages: set[str] = set()

    @contextmanager
    def installed(self, sources: list[Source]) -> Iterator[None]:
        """Earlier sources win where two folders hold a module of one name."""
        stems = {source.path.stem for source in sources}
        packages = {name for source in sources for name in _packages_imported_by(source)}
        self._packages = packages - stems
        roots = [self._root_of(source) for source in sources]
        folders = [*roots[:1], self.folder, *roots, *(source.path.parent for source in sources)]
        invalidate_caches()
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            with first_on_path(list(dict.fromkeys(folders))), without_sleep_or_shell():
                yield
        finally:
            sys.meta_path.remove(self)

    def module(self, source: Source) -> ModuleType:
        if source.error:
            file = self.name_of(source.path)
            raise UnreadableError(source.error.replace(str(source.path), file), file)
        name = self.module_name(source)
        with TheirCode(self.folder, source.path.name).running():
            if self._root_of(source) != source.path.parent:
                return import_module(name)
            if self.has_imported(source):
                return sys.modules[name]
            return self._by_location(name, source.path)

    def module_name(self, source: Source) -> str:
        parts = source.path.relative_to(self._root_of(source)).with_suffix("").parts
        return ".".join(parts).removesuffix(".__init__")

    def has_imported(self, source: Source) -> bool:
        module = sys.modules.get(self.module_name(source))
        return getattr(module, "__file__", None) == str(source.path)

    def variables(self) -> dict[str, Any]:
        """The globals of all their modules, and the attributes of their classes."""
        modules = [vars(sys.modules[name]) for name in self._imported if name in sys.modules]
        values = [value for module in modules for value in module.values()]
        classes = [vars(value) for value in values if isinstance(value, type)]
        return {name: value for scope in classes + modules for name, value in scope.items()}

    def name_of(self, file: Path) -> str:
        return file.relative_to(self.folder).as_posix()

    def code_of(self, definition: Definition) -> TheirCode:
        line = f":{definition.node.lineno}" if definition.node else ""
        label = f"{self.name_of(definition.source.path)}{line}: {definition.title}"
        return TheirCode(self.folder, label)

    def forget(self) -> None:
        """So that the next import starts afresh, whatever trying their functions has changed."""
        for name in self._imported:
            sys.modules.pop(name, None)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin and isinstance(spec.loader, SourceFileLoader)):
            return None
        if not their_line([(spec.origin, 1)], self.folder):
            return None
        spec.loader = _Loader(name, spec.origin, self)
        self._imported.add(name)
        return spec

    def _root_of(self, source: Source) -> Path:
        """The folder above the module's package, which may have no __init__.py to mark it."""
        imports = (node for node in ast.walk(source.tree) if isinstance(node, ast.ImportFrom))
        levels = max((node.level for node in imports), default=0)
        root = source.path.parent
        while root != root.parent and (levels > 0 or self._is_a_package(root)):
            root, levels = root.parent, levels - 1
        return root

    def _is_a_package(self, folder: Path) -> bool:
        is_inside = folder != self.folder and folder.is_relative_to(self.folder)
        return (folder / "__init__.py").exists() or (is_inside and folder.name in self._packages)

    def _by_location(self, name: str, file: Path) -> ModuleType:
        """A file such as life.v2.py has no name that `import` could find."""
        loader: Any = _Loader(name, str(file), self)  # the stubs want load_module, gone in 3.15
        spec = spec_from_file_location(name, file, loader=loader)
        assert spec
        module = sys.modules[name] = module_from_spec(spec)
        self._imported.add(name)
        try:
            loader.exec_module(module)
        except BaseException:
            sys.modules.pop(name, None)
            raise
        return module


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self._importer = importer

    def exec_module(self, module: ModuleType) -> None:
        tree = ast.parse(self.get_data(self.path), self.path)
        self._limit_loops(tree.body)
        vars(module)["__left_out_if_endless__"] = self._left_out_if_endless
        exec(compile(tree, self.path, "exec", dont_inherit=True), vars(module))

    def _limit_loops(self, body: list[ast.stmt]) -> None:
        """Puts each loop and bare call at the top of the module under a time limit."""
        for index, statement in enumerate(body):
            match statement:
                case ast.For() | ast.While() | ast.Expr(ast.Call()):
                    line = statement.lineno
                    guard: Any = ast.parse(f"with __left_out_if_endless__({line}): pass").body[0]
                    for node in ast.walk(guard):
                        ast.copy_location(node, statement)
                    if self._place(line) not in self._importer.left_out:
                        guard.body = [statement]
                    body[index] = guard
                case ast.If() | ast.Try() | ast.With():
                    self._limit_loops(statement.body)

    @contextmanager
    def _left_out_if_endless(self, line: int) -> Iterator[None]:
        """A loop that sleeps is an animation, and not set-up, so it is left out at once."""
        try:
            with time_limit(LOOP_SECONDS, may_sleep=False):
                yield
        except TimeUp:
            self._importer.left_out.append(self._place(line))

    def _place(self, line: int) -> str:
        return f"{self._importer.name_of(Path(self.path))}:{line}"


def _packages_imported_by(source: Source) -> Iterator[str]:
    for node in ast.walk(source.tree):
        if isinstance(node, ast.ImportFrom) and node.module:
            yield from node.module.split(".")
        elif isinstance(node, ast.Import):
            for alias in node.names:
                yield from alias.name.split(".")[:-1]
