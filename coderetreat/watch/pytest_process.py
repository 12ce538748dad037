"""In a child process: warm pytest up, wait for a save, run the tests once, and end."""

import gc
import importlib
import os
import pdb
import re
import sys
import threading
import traceback
import unittest.util
import warnings
from collections.abc import Callable, Generator, Iterator, Set
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import NoReturn

import pytest

from coderetreat.sources.listing import IgnoreHiddenFiles
from coderetreat.sources.python import Source, import_roots, read_sources, tests_in
from coderetreat.system.children import Parent
from coderetreat.system.guards import (
    OUTPUT,
    ignore_cached_bytecode,
    limit_memory,
    their_line,
    unload_namesakes,
)
from coderetreat.system.invocation import pytest_isolation
from coderetreat.system.output_excerpt import LINES_SHOWN
from coderetreat.system.text import shortened
from coderetreat.watch import test_lint
from coderetreat.watch.light import Result
from coderetreat.watch.prewarm import Prewarm, is_plain

DUMMY = "test_coderetreat_warm_up"
OPTIONS = [
    *("-q", "-s", "--tb=short", "--color=no", "-o", "truncation_limit_chars=0"),
    *(f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "threadexception")),
    *("-W", "ignore::pytest.PytestAssertRewriteWarning"),  # plugins are imported by the warm-up
    *pytest_isolation(),
]
NO_TEST = "No test ran. A test is a function called test_..., in a file called test_....py"
ALL_SKIPPED = "Every test was skipped or expected to fail, so nothing was proved."
NO_DEBUGGER = "`watch` has no debugger. To stop at this breakpoint, run `coderetreat test`."
NO_PLUGINS = 'The kit loads no pytest plugins. To use yours: watch --test "python -m pytest"'
WANTS_A_PLUGIN = re.compile(r"fixture '\w+' not found|unrecognized arguments|plugin")
UNGUARDED = (
    'this starts the tests on import. Remove it, or put it under `if __name__ == "__main__":`.'
)

LINE, SCREENFUL = 70, 600  # characters
NOT_THEIRS = re.compile(r"^(\.\.|<|Hint:|Traceback:|ImportError while)|site-packages")


class ResultCollector:
    """A pytest plugin that reports after each test, so the counts survive if a later one hangs."""

    def __init__(self, folder: Path, report: Callable[[Result], None]) -> None:
        self._folder, self._report = folder, report
        self._sources: list[Source] = []
        self._outcomes: dict[str, str] = {}
        self._collected: set[tuple[str | None, str]] = set()
        self._imported: set[Path] = set()
        self._running = self._line = "No test"
        self._printed = ""  # what was printed on import, and by the tests that passed
        self._failure: str | None = None
        self._trouble: str | None = None

    def run(self, *plugins: object) -> Result:
        self._read_sources()
        if self._trouble:
            return self._result()
        ours = set(threading.enumerate())
        threading.excepthook = self._thread_failed
        vars(unittest.util)["_MAX_LENGTH"] = SCREENFUL
        status = pytest.main([*OPTIONS, "."], plugins=[self, IgnoreHiddenFiles(), *plugins])
        for thread in set(threading.enumerate()) - ours:
            thread.join(0 if thread.daemon else 1)
        is_ok = status in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        if not (is_ok or self._trouble or self._failure):
            self._trouble = self._undecodable() or OUTPUT.tail().strip() or "pytest could not run."
        if not (self._trouble or {"passed", "failed"} & set(self._outcomes.values())):
            self._trouble = ALL_SKIPPED if self._outcomes else NO_TEST
        return self._result()

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        self._read_sources()  # again, because pytest may have been started before the save
        if self._trouble:
            pytest.exit(self._trouble)
        # pytest would miss a file such as testlife.py, which unittest finds.
        for source in self._sources:
            if source.path.name != "conftest.py" and _may_hold_tests(source):
                session.config.addinivalue_line("python_files", source.path.name)

    def pytest_sessionstart(self) -> None:
        sys.breakpointhook = vars(pdb)["set_trace"] = self._refuse_breakpoint

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        classes = getattr(getattr(item, "cls", None), "__mro__", [None])
        name = getattr(item, "originalname", item.name)
        self._collected |= {(owner.__name__ if owner else None, name) for owner in classes}

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            cause = self._undecodable() or excerpt(report.longreprtext, self._folder)
            self._trouble = self._trouble or cause
        elif report.skipped:
            self._outcomes[report.nodeid] = "skipped"

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Module) and report.passed:
            self._imported.add(collector.path)
        return report

    def pytest_collection_finish(self) -> None:
        self._printed = OUTPUT.tail()
        self._trouble = self._trouble or "\n".join(dict.fromkeys(self._doubts())) or None

    def pytest_keyboard_interrupt(self) -> None:
        self._trouble = self._trouble or "The run was cut short by pytest.exit() or an interrupt."

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> list[str] | None:
        return compared_whole(op, left, right)

    def pytest_runtest_logstart(self, nodeid: str, location: tuple[str, int | None, str]) -> None:
        self._running, self._line = nodeid, f"{location[0]}:{(location[1] or 0) + 1}"
        OUTPUT.start_counting()

    def pytest_warning_recorded(self, warning_message: warnings.WarningMessage) -> None:
        if _is_about_a_returned_value(warning_message):
            cause = "this test returns a value, which nothing looks at. Use assert."
            self._trouble = self._trouble or f"{self._line}: {cause}"

    @pytest.hookimpl(wrapper=True)  # pytest prints its own dot or letter at the `yield`
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> Generator[None, None, None]:
        if report.failed and report.when == "call":
            printed = f"\nIt printed:\n{OUTPUT.tail().rstrip()}" if OUTPUT.tail().strip() else ""
            self._fail(report.nodeid, excerpt(report.longreprtext, self._folder) + printed)
        elif report.failed:
            self._trouble = self._trouble or excerpt(report.longreprtext, self._folder)
        elif report.skipped:
            outcome = "xfailed" if hasattr(report, "wasxfail") else "skipped"
            self._outcomes.setdefault(report.nodeid, outcome)
        elif report.when == "call":
            self._outcomes.setdefault(report.nodeid, "passed")
            self._printed = (self._printed + OUTPUT.tail())[-2 * SCREENFUL :]
        self._report(self._result())
        yield
        if report.when == "call":  # another subtest may follow
            OUTPUT.start_counting()

    def _read_sources(self) -> None:
        self._sources = read_sources(self._folder)
        for source in self._sources:
            if line := test_lint.unguarded_main(source):
                self._trouble = self._trouble or self._at(source, line, UNGUARDED)

    def _refuse_breakpoint(self, *_: object, **__: object) -> NoReturn:
        where = self._their_line(traceback.extract_stack())
        self._trouble = f"{where or self._line}: {NO_DEBUGGER}"
        pytest.exit(NO_DEBUGGER)

    def _undecodable(self) -> str | None:
        errors = (source.error for source in self._sources if source.is_undecodable)
        return self._within(next(errors, None) or "") or None

    def _thread_failed(self, raised: threading.ExceptHookArgs) -> None:
        if raised.exc_type is not SystemExit:
            where = self._their_line(traceback.extract_tb(raised.exc_traceback))
            what = "".join(traceback.format_exception_only(raised.exc_value)).strip()
            self._fail(self._running, f"{where or 'somewhere'}: in a thread\nE   {what}")

    def _their_line(self, stack: traceback.StackSummary) -> str | None:
        places = ((frame.filename, frame.lineno or 0) for frame in reversed(stack))
        return their_line(places, self._folder)

    def _fail(self, test: str, account: str) -> None:
        self._outcomes[test] = "failed"
        self._failure = self._failure or f"{test}\n{account}"

    def _doubts(self) -> Iterator[str]:
        for source in self._sources:
            if source.path in self._imported:
                yield from (self._at(source, *found) for found in test_lint.mistakes_in(source))
                for owner, test in tests_in(source):
                    if (owner, test.name) not in self._collected and "__test__" not in source.text:
                        yield self._at(source, *test_lint.why_not_collected(source, owner, test))

    def _at(self, source: Source, line: int, cause: str) -> str:
        return self._within(f"{source.path}:{line}: {cause}")

    def _within(self, text: str) -> str:
        return text.replace(f"{self._folder}{os.sep}", "")

    def _result(self) -> Result:
        outcomes = list(self._outcomes.values())
        passed, failed, skipped, xfailed = map(
            outcomes.count, ("passed", "failed", "skipped", "xfailed")
        )
        last_lines = "\n".join(self._printed.rstrip().split("\n")[-LINES_SHOWN:])
        output = self._failure or (f"The tests printed:\n{last_lines}" if last_lines else None)
        wants_a_plugin = WANTS_A_PLUGIN.search(f"{self._trouble} {self._failure}")
        aside = NO_PLUGINS if wants_a_plugin and pytest_isolation() else None
        return Result(passed, failed, skipped, xfailed, None, output, self._trouble, aside)


def _is_about_a_returned_value(warning: warnings.WarningMessage) -> bool:
    """Whether pytest or unittest is warning that a test returned a value.

    pytest's warning has its own class. unittest's is a plain DeprecationWarning, so it is
    recognised by where it comes from: no other points at TestCase.__call__.
    """
    call = unittest.TestCase.__call__.__code__
    is_there = warning.filename == call.co_filename and any(
        line == warning.lineno for *_, line in call.co_lines()
    )
    return warning.category is (
        DeprecationWarning if is_there else pytest.PytestReturnNotNoneWarning
    )


def _may_hold_tests(source: Source) -> bool:
    return any(tests_in(source)) or (source.is_test and source.error is not None)


def warm_up() -> None:
    """Runs a dummy test that fails, so that the pair's tests will start quickly.

    Importing pytest is not enough, because most of its start-up happens at the first failure.
    """
    Path("pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    Path(f"{DUMMY}.py").write_text("def test():\n    assert [1] == [2]\n", encoding="utf-8")
    search_path = sys.path.copy()
    pytest.main([*OPTIONS, f"{DUMMY}.py"])
    sys.path[:] = search_path
    gc.freeze()  # makes pytest's last garbage collection skip all that is loaded so far


def main() -> None:
    limit_memory()
    parent = Parent()
    warm_up()
    scratch = Path.cwd()
    parent.folder = folder = Path(parent.receive()["folder"])
    ignore_cached_bytecode()

    def report(result: Result, *, done: bool = False) -> None:
        parent.send(done=done, result=asdict(result))

    @cache  # it waits only once, even if pytest has to start afresh
    def wait_for_a_save() -> None:
        os.chdir(scratch)  # Windows cannot remove or rename a folder while a process is in it
        parent.send(ready=True)
        parent.receive()
        parent.restart_the_clock()
        _enter(folder)

    if is_plain(folder):
        os.chdir(folder)
        prewarm = Prewarm(folder, wait_for_a_save)
        result = ResultCollector(folder, report).run(prewarm)
        if prewarm.carried_on:
            report(result, done=True)
            return
        OUTPUT.start_counting()
    wait_for_a_save()
    report(ResultCollector(folder, report).run(), done=True)


def _enter(folder: Path) -> None:
    os.chdir(folder)
    sys.path[:0] = map(str, import_roots(folder))
    importlib.invalidate_caches()
    unload_namesakes(import_roots(folder))
    OUTPUT.start_counting()


def excerpt(report: str, folder: Path) -> str:
    """The error and the pair's own lines of the traceback, without pytest's or importlib's."""
    kept, is_theirs = [], True
    for line in report.replace(f"{folder}{os.sep}", "").splitlines():
        if not line.startswith((" ", "E ")):
            path = line.partition(": in ")[0]
            is_theirs = not (NOT_THEIRS.search(path) or Path(path).is_absolute())
        if (is_theirs or line.startswith("E ")) and "Use -v to get" not in line:
            kept.append(shortened(line, 2 * SCREENFUL + LINE))
    if len(kept) > LINES_SHOWN:
        kept[LINES_SHOWN // 2 : -LINES_SHOWN // 2] = ["..."]
    return "\n".join(kept)


def compared_whole(operator: str, left: object, right: object) -> list[str] | None:
    """Lines that show both sides of a failed comparison in full.

    None if they would not fit a screen, in which case pytest shows its own shortened form.
    """
    one, other = _shown(left), _shown(right)
    if max(len(one), len(other)) > SCREENFUL:
        return None
    is_short = len(one + other) < LINE
    lines = [f"{one} {operator} {other}"]
    lines = lines if is_short else [f"left {operator} right", f"left:  {one}", f"right: {other}"]
    if operator == "==" and isinstance(left, Set) and isinstance(right, Set):
        extras = {"left": left - right, "right": right - left}
        lines += [f"only on the {side}: {_shown(items)}" for side, items in extras.items() if items]
    return lines


def _shown(value: object) -> str:
    try:
        if isinstance(value, set | frozenset) and value:
            return "{" + ", ".join(sorted(map(repr, value))) + "}"
        return repr(value)
    except Exception:  # the pair's own __repr__ may raise anything
        return object.__repr__(value)
