"""In a child process: warm pytest up, wait for a folder, run its tests once, and end."""

import gc
import os
import re
import sys
from pathlib import Path

import pytest

from coderetreat.system.guards import OUTPUT, ignore_cached_bytecode
from coderetreat.system.parent import Parent
from coderetreat.system.text import shortened

DUMMY = "test_coderetreat_warm_up"
OPTIONS = [
    *("-q", "-s", "--tb=short", "--color=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"),
    *("-W", "ignore::pytest.PytestAssertRewriteWarning"),  # plugins are imported by the warm-up
]
LINES_SHOWN = 16
NOT_THEIRS = re.compile(r"^(\.\.|<|Hint:|Traceback:|ImportError while)|site-packages")


class Tally:
    """A pytest plugin that reports after each test, so that a hang loses nothing before it."""

    def __init__(self, parent: Parent) -> None:
        self.parent = parent
        self.passed: set[str] = set()
        self.failed: set[str] = set()
        self.failure: str | None = None
        self.trouble: str | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        for name in ("test.py", "tests.py"):  # unittest finds these, and pytest does not
            config.addinivalue_line("python_files", name)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.trouble = self.trouble or self._excerpt(report.longreprtext)

    def pytest_keyboard_interrupt(self) -> None:
        self.trouble = self.trouble or "The run was cut short by pytest.exit() or an interrupt."

    def pytest_runtest_logstart(self) -> None:
        OUTPUT.start_counting()

    @pytest.hookimpl(tryfirst=True)  # before pytest prints its own dot
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and report.when == "call":
            self.failed.add(report.nodeid)
            printed = f"\nIt printed:\n{OUTPUT.tail().rstrip()}" if OUTPUT.tail().strip() else ""
            excerpt = f"{report.nodeid}\n{self._excerpt(report.longreprtext)}{printed}"
            self.failure = self.failure or excerpt
        elif report.failed:
            self.trouble = self.trouble or self._excerpt(report.longreprtext)
        elif report.passed and report.when == "call":
            self.passed.add(report.nodeid)
        self.report(done=False)

    def report(self, *, done: bool) -> None:
        counts = {"passed": len(self.passed - self.failed), "failed": len(self.failed)}
        self.parent.send(done=done, run=counts | {"failure": self.failure, "trouble": self.trouble})

    def _excerpt(self, text: str) -> str:
        """Their frames and the error, without pytest's and the importer's."""
        kept, is_theirs = [], True
        for line in text.replace(f"{self.parent.folder}{os.sep}", "").splitlines():
            if not line.startswith((" ", "E ")):
                path = line.partition(": in ")[0]
                is_theirs = not (NOT_THEIRS.search(path) or Path(path).is_absolute())
            if (is_theirs or line.startswith("E ")) and "Use -v to get" not in line:
                kept.append(shortened(line))
        if len(kept) > LINES_SHOWN:
            kept[LINES_SHOWN // 2 : -LINES_SHOWN // 2] = ["..."]
        return "\n".join(kept)


def warm_up() -> None:
    """Importing pytest gains little. Most of its start-up comes with the first failing test."""
    Path("pytest.ini").write_text("[pytest]\n", encoding="utf-8")
    Path(f"{DUMMY}.py").write_text("def test():\n    assert [1] == [2]\n", encoding="utf-8")
    search_path = sys.path.copy()
    pytest.main([*OPTIONS, f"{DUMMY}.py"])
    sys.path[:] = search_path
    gc.freeze()  # pytest collects garbage as it ends, and need not look at itself


def main() -> None:
    parent = Parent()
    warm_up()
    parent.send(ready=True)
    parent.folder = Path(parent.receive()["folder"])
    os.chdir(parent.folder)
    sys.path.insert(0, str(parent.folder))
    ignore_cached_bytecode()
    OUTPUT.start_counting()
    tally = Tally(parent)
    status = pytest.main([*OPTIONS, "."], plugins=[tally])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED) and not tally.failed:
        tally.trouble = tally.trouble or OUTPUT.tail().strip() or "pytest could not run."
    tally.report(done=True)
