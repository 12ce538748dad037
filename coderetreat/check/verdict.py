"""What is known of a run of the specs, and the verdict that follows from it.

The child sends its Outcome whole after each spec, so a crash loses nothing.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from coderetreat.adapters.calls import Calling
from coderetreat.diagnosis.known_bugs import FOLLOWS_A_TWIST, Diagnosis
from coderetreat.diagnosis.progress import Answer, Progress


class Stage(StrEnum):
    LOADING = "loading"
    QUICK_SPECS = "quick specs"
    LONG_RUNS = "long runs"
    EXPLAINING = "explaining"
    DONE = "done"


class Verdict(StrEnum):
    """Where an outcome leaves the code: its value is for a person, its category for a script."""

    PASSED = "passed"
    RULE_IS_RIGHT = "passed, but only the rule was checked"
    RIGHT_SO_FAR = "no verdict, as a spec did not finish"
    NOT_LIFE_YET = "not Life yet"
    PLAYS_A_TWIST = "not Life, but a twist"
    FAILED = "failed"
    UNFINISHED = "unfinished"
    NOTHING_FOUND = "nothing found to call"
    A_GUESS = "not sure"
    ANOTHER_READING = "no verdict on the twist"
    NOT_RUN = "not run"  # there is no way to run it here, or nobody's code was to be run
    ERROR = "could not be run"

    @property
    def category(self) -> str:
        if self in (Verdict.NOT_LIFE_YET, Verdict.PLAYS_A_TWIST, Verdict.FAILED):
            return "failed"
        return "passed" if self in (Verdict.PASSED, Verdict.RULE_IS_RIGHT) else "error"


@dataclass(frozen=True)
class Stop:
    """Why the specs could not be run to their end."""

    verdict: Verdict
    message: str
    file: str | None = None  # the file that cannot be read, relative to their folder
    adapter: str | None = None  # one for them to fill in


@dataclass
class SpecCounts:
    total: int = 0
    passed: int = 0
    failed: int = 0
    wrong: int = 0  # the specs that failed on a wrong answer, and not on a crash

    @property
    def skipped(self) -> int:
        return self.total - self.passed - self.failed


@dataclass
class Explanation:
    crash: str | None = None  # the first exception from their code
    failure: str | None = None  # the smallest input found to go wrong, drawn
    diagnosis: Diagnosis | None = None
    progress: Progress | None = None  # for a rule, or for a world that counts rightly


@dataclass
class Outcome:
    stage: Stage = Stage.LOADING
    twist: str | None = None  # whose specs were run, in place of Life's
    calling: Calling | None = None
    tally: SpecCounts = field(default_factory=SpecCounts)
    explanation: Explanation = field(default_factory=Explanation)
    stop: Stop | None = None
    cut_short: str | None = None  # where time or memory ran out, with every answer right so far

    @property
    def is_a_guess(self) -> bool:
        return self.calling is not None and not self.calling.is_sure

    @property
    def is_settled(self) -> bool:
        """Whether no further spec should be run."""
        return bool(self.stop or self.cut_short or self.explanation.diagnosis)

    @property
    def trouble(self) -> str | None:
        """What stopped the specs, or else the first crash."""
        return self.stop.message if self.stop else self.explanation.crash

    def with_any_guess_proved(self) -> Self:
        """A way of calling that was only a guess is sure once it has passed every spec."""
        if self.calling and self.tally.passed and not (self.tally.failed or self.is_settled):
            return replace(self, calling=replace(self.calling, is_sure=True))
        return self

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        calling, stop, explanation = data["calling"], data["stop"], data["explanation"]
        diagnosis, progress = explanation["diagnosis"], explanation["progress"]
        return replace(
            cls(**data),
            stage=Stage(data["stage"]),
            calling=calling and Calling.from_json(calling),
            tally=SpecCounts(**data["tally"]),
            explanation=replace(
                Explanation(**explanation),
                diagnosis=diagnosis and Diagnosis(**diagnosis),
                progress=progress and Progress(tuple(map(Answer, progress["answers"]))),
            ),
            stop=stop and Stop(**stop | {"verdict": Verdict(stop["verdict"])}),
        )


def verdict_of(outcome: Outcome) -> Verdict:
    calling, tally, explanation = outcome.calling, outcome.tally, outcome.explanation
    if calling and calling.plays and not outcome.twist:
        return Verdict.PLAYS_A_TWIST
    if calling and outcome.twist and tally.failed and not (calling.may_fail and tally.wrong):
        return Verdict.ANOTHER_READING
    if outcome.is_a_guess:
        return Verdict.A_GUESS
    if outcome.stop or not calling:
        return outcome.stop.verdict if outcome.stop else Verdict.ERROR
    if explanation.progress and explanation.progress.has_unwritten_cases:
        return Verdict.UNFINISHED
    # If it never answered, we may be calling it wrongly, unless their own tests call it so too.
    if not (tally.passed or tally.wrong or (tally.failed and calling.is_tested)):
        return Verdict.ERROR
    if tally.failed:
        bug = explanation.diagnosis.id if explanation.diagnosis else ""
        named = {"wrong-rule": Verdict.NOT_LIFE_YET, FOLLOWS_A_TWIST: Verdict.PLAYS_A_TWIST}
        return named.get(bug, Verdict.FAILED)
    if outcome.cut_short:
        return Verdict.RIGHT_SO_FAR
    return Verdict.PASSED if calling.abilities.has_world else Verdict.RULE_IS_RIGHT
