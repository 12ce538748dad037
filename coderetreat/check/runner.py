"""Where a pair's code is run. A command is handed its Runner, so a test can hand it another."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.katas import is_a_model_answer
from coderetreat.catalogue.targets import Target
from coderetreat.check.child_solution import ChildSolution, request_loading
from coderetreat.check.verdict import Outcome, Stage, Stop, Verdict
from coderetreat.system.children import Child, ChildEndedError, OutOfTimeError, Timeout
from coderetreat.system.processes import ending_what_starts
from coderetreat.watch import runners

Item = TypeVar("Item")
Result = TypeVar("Result")
MOST_AT_ONCE = 4
SPEC_PROCESS = "coderetreat.check.spec_process"


class Runner:
    """Runs each target in a child process."""

    def __init__(self) -> None:
        self._spare_children: list[Child] = []

    def run_specs(self, target: Target, options: CallOptions, timeout: float) -> Outcome:
        if is_a_model_answer(target.kata) and not options.entry:
            return self._run_a_kata(target, options, timeout)
        with Child(SPEC_PROCESS) as child:
            return run_specs(child, target, options, timeout)

    def _run_a_kata(self, target: Target, options: CallOptions, timeout: float) -> Outcome:
        """A child is slower to start than most katas are to run, so ours share one if they pass."""
        try:
            child = self._spare_children.pop()
        except IndexError:
            child = Child(SPEC_PROCESS)
        outcome = run_specs(child, target, options, timeout)
        if outcome.stage is Stage.DONE and not (outcome.stop or outcome.tally.failed):
            self._spare_children.append(child)
        else:
            child.close()
        return outcome

    @contextmanager
    def solution(
        self, target: Target, options: CallOptions, seconds_a_generation: float
    ) -> Iterator[ChildSolution]:
        with Child(ChildSolution.__module__) as child:
            request_loading(child, target, options)
            yield ChildSolution(child, seconds_a_generation)

    def their_pytest(self, folder: Path, timeout: float | None) -> runners.SuiteRunner:
        return runners.PytestRunner(folder, timeout)

    def side_by_side(
        self, job: Callable[[Item], Result], items: Sequence[Item]
    ) -> Iterator[Result]:
        """Runs jobs in parallel, one to a processor, and yields their results in order."""
        pool = ThreadPoolExecutor(min(_processors(), MOST_AT_ONCE))
        with ending_what_starts():  # so that Ctrl-C does not wait for a time limit
            try:
                yield from pool.map(job, items)
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
                while self._spare_children:
                    self._spare_children.pop().close()


def _processors() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_specs(child: Child, target: Target, options: CallOptions, timeout: float) -> Outcome:
    """The search for a way to call the code has `timeout`, and then the specs have it again."""
    outcome = Outcome(twist=options.twist)
    request_loading(child, target, options)
    limit = Timeout(child, timeout)
    try:
        while outcome.stage is not Stage.DONE:
            was_loading = outcome.stage is Stage.LOADING
            outcome = Outcome.from_json(limit.receive())
            if was_loading and outcome.stage is not Stage.LOADING:
                limit.restart()
    except ChildEndedError as error:
        if isinstance(error, OutOfTimeError) and outcome.stage is Stage.LONG_RUNS:
            where = f", with {error.where} running" if error.where else ""
            outcome.cut_short = f"Time ran out in a long run{where}."
        elif outcome.stage is not Stage.EXPLAINING:  # by then the verdict is in
            outcome.stop = Stop(Verdict.ERROR, str(error))
    return outcome
