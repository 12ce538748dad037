"""The specs and the referee together: everything that `check` and `compare` know of a target."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from coderetreat.calling.calling import CallOptions
from coderetreat.calling.contracts import Contract
from coderetreat.calling.door import read_program
from coderetreat.calling.entries import find_entry
from coderetreat.catalogue.definitions import session
from coderetreat.catalogue.targets import Target
from coderetreat.checking.outcome import Obstacle, Outcome, Stop
from coderetreat.checking.preparing import Workshop
from coderetreat.checking.spec_runs import run_specs
from coderetreat.checking.standing import Standing, is_a_guess, standing_of
from coderetreat.checking.twist_in_force import twist_in_force
from coderetreat.life.games import GAMES
from coderetreat.life.solution import CodeError
from coderetreat.pair.settings import ruleset_for
from coderetreat.referee.code import Program
from coderetreat.referee.constraints import NAMES
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.measures import Measures, measure
from coderetreat.referee.ruleset import Ruleset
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
    def standing(self) -> Standing:
        return standing_of(self.outcome)

    @property
    def entry(self) -> str | None:
        """The function that was called or, if none was, the one that has one of the three names."""
        if self.outcome.calling:
            return self.outcome.calling.entry
        with suppress(CodeError):
            sources = [code.source for code in self.program.files]
            return named.name if (named := find_entry(sources, self.options.entry)) else None
        return None

    def was_stopped_by(self, file: Path) -> bool:
        """Whether the specs have already said that this file cannot be read."""
        stop = self.outcome.stop
        return bool(stop and stop.file and self.target.folder / stop.file == file)

    @property
    def has_edges(self) -> bool:
        """Whether it has edges by its own choice, and not because a twist gave it a board."""
        calling, game = self.outcome.calling, self.options.game
        if game and game.wraps:
            return False
        return bool(calling and calling.abilities.has_edges and not is_a_guess(self.outcome))

    @property
    def passes_without_remarks(self) -> bool:
        return self.standing.verdict == "passed" and not self.remarks.violations


@dataclass(frozen=True)
class Comparison:
    assessment: Assessment
    measures: Measures
    obeys: dict[str, bool]


def read(target: Target, asked: Ruleset, options: CallOptions) -> Assessment:
    """All that can be known without running the code."""
    options = replace(options, twist=twist_in_force(target, options.twist))
    if target.kata:
        target = replace(target, twist=options.twist)
    ruleset, program = ruleset_for(target, asked), read_program(target, options.entry)
    return Assessment(target, options, ruleset, program, referee(program, ruleset), Outcome())


def unrun(assessment: Assessment, why: str = "No code was run.") -> Assessment:
    return replace(assessment, outcome=Outcome(stop=Stop(Obstacle.NOT_RUN, why)))


def run_all(
    assessments: list[Assessment], timeout: float, workshop: Workshop
) -> Iterator[Assessment]:
    return side_by_side(lambda assessment: _run(assessment, timeout, workshop), assessments)


def compared(assessment: Assessment) -> Comparison:
    remarks = referee(assessment.program, Ruleset(NAMES))
    broken = {each.constraint for each in remarks.violations}
    if assessment.has_edges or assessment.entry == Contract.GRID:
        broken |= {name for name in NAMES if session(name).needs_the_plane}
    was_read = remarks.lines > 0 and not remarks.error
    obeys = {name: was_read and name in remarks.refereed and name not in broken for name in NAMES}
    return Comparison(assessment, measure(assessment.program), obeys)


def side_by_side(job: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """Runs jobs in parallel, and yields their results in order.

    No more run at once than there are processors, so that time limits are fair.
    """
    processors = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    )
    pool = ThreadPoolExecutor(min(processors or 1, 4))
    try:
        yield from pool.map(job, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        end_all()  # so that Ctrl-C does not wait for a time limit


def _run(assessment: Assessment, timeout: float, workshop: Workshop) -> Assessment:
    if (twist := assessment.options.twist) and twist not in GAMES:
        return unrun(assessment, f"There are no specs for the {twist} twist, so nothing was run.")
    options = workshop.prepare(assessment.target, assessment.program.language, assessment.options)
    if isinstance(options, Stop):
        return replace(assessment, outcome=Outcome(stop=options))
    outcome = run_specs(assessment.target, options, timeout)
    assessment = replace(assessment, options=options, outcome=outcome)
    constraints = map(session, assessment.ruleset.constraints)
    if assessment.has_edges and any(each.needs_the_plane for each in constraints):
        calling = outcome.calling and replace(outcome.calling, is_sure=True)
        refused = Outcome(calling=calling, stop=Stop(Obstacle.NOT_RUN, NEEDS_THE_PLANE))
        return replace(assessment, outcome=refused)
    return assessment
