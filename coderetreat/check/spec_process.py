"""In a child process: collect the specs, load the target, and report after each result."""

import gc
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import pytest

from coderetreat.adapters.calls import NothingFoundError, UnfinishedError, UnreadableError
from coderetreat.check.child_solution import requested
from coderetreat.check.isolation import load_in_a_child
from coderetreat.check.verdict import Outcome, Stage, Stop, Verdict
from coderetreat.diagnosis.known_bugs import diagnose, named, named_twist
from coderetreat.diagnosis.probes import Probe, RecordedSolution, probe_widely
from coderetreat.diagnosis.progress import progress_of
from coderetreat.diagnosis.shrinking import smallest_failure
from coderetreat.discovery.loading import Loaded
from coderetreat.discovery.tracing.examples import BARE_PYTEST
from coderetreat.life.errors import CannotGoOnError, CodeError, OutOfMemoryError, RepeatedCellError
from coderetreat.system.children import Parent
from coderetreat.system.guards import without_sleep_or_shell
from life_specs import plugin

INI = "[pytest]\nempty_parameter_set_mark = fail_at_collect\n"
VERDICTS: dict[type[CodeError], Verdict] = {
    UnfinishedError: Verdict.UNFINISHED,
    NothingFoundError: Verdict.NOTHING_FOUND,
}


class SpecRun:
    """A pytest plugin. The specs' own plugin finds it by name, and takes `solution` from it."""

    solution: RecordedSolution

    def __init__(
        self, twist: str | None, load: Callable[[], Loaded], report: Callable[[Outcome], None]
    ) -> None:
        self.__name__ = plugin.HANDED_IN
        self._load, self._report = load, report
        self._outcome = Outcome(twist=twist)
        self._skipped = 0
        self._evidence: list[Probe] = []

    def run(self) -> Outcome:
        outcome, ini = self._outcome, Path("specs.ini").absolute()
        ini.write_text(INI, encoding="utf-8")
        specs = plugin.TWIST_SPECS / f"test_{outcome.twist}.py" if outcome.twist else plugin.SPECS
        isolated = ["-c", ini, "--rootdir", plugin.SPECS, "--confcutdir", plugin.SPECS]
        options = [*BARE_PYTEST, "-p", plugin.__name__, "-m", "not katas_only"]
        pytest.main([*map(str, [specs, *isolated]), *options], plugins=[self])
        if not outcome.stop and outcome.tally.skipped != self._skipped:
            self._stop("The code disturbed the test run, which ended early.")
        if outcome.tally.total and not (outcome.is_settled or outcome.twist):
            self._enter(Stage.EXPLAINING)
            self._explain()
        self._enter(Stage.DONE)
        return outcome

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        """Loads their code. Our imports are done by now, so no module of theirs can hide one."""
        outcome = self._outcome
        self._enter(Stage.LOADING)
        try:
            solution, outcome.calling = self._load()
        except CodeError as error:
            file = error.file if isinstance(error, UnreadableError) else None
            outcome.stop = Stop(VERDICTS.get(type(error), Verdict.ERROR), str(error), file)
            session.items.clear()
            return
        self.solution = RecordedSolution(solution)
        if outcome.calling.plays and not outcome.twist:
            outcome.explanation.diagnosis = named_twist(outcome.calling.plays)
            session.items.clear()
        if not outcome.calling.was_called:
            session.items.clear()
        outcome.tally.total = len(session.items)
        # pytest takes a long time to skip a spec, so those that cannot apply are never started.
        session.items[:] = [
            item for item in session.items if not plugin.why_it_does_not_apply(item, solution)
        ]
        self._skipped = outcome.tally.total - len(session.items)

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        outcome, is_long = self._outcome, item.get_closest_marker("long") is not None
        if outcome.is_settled or (is_long and outcome.tally.failed):
            pytest.skip("nothing more could be learnt")
        self._enter(Stage.LONG_RUNS if is_long else Stage.QUICK_SPECS)
        self.solution.probes.clear()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        error, outcome = call.excinfo.value if call.excinfo else None, self._outcome
        if call.when == "call":
            call.excinfo = None  # or pytest takes time to format a traceback that nobody reads
        if isinstance(error, pytest.skip.Exception):
            self._skipped += 1
        elif isinstance(error, OutOfMemoryError) and outcome.stage is Stage.LONG_RUNS:
            self._skipped += 1
            outcome.cut_short = str(error)
        elif isinstance(error, OutOfMemoryError | CannotGoOnError):  # the next fares no better
            self._stop(str(error))
        elif isinstance(error, RepeatedCellError):
            outcome.tally.failed = outcome.tally.wrong = outcome.tally.failed + 1
            outcome.explanation.diagnosis = named("repeats-cells", answer=str(error))
        elif error is not None:
            self._count_failed(item, error)
        elif call.when == "call":
            outcome.tally.passed += 1

    def _count_failed(self, item: pytest.Item, error: BaseException) -> None:
        tally, explanation = self._outcome.tally, self._outcome.explanation
        tally.failed += 1
        self._evidence += self.solution.probes
        if isinstance(error, AssertionError):
            tally.wrong += 1
            said = f"The first spec not met: {_as_words(item)}\n{str(error).strip()}"
            explanation.failure = explanation.failure or said
        else:
            explanation.crash = explanation.crash or str(error)

    def _explain(self) -> None:
        solution, outcome = self.solution.solution, self._outcome
        explanation, has_world = outcome.explanation, solution.abilities.has_world
        if outcome.tally.failed:
            probes = probe_widely(solution)
            smallest = smallest_failure(solution, probes + self._evidence)
            explanation.failure = smallest or (explanation.failure if has_world else None)
            self._report(outcome)
            explanation.diagnosis = None if outcome.is_a_guess else diagnose(solution, probes)
        counts_rightly = explanation.diagnosis and explanation.diagnosis.id == "wrong-rule"
        if not has_world or counts_rightly or not outcome.tally.failed:
            explanation.progress = progress_of(solution)

    def _stop(self, why: str) -> None:
        self._outcome.stop = Stop(Verdict.ERROR, why)

    def _enter(self, stage: Stage) -> None:
        self._outcome.stage = stage
        self._report(self._outcome)


def _as_words(item: pytest.Item) -> str:
    return item.name.removeprefix("test_").replace("_", " ").replace("[", " (").replace("]", ")")


@without_sleep_or_shell()
def main() -> None:
    parent = Parent()
    gc.freeze()  # what has been imported need not be searched for garbage again and again
    while request := parent.receive():
        parent.restart_the_clock()
        target, options = requested(request)
        load = partial(load_in_a_child, parent, target, options)
        SpecRun(options.twist, load, lambda outcome: parent.send(**asdict(outcome))).run()
