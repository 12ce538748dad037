"""A pair's imported classes and functions, and running lines of source that call them."""

import inspect
import keyword
import re
import sys
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from itertools import islice
from types import ModuleType
from typing import Any

from coderetreat.calling.attempts import Failure, attempt
from coderetreat.calling.outline import Definition, Outline
from coderetreat.sources.python import Source

TOOLS = (Counter, deepcopy, defaultdict, islice)  # what an adapter may import
# The variables of an adapter, which a module of theirs must not be called.
OUR_NAMES = {
    *("live", "width", "height", "side", "size", "world", "result", "x", "y", "row", "cell", "key"),
    *(
        "build",
        "step",
        "read",
        "next_state",
        "state",
        "neighbours",
        "make_cell",
        "columns",
        "alive",
        "n",
    ),
}


@dataclass(frozen=True)
class Arity:
    least: int = 0
    most: int = 9

    def __contains__(self, arguments: int) -> bool:
        return self.least <= arguments <= self.most


@dataclass(frozen=True, eq=False)
class TheirClass:
    ref: str  # "life.World"
    value: type
    arity: Arity

    @property
    def name(self) -> str:
        return self.value.__name__


@dataclass(frozen=True, eq=False)
class Routine:
    definition: Definition
    ref: str  # "life.step"; for one that needs an instance, its own name
    arity: Arity  # not counting self
    owner: TheirClass | None = None  # set if it needs an instance
    is_property: bool = False

    def call(self, *arguments: str, on: str = "") -> str:
        callee = f"{on}.{self.ref}" if self.owner else self.ref
        return callee if self.is_property else f"{callee}({', '.join(arguments)})"

    def is_method_of(self, value: object) -> bool:
        """Whether the value has it, and has not overridden it."""
        holder = next((each for each in type(value).__mro__ if self.ref in vars(each)), None)
        return self.owner is not None and holder is self.owner.value


class Catalog:
    def __init__(self, modules: dict[Source, ModuleType], outline: Outline) -> None:
        self.outline = outline
        self.modules: dict[str, ModuleType] = {}
        self._aliases: dict[Source, str] = {}
        self._imports = {t.__name__: f"from {t.__module__} import {t.__name__}" for t in TOOLS}
        for source, module in modules.items():
            alias = self._aliases[source] = self._alias_for(module.__name__)
            self.modules[alias] = module
            self._imports[alias] = _import_line(module.__name__, alias)
        self._namespace: dict[str, Any] = {t.__name__: t for t in TOOLS} | self.modules
        self.uses_numpy = "numpy" in sys.modules and any(
            re.search(r"\b(numpy|scipy)\b", source.text) for source in modules
        )
        if self.uses_numpy:
            self._namespace["numpy"], self._imports["numpy"] = sys.modules["numpy"], "import numpy"
        self._globals = [(vars(module), dict(vars(module))) for module in modules.values()]
        self._compiled: dict[tuple[str, ...], Callable[..., Any]] = {}
        self._helpers: dict[str, str] = {}

    @cached_property
    def classes(self) -> list[TheirClass]:
        return [
            TheirClass(f"{alias}.{name}", value, _arity(value))
            for alias, module in self.modules.items()
            for name, value in list(vars(module).items())
            if isinstance(value, type) and value.__module__ == module.__name__
            if name == value.__name__ and not _is_for_tests(value)
        ]

    @cached_property
    def plain_classes(self) -> list[TheirClass]:
        """Those that are safe to call."""
        unsafe = {
            each.owner
            for each in self.outline.definitions
            if each.name == "__init__" and self.outline.may_wait(each)
        }
        return [
            each
            for each in self.classes
            if each.name not in unsafe and not issubclass(each.value, Enum | BaseException)
        ]

    @cached_property
    def routines(self) -> list[Routine]:
        safe = filter(self.outline.is_safe_to_try, self.outline.definitions)
        return list(filter(None, map(self.routine, safe)))

    def routine(self, definition: Definition) -> Routine | None:
        alias = self._aliases.get(definition.source)
        holder: Any = self.modules.get(alias or "")
        for name in definition.owner.split(".") if definition.owner else ():
            holder = getattr(holder, name, None)
        found = inspect.getattr_static(holder, definition.name, None)
        owner = next((each for each in self.classes if each.value is holder), None)
        if owner and isinstance(found, property | cached_property):
            return Routine(definition, definition.name, Arity(0, 0), owner, is_property=True)
        if found is None or not callable(function := getattr(holder, definition.name)):
            return None
        arity = _arity(function)
        if owner and not isinstance(found, staticmethod | classmethod) and arity.most:
            without_self = Arity(max(0, arity.least - 1), arity.most - 1)
            return Routine(definition, definition.name, without_self, owner)
        return Routine(definition, f"{alias}.{definition.title}", arity)

    def function(self, parameters: str, lines: Sequence[str]) -> Callable[..., Any]:
        key = (parameters, *lines)
        if key not in self._compiled:
            exec(function_source("_", parameters, lines), self._namespace)
            self._compiled[key] = self._namespace["_"]
        return self._compiled[key]

    def value_of(self, expression: str, **variables: Any) -> Any:
        """Or a Failure."""
        function = self.function(", ".join(variables), [f"return {expression}"])
        return attempt(function, *variables.values())

    def add_helper(self, parameters: str, lines: Sequence[str]) -> str:
        """A function for expressions to call. Any adapter that mentions it will include it."""
        name = f"make_cell{len(self._helpers) or ''}"
        self._helpers[name] = function_source(name, parameters, lines)
        self._namespace[name] = self.function(parameters, lines)
        return name

    def restore_globals(self) -> None:
        """Undoes what trying one of their functions may have assigned."""
        for variables, original in self._globals:
            variables.update(original)

    def module_source(self, *functions: str) -> str:
        """The functions, under the imports and helpers that they need."""

        def needed(parts: dict[str, str], texts: Iterable[str]) -> list[str]:
            used = set(re.findall(r"(?<![\w.])\w+", "\n".join(texts)))
            return [text for name, text in parts.items() if name in used]

        bodies = [*needed(self._helpers, functions), *functions]
        return (
            "\n\n\n".join(filter(None, ["\n".join(needed(self._imports, bodies)), *bodies])) + "\n"
        )

    def _alias_for(self, module: str) -> str:
        alias = re.sub(r"\W", "_", module.rpartition(".")[2])
        while alias in {*OUR_NAMES, *self.modules, *vars(sys.modules["builtins"])} or not _is_name(
            alias
        ):
            alias = f"their_{alias}"
        return alias


def function_source(name: str, parameters: str, lines: Sequence[str]) -> str:
    return f"def {name}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ")


def fields(value: object) -> dict[str, Any]:
    """An object's own data, private or not, wherever it keeps it."""
    if isinstance(value, type | Enum) or type(value) in (int, bool, str, list, tuple, set, dict):
        return {}
    classes = type(value).__mro__[:-1] if type(value).__module__ != "builtins" else ()
    slots = (name for each in classes for name in getattr(each, "__slots__", ()))
    on_the_class = (name for each in classes for name in vars(each) if name[0] != "_")
    names = [*getattr(value, "__dict__", ()), *slots, *getattr(value, "_fields", ())]
    names += (name for name in on_the_class if _is_data(inspect.getattr_static(value, name)))
    found = {name: attempt(getattr, value, name) for name in names if _is_name(name)}
    return {
        name: each
        for name, each in found.items()
        if not (name.startswith("__") or isinstance(each, Failure | ModuleType))
        if not inspect.isroutine(each)
    }


def _is_data(value: object) -> bool:
    return not hasattr(value, "__get__")


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _import_line(module: str, alias: str) -> str:
    package, _, name = module.rpartition(".")
    if (
        module not in sys.modules
        or (package and package not in sys.modules)
        or not all(map(_is_name, module.split(".")))
    ):
        return f"from importlib import import_module\n{alias} = import_module({module!r})"
    line = f"from {package} import {name}" if package else f"import {name}"
    return line if name == alias else f"{line} as {alias}"


def _arity(function: Callable[..., Any]) -> Arity:
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return Arity(0, 1)  # a subclass of set, list or dict
    positional = [each for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    takes_any = any(each.kind == each.VAR_POSITIONAL for each in parameters)
    least = sum(each.default is each.empty for each in positional)
    return Arity(least, 9 if takes_any else len(positional))


def _is_for_tests(value: type) -> bool:
    return any(each.__name__.startswith("Test") for each in value.__mro__)
