"""Running the shared suite on one target, within a time limit."""

import time
from collections import Counter
from dataclasses import dataclass, field

from coderetreat.checking.diagnosis import Diagnosis
from coderetreat.checking.requests import request_loading
from coderetreat.solutions.loading import Calling
from coderetreat.solutions.solution import Shape
from coderetreat.solutions.targets import Target
from coderetreat.system.children import Child, ChildEndedError, ChildSpentError, Message


@dataclass
class Outcome:
    """What is known so far. It is filled in as the child reports, so a crash loses nothing."""

    total: int = 0
    passed: int = 0
    failed: int = 0
    wrong: int = 0  # of those failed, the ones that gave an answer
    skip_reasons: Counter[str] = field(default_factory=Counter)
    shape: Shape | None = None
    in_long_run: bool = False
    explaining: bool = False
    too_slow: bool = False
    stopped: str | None = None  # why the specs could not be finished
    crash: str | None = None  # the first exception from their code
    failure: str | None = None
    diagnosis: Diagnosis | None = None

    @property
    def skipped(self) -> int:
        return self.total - self.passed - self.failed

    @property
    def verdict(self) -> str:
        if self.stopped or not (self.passed or self.wrong):
            return "error"
        return "failed" if self.failed else "passed"

    @property
    def error(self) -> str | None:
        nothing_ran = "No spec could be run." if self.verdict == "error" else None
        return self.stopped or self.crash or nothing_ran


def run_suite(target: Target, calling: Calling, timeout: float) -> Outcome:
    outcome, deadline = Outcome(), time.monotonic() + timeout
    with Child("coderetreat.checking.suite_child") as child:
        request_loading(child, target, calling)
        try:
            while "done" not in (message := child.receive(deadline)):
                if "out_of_memory" in message:
                    raise ChildSpentError(message["out_of_memory"])
                _record(message, outcome)
            if outcome.skipped != outcome.skip_reasons.total():
                outcome.stopped = "The code disturbed the test run, which ended early."
        except ChildEndedError as error:
            if isinstance(error, ChildSpentError) and outcome.in_long_run and not outcome.failed:
                outcome.too_slow = True
            elif not outcome.explaining:
                outcome.stopped = str(error)
    return outcome


def _record(message: Message, outcome: Outcome) -> None:
    match message:
        case {"total": total}:
            outcome.total = total
        case {"shape": shape}:
            outcome.shape = Shape(shape)
        case {"long": is_long}:
            outcome.in_long_run = is_long
        case {"passed": _}:
            outcome.passed += 1
        case {"skipped": reason}:
            outcome.skip_reasons[reason] += 1
        case {"why": why, "crashed": True}:
            outcome.failed += 1
            outcome.crash = outcome.crash or why
        case {"failed": spec, "why": why}:
            outcome.failed += 1
            outcome.wrong += 1
            outcome.failure = outcome.failure or f"Failed: {spec}\n{why.strip()}"
        case {"explaining": _}:
            outcome.explaining = True
        case {"failure": str(failure)}:
            outcome.failure = failure
        case {"diagnosis": diagnosis}:
            outcome.diagnosis = Diagnosis(**diagnosis)
