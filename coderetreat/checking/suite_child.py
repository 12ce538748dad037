"""In a child process: collect the specs, load the target, and report each result as it comes."""

from collections.abc import Generator
from dataclasses import asdict
from pathlib import Path

import pytest

from coderetreat.checking.diagnosis import diagnose
from coderetreat.checking.explaining import Recorder, smallest_failure
from coderetreat.checking.probes import Probe, probe_widely
from coderetreat.checking.requests import load_requested
from coderetreat.solutions.solution import CodeError, Shape
from coderetreat.solutions.their_code import OutOfMemoryError
from coderetreat.system.parent import Parent
from life_specs import plugin

SPECS = Path(plugin.__file__).parent
INI = "[pytest]\nempty_parameter_set_mark = fail_at_collect\n"


class Run:
    """A pytest plugin. The specs' own plugin finds it by name, and takes `solution` from it."""

    solution: Recorder

    def __init__(self, parent: Parent) -> None:
        self.__name__ = plugin.HANDED_IN
        self.parent = parent
        self.failed = False
        self.evidence: list[Probe] = []

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Only now does their code run: all that we import is in, and cannot be shadowed."""
        self.parent.send(total=len(session.items))
        try:
            self.solution = Recorder(load_requested(self.parent))
            self.parent.send(shape=self.solution.shape)
        except CodeError as error:
            self.parent.send(ended=str(error))
            session.items.clear()

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        is_long = item.get_closest_marker("long") is not None
        if is_long and self.failed:
            pytest.skip(
                plugin.why_it_does_not_apply(item, self.solution) or "an earlier spec failed"
            )
        self.parent.send(long=is_long)
        self.solution.probes.clear()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        error = call.excinfo.value if call.excinfo else None
        if error:
            error.__cause__ = None  # or pytest spends seconds formatting a runaway recursion
        report = yield
        if report.skipped:
            self.parent.send(skipped=str(error))
        elif isinstance(error, OutOfMemoryError):  # the next spec would fare no better
            self.parent.send(out_of_memory=str(error))
        elif report.failed:
            self.failed = True
            self.evidence += self.solution.probes
            crashed = not isinstance(error, AssertionError)
            self.parent.send(failed=_as_words(item), why=str(error), crashed=crashed)
        elif call.when == "call":
            self.parent.send(passed=True)
        return report

    def explain(self) -> None:
        solution = self.solution.solution
        self.parent.send(explaining=True)
        probes = [] if solution.shape is Shape.RULE else probe_widely(solution)
        self.parent.send(failure=smallest_failure(solution, probes + self.evidence))
        if diagnosis := diagnose(solution, probes):
            self.parent.send(diagnosis=asdict(diagnosis))


def _as_words(item: pytest.Item) -> str:
    return item.name.removeprefix("test_").replace("_", " ").replace("[", " (").replace("]", ")")


def main() -> None:
    parent = Parent()
    ini = Path("specs.ini").absolute()
    ini.write_text(INI, encoding="utf-8")
    run = Run(parent)
    isolated = ["-c", ini, "--rootdir", SPECS, "--confcutdir", SPECS, "--disable-plugin-autoload"]
    quiet = ["-s", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
    pytest.main([*map(str, [SPECS, *isolated]), *quiet, "-p", plugin.__name__], plugins=[run])
    if run.failed:
        run.explain()
    parent.send(done=True)
