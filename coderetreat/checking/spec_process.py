"""In a child process: collect the specs, load the target, and report after each result."""

from collections.abc import Callable, Generator
from dataclasses import asdict
from pathlib import Path

import pytest

from coderetreat.calling.calling import UnfinishedError
from coderetreat.calling.loading import Loaded
from coderetreat.checking.outcome import Outcome, Stage
from coderetreat.checking.requests import load_requested
from coderetreat.diagnosis.diagnosing import diagnose
from coderetreat.diagnosis.probes import Probe, probe_widely
from coderetreat.diagnosis.recording import RecordedSolution
from coderetreat.diagnosis.smallest import smallest_failure
from coderetreat.life.solution import CodeError, OutOfMemoryError
from coderetreat.system.parent import Parent
from life_specs import plugin

SPECS = Path(plugin.__file__).parent
INI = "[pytest]\nempty_parameter_set_mark = fail_at_collect\n"


class SpecRun:
    """A pytest plugin. The specs' own plugin finds it by name, and takes `solution` from it."""

    solution: RecordedSolution

    def __init__(self, load: Callable[[], Loaded], report: Callable[[Outcome], None]) -> None:
        self.__name__ = plugin.HANDED_IN
        self._load, self._report = load, report
        self._outcome = Outcome()
        self._evidence: list[Probe] = []

    def run(self) -> Outcome:
        ini = Path("specs.ini").absolute()
        ini.write_text(INI, encoding="utf-8")
        isolated = ["-c", ini, "--rootdir", SPECS, "--confcutdir", SPECS]
        plugins = ["--disable-plugin-autoload", "-p", plugin.__name__]
        plugins += (f"-pno:{name}" for name in ("cacheprovider", "faulthandler", "logging"))
        quiet = ["-s", "--assert=plain", "--tb=no", "-m", "not katas_only"]
        pytest.main([*map(str, [SPECS, *isolated]), *plugins, *quiet], plugins=[self])
        outcome = self._outcome
        if not outcome.stopped and outcome.skipped != sum(outcome.skip_reasons.values()):
            outcome.stopped = "The code disturbed the test run, which ended early."
        if outcome.failed:
            self._enter(Stage.EXPLAINING)
            self._explain()
        self._enter(Stage.DONE)
        return outcome

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Only now does their code run: all that we import is in, and cannot be shadowed."""
        self._outcome.total = len(session.items)
        self._enter(Stage.LOADING)
        try:
            solution, self._outcome.calling = self._load()
            self.solution = RecordedSolution(solution)
        except CodeError as error:
            self._outcome.stopped = str(error)
            self._outcome.is_unfinished = isinstance(error, UnfinishedError)
            self._outcome.total = 0
            session.items.clear()

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        outcome, is_long = self._outcome, item.get_closest_marker("long") is not None
        if reason := plugin.why_it_does_not_apply(item, self.solution):
            pytest.skip(reason)
        if outcome.cut_short or outcome.stopped:
            pytest.skip("memory ran out")
        if is_long and outcome.failed:
            pytest.skip("an earlier spec failed")
        self._enter(Stage.LONG_RUNS if is_long else Stage.QUICK_SPECS)
        self.solution.probes.clear()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        error, outcome = call.excinfo.value if call.excinfo else None, self._outcome
        if error:
            error.__context__ = None  # or pytest spends seconds formatting a runaway recursion
        report = yield
        if report.skipped:
            self._count_skipped(str(error))
        elif isinstance(error, OutOfMemoryError):  # the next spec would fare no better
            self._count_skipped("memory ran out")
            if outcome.stage is Stage.LONG_RUNS:
                outcome.cut_short = str(error)
            else:
                outcome.stopped = str(error)
        elif report.failed:
            self._count_failed(item, error)
        elif call.when == "call":
            outcome.passed += 1
        return report

    def _count_skipped(self, reason: str) -> None:
        reasons = self._outcome.skip_reasons
        reasons[reason] = reasons.get(reason, 0) + 1

    def _count_failed(self, item: pytest.Item, error: BaseException | None) -> None:
        outcome = self._outcome
        outcome.failed += 1
        self._evidence += self.solution.probes
        if isinstance(error, AssertionError):
            outcome.wrong += 1
            outcome.failure = outcome.failure or f"Failed: {_as_words(item)}\n{str(error).strip()}"
        else:
            outcome.crash = outcome.crash or str(error)

    def _explain(self) -> None:
        solution, outcome = self.solution.solution, self._outcome
        probes = probe_widely(solution)
        outcome.failure = smallest_failure(solution, probes + self._evidence) or outcome.failure
        self._report(outcome)
        if not outcome.is_a_guess:
            outcome.diagnosis = diagnose(solution, probes)

    def _enter(self, stage: Stage) -> None:
        self._outcome.stage = stage
        self._report(self._outcome)


def _as_words(item: pytest.Item) -> str:
    return item.name.removeprefix("test_").replace("_", " ").replace("[", " (").replace("]", ")")


def main() -> None:
    parent = Parent()
    SpecRun(lambda: load_requested(parent), lambda outcome: parent.send(**asdict(outcome))).run()
