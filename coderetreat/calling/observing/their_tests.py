"""Running a pair's own tests, to see how they call their code."""

import ast
import os
import sys
from collections import Counter
from collections.abc import Generator
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import pytest

from coderetreat.adapters.attempts import Failure, attempt
from coderetreat.calling.observing.examples import Example, Examples
from coderetreat.calling.observing.inventory import Inventory
from coderetreat.calling.observing.shapes import shape_of, sizes_in
from coderetreat.sources.tests import is_test_code
from coderetreat.system.bare_pytest import BARE_PYTEST
from coderetreat.system.guards import TimeUp

SECONDS, MOST_FROM_ONE_CALLER = 2, 8
OPTIONS = (*BARE_PYTEST, "--continue-on-collection-errors", "-c", os.devnull)


def examples_from_their_tests(inventory: Inventory, folder: Path) -> Examples:
    sources, observer = inventory.outline.sources, _Observer(inventory)
    tests = [str(source.path) for source in sources if any(map(is_test_code, source.tree.body))]
    if tests:
        arguments = [*OPTIONS, "--rootdir", str(folder), "--confcutdir", str(folder), *tests]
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
