"""Running a pair's own tests to see how they call their code: the best evidence there is."""

import ast
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from numbers import Integral
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import pytest

from coderetreat.adapters.attempts import Failure, attempt
from coderetreat.discovery.reading.outline import Definition
from coderetreat.discovery.tracing.inventory import Inventory, fields
from coderetreat.sources.tests import is_test_code
from coderetreat.system.guards import TimeUp

# The paths in a value: `[[True]]` has ("list",), ("list", "list") and ("list", "list", "bool").
Shape = frozenset[tuple[str, ...]]
MORE_THAN_A_STATE = "a number other than 0 and 1"
DEEPEST, MOST_ITEMS = 5, 40

SECONDS, MOST_FROM_ONE_CALLER = 2, 8
# For a pytest run that only our own plugin watches.
UNUSED_PLUGINS = ("cacheprovider", "faulthandler", "logging", "unraisableexception", "junitxml")
BARE_PYTEST = (
    *("-s", "--assert=plain", "--disable-plugin-autoload"),
    *("--tb=native", "--no-summary"),  # any other style, even "no", parses each file in a traceback
    *(f"-pno:{name}" for name in UNUSED_PLUGINS),
)
PYTEST_OPTIONS = (*BARE_PYTEST, "--continue-on-collection-errors", "-c", os.devnull)


def shape_of(*values: object) -> Shape:
    return frozenset(path for value in values for path in _paths(value, DEEPEST, set()))


def shows_its_cells(shape: Shape) -> bool:
    """Whether the shape shows what a cell is. An empty list does not."""
    return any(path[-1] not in ("list", "set", "frozenset", "tuple", "dict") for path in shape)


def sizes_in(value: object, depth: int = 2) -> Iterator[int]:
    """Numbers that may be the side of a board: its lengths, and any number that it holds."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        yield int(value)
    elif isinstance(value, tuple) and len(value) == 2:
        yield from (side for side in value if type(side) is int)
    elif isinstance(value, list) and value and isinstance(value[0], list | str):
        yield from (len(value[0]), len(value))
    elif type(value).__module__ == "numpy":
        yield from getattr(value, "shape", ())
    elif depth:
        for inner in fields(value).values():
            yield from sizes_in(inner, depth - 1)


def _paths(value: object, depth: int, seen: set[int]) -> set[tuple[str, ...]]:
    kind = _kind_of(value)
    below: set[tuple[str, ...]] = set()
    if isinstance(value, Enum | type):
        return {(kind if isinstance(value, Enum) else value.__name__,)}
    if isinstance(value, str):  # its marks, so that "*" differs from "X" and from "1, 2"
        below = {(mark,) for mark in value if not (mark.isdecimal() or mark in "-\n")}
    elif _is_more_than_a_state(value):
        below = {(MORE_THAN_A_STATE,)}
    elif type(value).__module__ == "numpy":
        return {(kind,)}
    elif depth and id(value) not in seen and type(value).__module__ != "unittest.mock":
        for part in _parts(value):
            below |= _paths(part, depth - 1, seen | {id(value)})
    return {(kind,), *((kind, *path) for path in below)}


def _kind_of(value: Any) -> str:
    if type(value) is tuple and all(isinstance(item, Integral) for item in value) and value:
        return "pair" if len(value) == 2 else "tuple"
    if isinstance(value, list) and _holds_positions(value):
        return "list of positions"
    return type(value).__name__


def _holds_positions(items: list[Any]) -> bool:
    """Whether it is a list of [x, y], and not rows that are two cells wide."""
    is_in_twos = all(type(item) is list and len(item) == 2 for item in items)
    return is_in_twos and any(_is_more_than_a_state(part) for pair in items for part in pair)


def _is_more_than_a_state(value: object) -> bool:
    return type(value) is int and value not in (0, 1)


def _parts(value: object) -> list[object]:
    if isinstance(value, Mapping):
        return [part for item in islice(value.items(), MOST_ITEMS) for part in item]
    if isinstance(value, Collection) and type(value).__module__ == "builtins":
        return list(islice(value, MOST_ITEMS))
    # An object's lone numbers, such as a size or an age, differ from one world to the next.
    return [held for held in fields(value).values() if type(held) not in (int, float, type(None))]


@dataclass
class Example:
    """One call that was made while their tests ran."""

    shapes: list[Shape]  # of each argument, `self` first
    sources: list[str | None]  # how an adapter could write each argument but `self`, if it can
    sizes: list[int]  # numbers in it that may be the side of a board
    is_direct: bool  # a test made it, and not another function of theirs
    crashed: bool = False
    is_from_a_failing_test: bool = False

    def fits_within(self, shapes: Sequence[Shape]) -> bool:
        return all(theirs <= ours for theirs, ours in zip(self.shapes, shapes, strict=False))


class Examples:
    def __init__(self) -> None:
        self.by_title: dict[str, list[Example]] = defaultdict(list)

    def of(self, title: str) -> list[Example]:
        """The calls to a function or a method. A class's name gives those to its constructor."""
        return self.by_title.get(title, [])

    def direct(self, definition: Definition) -> list[Example]:
        return [example for example in self.of(definition.title) if example.is_direct]

    def telling(self, definition: Definition) -> list[Example]:
        """The calls from tests that show what a cell looks like. A call with `[]` does not."""
        direct = self.direct(definition)
        return [example for example in direct if all(map(shows_its_cells, example.shapes))]

    def are_like(self, definition: Definition, ours: Sequence[Shape]) -> bool:
        """Whether their tests mostly call it with the kinds of thing that we do."""
        telling = self.telling(definition)
        alike = [example for example in telling if example.fits_within(ours)]
        return 2 * len(alike) > len(telling)

    def crash_in(self, definition: Definition) -> bool:
        return any(example.crashed for example in self.direct(definition))


def examples_from_their_tests(inventory: Inventory, folder: Path) -> Examples:
    sources, observer = inventory.outline.sources, _Observer(inventory)
    tests = [str(source.path) for source in sources if any(map(is_test_code, source.tree.body))]
    if tests:
        arguments = [*PYTEST_OPTIONS, "--rootdir", str(folder), "--confcutdir", str(folder), *tests]
        attempt(pytest.main, arguments, [observer], seconds=SECONDS)
        inventory.restore_globals()
    return observer.examples


class _Observer:
    """A pytest plugin that notes each call to a function of theirs."""

    def __init__(self, inventory: Inventory) -> None:
        self.examples, self._inventory = Examples(), inventory
        self._in_this_test: list[Example] = []
        self._calls = Counter[tuple[CodeType, CodeType]]()
        sources, definitions = inventory.outline.sources, inventory.outline.definitions
        self._their_files = {str(source.path) for source in sources}
        self._their_functions = {
            (str(definition.source.path), definition.title) for definition in definitions
        }
        # A helper in a test file stands in for a test, unless that is where all their code is.
        has_code_elsewhere = any(
            source.defines_anything and not source.is_test for source in sources
        )
        self._test_files = {
            str(source.path) for source in sources if source.is_test and has_code_elsewhere
        }

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        tracer, self._in_this_test = sys.gettrace(), []
        sys.settrace(self._on_call)
        try:
            return (yield)
        finally:
            sys.settrace(tracer)

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and call.excinfo.errisinstance(TimeUp):
            pytest.exit("their tests take too long to wait for")
        for example in self._in_this_test:
            example.is_from_a_failing_test |= call.excinfo is not None

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        code = frame.f_code
        caller = frame.f_back.f_code if frame.f_back else code
        is_a_constructor = code.co_name == "__init__"  # that of a dataclass is in no file
        is_theirs = (
            is_a_constructor or (code.co_filename, code.co_qualname) in self._their_functions
        )
        if not (is_theirs and caller.co_filename in self._their_files):
            return None
        self._calls[code, caller] += 1
        if self._calls[code, caller] > MOST_FROM_ONE_CALLER:
            return None
        given = {name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]}
        given.pop("cls", None)
        example = Example(
            [shape_of(value) for value in given.values()],
            [self._source_of(value) for name, value in given.items() if name != "self"],
            [size for value in given.values() for size in sizes_in(value)],
            is_direct=self._is_a_test(caller),
        )
        self._in_this_test.append(example)
        made = type(given.get("self")).__name__
        self.examples.by_title[made if is_a_constructor else code.co_qualname].append(example)

        def on_event(_frame: FrameType, event: str, _argument: object) -> Any:
            example.crashed |= event == "exception"
            return on_event

        frame.f_trace_lines = False
        return on_event

    def _is_a_test(self, code: CodeType) -> bool:
        function = code.co_filename, code.co_qualname.partition(".<")[0]
        return code.co_filename in self._test_files or function not in self._their_functions

    def _source_of(self, value: object) -> str | None:
        if type(value).__module__ == "builtins":
            text = attempt(repr, value)
            is_short = not isinstance(text, Failure) and len(text) < 100
            if is_short and not isinstance(attempt(ast.literal_eval, text), Failure):
                return str(text)
        for ref, variable in self._inventory.variables().items():
            if variable is value:
                return ref
        for their_class in self._inventory.plain_classes:
            if type(value) is their_class.value and 0 in their_class.arity:
                return f"{their_class.ref}()"
        return None
