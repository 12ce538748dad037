"""The specs and the referee together: everything that `check` and `compare` know of a target."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.adapters.calls import CallOptions
from coderetreat.adapters.solutions import Contract
from coderetreat.catalogue.kata_diffs import required_answer, twist_file
from coderetreat.catalogue.katas import is_a_model_answer
from coderetreat.catalogue.sessions import session
from coderetreat.catalogue.targets import Target
from coderetreat.check.build_dir import BuildDir
from coderetreat.check.runner import Runner
from coderetreat.check.verdict import Outcome, Stop, Verdict, verdict_of
from coderetreat.discovery.reading.entry_point import find_entry, read_program
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.errors import CodeError
from coderetreat.life.rules import GAMES
from coderetreat.referee.code import Program
from coderetreat.referee.constraints import NAMES
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import read_settings, ruleset_for
from coderetreat.session.story import twist_in
from coderetreat.system.errors import InputError

NOTHING_RUN = "No code was run."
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
    def verdict(self) -> Verdict:
        return verdict_of(self.outcome)

    @property
    def entry(self) -> str | None:
        """The function that was called or, if none was, the one that has one of the three names."""
        if self.outcome.calling:
            return self.outcome.calling.entry
        with suppress(CodeError):
            sources = [code.source for code in self.program.files]
            if named := find_entry(sources, self.options.entry):
                return named.name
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
        return bool(calling and calling.abilities.has_edges and calling.is_sure)

    @property
    def is_an_unrefereed_package(self) -> bool:
        is_the_owners = self.target.kata and not is_a_model_answer(self.target.kata)
        return bool(is_the_owners) and not self.ruleset.constraints

    @property
    def passes_without_remarks(self) -> bool:
        return self.verdict.category == "passed" and not self.remarks.violations

    @property
    def obeys(self) -> dict[str, bool]:
        """For every constraint, in force or not, whether the code was read and drew no remark."""
        remarks = referee(self.program, Ruleset(NAMES))
        broken = {violation.constraint for violation in remarks.violations}
        if self.has_edges or self.entry == Contract.GRID:
            broken |= {name for name in NAMES if session(name).needs_the_plane}
        refereed = remarks.refereed if remarks.lines and not remarks.error else ()
        return {name: name in refereed and name not in broken for name in NAMES}


def read(target: Target, asked: Ruleset, options: CallOptions) -> Assessment:
    """All that can be known without running the code."""
    options = replace(options, twist=twist_in_force(target, options.twist))
    try:
        if target.kata and options.twist:
            required_answer(target.kata, options.twist)
            target = replace(target, twist=options.twist)
        ruleset = ruleset_for(target, asked)
    except InputError as error:
        if not target.kata:
            raise
        # One package's broken file must not spoil the others' rows.
        stopped = Outcome(stop=Stop(Verdict.NOT_RUN, str(error)))
        return Assessment(target, options, Ruleset(), read_program(target), Remarks(), stopped)
    program = read_program(target, options.entry)
    remarks = referee(program, ruleset).with_paths(target.as_named)
    return Assessment(target, options, ruleset, program, remarks, Outcome())


def only_read(assessment: Assessment) -> Assessment:
    """For --no-run, where a facilitator looks to see what a run would do."""
    if assessment.target.kata or not (command := read_settings(assessment.target.folder).adapter):
        return _unrun(assessment, NOTHING_RUN)
    return _unrun(assessment, f"{NOTHING_RUN} Its settings would run this command: {command}")


def _unrun(assessment: Assessment, why: str) -> Assessment:
    return replace(assessment, outcome=Outcome(stop=Stop(Verdict.NOT_RUN, why)))


def run_all(
    assessments: list[Assessment], timeout: float, build_dir: BuildDir, runner: Runner
) -> Iterator[Assessment]:
    return runner.side_by_side(lambda unrun: _run(unrun, timeout, build_dir, runner), assessments)


def _run(assessment: Assessment, timeout: float, build_dir: BuildDir, runner: Runner) -> Assessment:
    if assessment.outcome.stop:
        return assessment
    if (twist := assessment.options.twist) and twist not in GAMES:
        return _unrun(assessment, f"There are no specs for the {twist} twist, so nothing was run.")
    options = build_dir.prepare(assessment.target, assessment.program.language, assessment.options)
    if isinstance(options, Stop):
        return replace(assessment, outcome=Outcome(stop=options))
    outcome = runner.run_specs(assessment.target, options, timeout).with_any_guess_proved()
    assessment = _with_the_entry_point_that_was_called(
        replace(assessment, options=options, outcome=outcome)
    )
    constraints = map(session, assessment.ruleset.constraints)
    if assessment.has_edges and any(constraint.needs_the_plane for constraint in constraints):
        refused = Outcome(calling=outcome.calling, stop=Stop(Verdict.NOT_RUN, NEEDS_THE_PLANE))
        return replace(assessment, outcome=refused)
    return assessment


def _with_the_entry_point_that_was_called(assessment: Assessment) -> Assessment:
    """Running the code shows which function is its step better than reading it did."""
    calling, entry_point = assessment.outcome.calling, assessment.program.entry_point
    if assessment.target.kata or not (calling and calling.is_sure and calling.abilities.has_world):
        return assessment
    is_their_module = calling.file.endswith(".py") and calling.file != ADAPTER
    if not is_their_module or (entry_point and entry_point.name == calling.entry):
        return assessment
    program = read_program(assessment.target, f"{calling.file}:{calling.entry}")
    remarks = referee(program, assessment.ruleset).with_paths(assessment.target.as_named)
    return replace(assessment, program=program, remarks=remarks)


def twist_in_force(target: Target, asked: str | None) -> str | None:
    """The twist asked for, or else the one in their story. None for a kata with no answer."""
    if target.kata:
        return asked if asked and twist_file(target.kata, asked) else None
    if not asked and (mark := twist_in(target.folder)):
        return mark.name
    return asked
