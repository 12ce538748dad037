"""What is known of a run of the specs. The child sends it whole, so a crash loses nothing."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from coderetreat.calling.calling import Calling
from coderetreat.diagnosis.wording import Diagnosis

A_GUESS = "How to call this code is only a guess, so there is no verdict."


class Stage(StrEnum):
    LOADING = "loading"
    QUICK_SPECS = "quick specs"
    LONG_RUNS = "long runs"
    EXPLAINING = "explaining"
    DONE = "done"


@dataclass
class Outcome:
    stage: Stage = Stage.LOADING
    calling: Calling | None = None
    total: int = 0
    passed: int = 0
    failed: int = 0
    wrong: int = 0  # of those failed, the ones that gave an answer
    skip_reasons: dict[str, int] = field(default_factory=dict)
    is_unfinished: bool = False  # there was nothing to call
    is_unrun: bool = False  # it is not Python, or nobody's code was to be run
    stopped: str | None = None  # why the specs could not be finished
    cut_short: str | None = None  # where time or memory ran out, with every answer right so far
    crash: str | None = None  # the first exception from their code
    failure: str | None = None
    diagnosis: Diagnosis | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        calling, diagnosis = data["calling"], data["diagnosis"]
        return replace(
            cls(**data),
            stage=Stage(data["stage"]),
            calling=calling and Calling.from_json(calling),
            diagnosis=diagnosis and Diagnosis(**diagnosis),
        )

    @property
    def skipped(self) -> int:
        return self.total - self.passed - self.failed

    @property
    def is_a_guess(self) -> bool:
        return self.calling is not None and not self.calling.is_sure

    @property
    def verdict(self) -> str:
        if self.stopped or self.is_a_guess or not (self.passed or self.wrong):
            return "error"
        return "failed" if self.failed else "passed"

    @property
    def error(self) -> str | None:
        if self.is_a_guess:
            was_called = self.calling and self.calling.given
            trouble = (self.stopped or self.crash) if was_called else None
            return f"{A_GUESS} {trouble}" if trouble else A_GUESS
        nothing_ran = "No spec could be run." if self.verdict == "error" else None
        return self.stopped or self.crash or nothing_ran

    @property
    def summary(self) -> str:
        """The verdict as a person should hear it."""
        if self.is_unrun:
            return "not run"
        if self.is_unfinished:
            return "unfinished"
        if self.is_a_guess:
            return "not sure"
        return "right as far as it got" if self.cut_short and not self.failed else self.verdict
