"""A pair's imported classes and functions, and running lines of source that call them.

What is tried, what is run and what is shown as an adapter are the same lines.
"""

import builtins
import inspect
import keyword
import re
import sys
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property
from types import CodeType, ModuleType
from typing import Any

from coderetreat.adapters.attempts import Failure, arity_of, attempt, options_of, parameters_of
from coderetreat.discovery.reading.outline import STEP_OPERATORS, Definition, Outline
from coderetreat.sources.python import Source
from coderetreat.system.guards import seed_random

NAME = re.compile(r"(?<![\w.'])[^\W\d]\w*\b(?!=[^=])")  # not a field, a keyword or a word in quotes

TOOLS = {
    "asyncio": "import asyncio",
    "Counter": "from collections import Counter",
    "defaultdict": "from collections import defaultdict",
    "deepcopy": "from copy import deepcopy",
    "islice": "from itertools import islice",
    "Mock": "from unittest.mock import Mock",
    "numpy": "import numpy",
}
# The variables of an adapter, which a module of theirs must not hide.
OUR_NAMES = re.compile(
    "live|width|height|side|size|world|result|x|y|n|row|cell|key|ring|alive|run|listener|columns"
    "|build|step|read|next_state|state|neighbours|make_cell.*"
)


def function_source(name: str, parameters: str, lines: Sequence[str]) -> str:
    return f"def {name}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ")


@cache
def compiled(parameters: str, *lines: str) -> CodeType:
    """Code that defines a function called `_`."""
    return compile(function_source("_", parameters, lines), "<string>", "exec")


@cache
def needs(*lines: str) -> frozenset[str]:
    """The variables, modules and helpers that these lines use."""
    return frozenset(NAME.findall("\n".join(lines)))


@dataclass(frozen=True, eq=False)
class TheirClass:
    ref: str  # "life.World"
    value: type
    arity: range  # the numbers of arguments that it accepts
    options: set[int]  # the places of parameters whose defaults show that they are not sizes

    @property
    def name(self) -> str:
        return self.value.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return [parameter.name for parameter in parameters_of(self.value) or ()]


@dataclass(frozen=True, eq=False)
class Routine:
    """A definition that has been imported, and so can be called."""

    definition: Definition
    ref: str  # "life.step"; for one that needs an instance, its own name
    arity: range  # not counting self
    owner: TheirClass | None = None  # set if it needs an instance
    is_property: bool = False

    def call(self, *arguments: str, on: str = "") -> str:
        callee = f"{on}.{self.ref}" if self.owner else self.ref
        return callee if self.is_property else f"{callee}({', '.join(arguments)})"

    def is_method_of(self, value: object) -> bool:
        """Whether this is a method of the value's class, or is inherited and not overridden."""
        for base in type(value).__mro__:
            if self.ref in vars(base):
                return self.owner is not None and base is self.owner.value
        return False


class Inventory:
    def __init__(self, modules: dict[Source, ModuleType], outline: Outline) -> None:
        self.outline = outline
        self.modules: dict[str, ModuleType] = {}  # by the name that an adapter gives each
        self._aliases: dict[Source, str] = {}
        self._imports = dict(TOOLS)  # the source that gives an adapter each name
        self._helpers: dict[str, str] = {}
        self.stuck_at: dict[Definition, str] = {}  # the line that ran, if a try never ended
        for source, module in modules.items():
            alias = self._aliases[source] = self._alias_for(module.__name__)
            self.modules[alias] = module
            self._imports[alias] = import_line(module.__name__, alias)
        self.uses_numpy = "numpy" in sys.modules and any(
            re.search(r"\b(numpy|scipy)\b", source.text) for source in outline.sources
        )
        self._namespace: dict[str, Any] = dict(self.modules)
        self._globals = [(vars(module), dict(vars(module))) for module in modules.values()]

    @cached_property
    def classes(self) -> list[TheirClass]:
        return [
            TheirClass(f"{alias}.{name}", value, arity_of(value), options_of(value))
            for alias, module in self.modules.items()
            for name, value in list(vars(module).items())
            if isinstance(value, type) and value.__module__ == module.__name__
            if name == value.__name__ and not _is_for_tests(value)
        ]

    @cached_property
    def plain_classes(self) -> list[TheirClass]:
        """The classes that we may call: no enums, exceptions or unsafe constructors."""
        unsafe = {
            definition.owner
            for definition in self.outline.definitions
            if definition.name == "__init__" and not self.outline.is_safe_to_try(definition)
        }
        return [
            their_class
            for their_class in self.classes
            if their_class.name not in unsafe
            and not issubclass(their_class.value, Enum | BaseException)
        ]

    @cached_property
    def routines(self) -> list[Routine]:
        """The functions and methods that are safe to try. Most special methods are left out."""
        routines = []
        for definition in self.outline.definitions:
            is_special = definition.name.endswith("__") and definition.name not in STEP_OPERATORS
            if is_special or not self.outline.is_safe_to_try(definition):
                continue
            if routine := self.routine(definition):
                routines.append(routine)
        return routines

    def methods_of(self, value: object) -> list[Routine]:
        return [routine for routine in self.routines if routine.is_method_of(value)]

    def routine(self, definition: Definition) -> Routine | None:
        alias = self._aliases.get(definition.source)
        holder: Any = self.modules.get(alias or "")
        if definition.owner:
            for name in definition.owner.split("."):
                holder = getattr(holder, name, None)
        found = inspect.getattr_static(holder, definition.name, None)
        owner = next((known for known in self.classes if known.value is holder), None)
        if owner and isinstance(found, property | cached_property):
            return Routine(definition, definition.name, range(1), owner, is_property=True)
        function = None if found is None else getattr(holder, definition.name)
        if not callable(function):
            return None
        arity = arity_of(function)
        if owner and not isinstance(found, staticmethod | classmethod) and arity[-1]:
            without_self = range(max(0, arity.start - 1), arity.stop - 1)
            return Routine(definition, definition.name, without_self, owner)
        return Routine(definition, f"{alias}.{definition.title}", arity)

    def holders(self) -> dict[str, Any]:
        """Their modules and classes, as an adapter would name them."""
        classes = {their_class.ref: their_class.value for their_class in self.classes}
        return {**self.modules, **classes}

    def variables(self) -> dict[str, Any]:
        """Their modules' globals and their classes' attributes, as an adapter would name them."""
        return {
            f"{ref}.{name}": value
            for ref, holder in self.holders().items()
            for name, value in vars(holder).items()
            if _is_name(name) and not name.startswith("__")
        }

    def function(self, parameters: str, lines: Sequence[str]) -> Callable[..., Any]:
        for name in needs(*lines) & (TOOLS.keys() - self._namespace.keys()):
            attempt(exec, TOOLS[name], self._namespace)  # a module of theirs may hide it
        exec(compiled(parameters, *lines), self._namespace)
        function: Callable[..., Any] = self._namespace["_"]
        return function

    def value_of(self, expression: str, **variables: Any) -> Any:
        """The value of an expression in these variables, or a Failure."""
        function = self.function(", ".join(variables), [f"return {expression}"])
        return attempt(function, *variables.values())

    def add_helper(self, parameters: str, lines: Sequence[str]) -> str:
        """Gives the name of a new function, which any adapter that needs it will include."""
        name = f"make_cell{len(self._helpers) or ''}"
        self._helpers[name] = function_source(name, parameters, lines)
        self._namespace[name] = self.function(parameters, lines)
        return name

    def restore_globals(self) -> None:
        """Undoes what trying their functions may have assigned, so each try starts the same."""
        seed_random()
        for variables, original in self._globals:
            variables.update(original)

    def note_if_stuck(self, routine: Routine, failure: Failure) -> None:
        files = {str(source.path): source.path.name for source in self.outline.sources}
        for file, line in failure.places:
            if file in files:
                self.stuck_at.setdefault(routine.definition, f"{files[file]}:{line}")

    def adapter(self, *functions: str) -> str:
        """A whole module: these functions, under the imports and helpers that they need."""
        helpers = [text for name, text in self._helpers.items() if name in needs(*functions)]
        needed = needs(*helpers, *functions)
        imports = [line for name, line in self._imports.items() if name in needed]
        parts = [*helpers, *functions]
        if imports:
            parts.insert(0, "\n".join(imports))
        return "\n\n\n".join(parts) + "\n"

    def _alias_for(self, module: str) -> str:
        alias = re.sub(r"\W", "_", module.rpartition(".")[2])
        taken = {*TOOLS, *self.modules, *vars(builtins)}
        while alias in taken or OUR_NAMES.fullmatch(alias) or not _is_name(alias):
            alias = f"their_{alias}"
        return alias


def fields(value: object) -> dict[str, Any]:
    """An object's own data, private or not, wherever it keeps it."""
    if isinstance(value, type | Enum) or type(value) in (int, bool, str, list, tuple, set, dict):
        return {}
    found = {}
    for name in _field_names(value):
        if _is_name(name) and hasattr(value, name):
            held = getattr(value, name)
            if not (name.startswith("__") or inspect.ismodule(held) or inspect.isroutine(held)):
                found[name] = held
    return found


def _field_names(value: object) -> list[str]:
    """From its dictionary, its slots, a named tuple's fields, and plain data on its class."""
    classes = type(value).__mro__[:-1] if type(value).__module__ != "builtins" else ()
    slots = [name for base in classes for name in getattr(base, "__slots__", ())]
    public = [name for base in classes for name in vars(base) if name[0] != "_"]
    data = [name for name in public if not hasattr(inspect.getattr_static(value, name), "__get__")]
    return [*getattr(value, "__dict__", ()), *slots, *getattr(value, "_fields", ()), *data]


def import_line(module: str, alias: str) -> str:
    package, _, name = module.rpartition(".")
    is_findable = module in sys.modules and (not package or package in sys.modules)
    if not (is_findable and all(map(_is_name, module.split(".")))):
        return f"from importlib import import_module\n{alias} = import_module({module!r})"
    line = f"from {package} import {name}" if package else f"import {name}"
    return line if name == alias else f"{line} as {alias}"


def _is_name(text: str) -> bool:
    return text.isidentifier() and not keyword.iskeyword(text)


def _is_for_tests(value: type) -> bool:
    return any(base.__name__.startswith("Test") for base in value.__mro__)
