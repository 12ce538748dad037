"""The specs and the referee together: everything that `check` and `compare` know of a target."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from coderetreat.calling.calling import CallOptions
from coderetreat.calling.contracts import Contract
from coderetreat.calling.door import read_program
from coderetreat.calling.entries import ADAPTER
from coderetreat.catalogue.definitions import session
from coderetreat.catalogue.targets import Target
from coderetreat.checking.outcome import Outcome
from coderetreat.checking.spec_runs import run_specs
from coderetreat.pair.settings import ruleset_for
from coderetreat.referee.code import Program
from coderetreat.referee.constraints import NAMES
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.measures import Measures, measure
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sources.languages import PYTHON
from coderetreat.system.children import end_all

Item = TypeVar("Item")
Result = TypeVar("Result")
NEEDS_THE_PLANE = (
    "With no grid, the world must be an infinite plane. This one has edges, so it was not checked."
)


@dataclass(frozen=True)
class Assessment:
    target: Target
    options: CallOptions
    ruleset: Ruleset
    program: Program
    remarks: Remarks
    outcome: Outcome

    @property
    def has_edges(self) -> bool:
        calling = self.outcome.calling
        return calling is not None and calling.is_sure and calling.abilities.has_edges

    @property
    def has_an_adapter(self) -> bool:
        return (self.target.path / ADAPTER).exists()

    @property
    def passes_without_remarks(self) -> bool:
        return self.outcome.verdict == "passed" and not self.remarks.violations


@dataclass(frozen=True)
class Comparison:
    assessment: Assessment
    measures: Measures
    obeys: dict[str, bool]


def read(target: Target, asked: Ruleset, options: CallOptions) -> Assessment:
    """All that can be known without running the code."""
    ruleset, program = ruleset_for(target, asked), read_program(target, options.entry)
    return Assessment(target, options, ruleset, program, referee(program, ruleset), Outcome())


def unrun(assessment: Assessment) -> Assessment:
    return replace(assessment, outcome=Outcome(stopped="No code was run.", is_unrun=True))


def run_all(assessments: list[Assessment], timeout: float) -> Iterator[Assessment]:
    return side_by_side(lambda each: _run(each, timeout), assessments)


def compared(assessment: Assessment) -> Comparison:
    remarks = referee(assessment.program, Ruleset(NAMES))
    broken = {each.constraint for each in remarks.violations}
    entry = assessment.program.door
    if assessment.has_edges or (entry and entry.name == Contract.GRID):
        broken |= {name for name in NAMES if session(name).needs_the_plane}
    was_read = remarks.lines > 0 and not remarks.error
    obeys = {name: was_read and name in remarks.refereed and name not in broken for name in NAMES}
    return Comparison(assessment, measure(assessment.program), obeys)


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


def _run(assessment: Assessment, timeout: float) -> Assessment:
    language = assessment.program.language
    if language and language is not PYTHON and not assessment.has_an_adapter:
        only_python = f"This is {language.name}, and only Python is run."
        return replace(assessment, outcome=Outcome(stopped=only_python, is_unrun=True))
    outcome = run_specs(assessment.target, assessment.options, timeout)
    assessment = replace(assessment, outcome=outcome)
    constraints = map(session, assessment.ruleset.constraints)
    if assessment.has_edges and any(each.needs_the_plane for each in constraints):
        refused = Outcome(calling=outcome.calling, stopped=NEEDS_THE_PLANE)
        return replace(assessment, outcome=refused)
    return assessment
