"""The specs and the referee together: everything that `check` and `compare` know of a target."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from coderetreat.checking.suite import Outcome, run_suite
from coderetreat.referee.code import Program
from coderetreat.referee.constraints import NAMES
from coderetreat.referee.judging import Remarks, read_program, referee
from coderetreat.referee.measures import Measures, measure
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sessions.definitions import session
from coderetreat.sessions.settings import ruleset_for
from coderetreat.solutions.entries import SHAPES, Entry, NoEntryError
from coderetreat.solutions.loading import Calling
from coderetreat.solutions.solution import Shape
from coderetreat.solutions.targets import Target
from coderetreat.system.children import end_all

Item = TypeVar("Item")
Result = TypeVar("Result")
NEEDS_THE_PLANE = (
    "With no grid, the world must be infinite, so the specs need next_generation(live), "
    "which takes and gives (x, y) pairs. {} cannot be tried on an infinite plane."
)


@dataclass(frozen=True)
class Check:
    target: Target
    ruleset: Ruleset
    program: Program
    remarks: Remarks
    outcome: Outcome

    @property
    def entry(self) -> Entry | None:
        return self.program.entry

    @property
    def lacks_entry(self) -> bool:
        return isinstance(self.program.why_no_entry, NoEntryError)

    @property
    def needs_the_plane(self) -> bool:
        return any(session(name).needs_the_plane for name in self.ruleset.constraints)

    @property
    def is_well(self) -> bool:
        return self.outcome.verdict == "passed" and not self.remarks.violations


@dataclass(frozen=True)
class Comparison:
    check: Check
    measures: Measures
    obeys: dict[str, bool]
    is_readable: bool


def check_all(
    targets: list[Target], asked: Ruleset, calling: Calling, timeout: float
) -> Iterator[Check]:
    read = [_read(target, ruleset_for(target, asked), calling) for target in targets]
    return side_by_side(lambda check: _run(check, calling, timeout), read)


def compared(check: Check) -> Comparison:
    program = check.program
    broken = {each.constraint for each in referee(program, Ruleset(NAMES)).violations}
    is_readable = bool(program.files) and (check.entry is not None or check.lacks_entry)
    if check.entry and SHAPES[check.entry.name] is not Shape.LIVE:
        broken |= {name for name in NAMES if session(name).needs_the_plane}
    obeys = {name: is_readable and name not in broken for name in NAMES}
    return Comparison(check, measure(program), obeys, is_readable)


def side_by_side(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Results in order. No more at once than there are processors, so that time limits are fair."""
    processors = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    )
    pool = ThreadPoolExecutor(min(processors or 1, 4))
    try:
        yield from pool.map(job, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        end_all()  # so that Ctrl-C does not wait for a time limit


def _read(target: Target, ruleset: Ruleset, calling: Calling) -> Check:
    program = read_program(target, calling.entry)
    outcome = Outcome() if program.entry else Outcome(stopped=str(program.why_no_entry))
    return Check(target, ruleset, program, referee(program, ruleset), outcome)


def _run(check: Check, calling: Calling, timeout: float) -> Check:
    if check.entry is None:
        return check
    outcome = run_suite(check.target, calling, timeout)
    if check.needs_the_plane and outcome.shape in (Shape.GRID, Shape.RULE):
        stopped = NEEDS_THE_PLANE.format(check.entry.name)
        outcome = Outcome(outcome.total, shape=outcome.shape, stopped=stopped)
    return replace(check, outcome=outcome)
