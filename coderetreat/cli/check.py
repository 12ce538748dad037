import sys
from dataclasses import asdict
from typing import Any

import click

from coderetreat.adapters.calls import Calling, CallOptions
from coderetreat.catalogue.cards import twist_called
from coderetreat.check import assessing
from coderetreat.check.assessing import Assessment
from coderetreat.check.build_dir import temporary_build_dir
from coderetreat.check.runner import Runner
from coderetreat.check.verdict import Verdict
from coderetreat.check.wording import error_of, paragraphs
from coderetreat.cli import options
from coderetreat.cli.terminal import explain, note, say, say_json, say_violations

COLOURS = {Verdict.PASSED: "green", Verdict.FAILED: "red"}  # anything in between is yellow


@click.command("check")
@options.targets
@options.entry
@options.shape
@options.edges
@options.adapter
@click.option("--twist", metavar="NAME", hidden=True)  # a twist is a surprise
@options.timeout
@options.constraint
@options.strict
@options.allow
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    /,
    names: tuple[str, ...],
    twist: str | None,
    timeout: float,
    constraint: tuple[str, ...],
    strict: bool,
    allow: tuple[str, ...],
    as_json: bool,
    **how_to_call: Any,
) -> None:
    """Run the shared specs on code, and name its bug.

    A TARGET is a kata's name, a folder or a source file. With none: this folder if `start` made it,
    or else every kata. This runs the code. It guards against accidents, but is not a sandbox.
    """
    asked = options.ruleset(constraint, strict, allow)
    calling = CallOptions(twist=twist_called(twist).name if twist else twist, **how_to_call)
    unrun = [assessing.read(target, asked, calling) for target in options.named_or_here(names)]
    assessments = []
    with temporary_build_dir(note) as drivers:
        for assessment in assessing.run_all(unrun, timeout, drivers, runner):
            assessments.append(assessment)
            if not as_json:
                _show(assessment, twist)
    if as_json:
        say_json([as_data(assessment) for assessment in assessments])
    sys.exit(0 if all(assessment.passes_without_remarks for assessment in assessments) else 1)


def as_data(assessment: Assessment) -> dict[str, object]:
    outcome, calling = assessment.outcome, assessment.outcome.calling
    diagnosis, progress = outcome.explanation.diagnosis, outcome.explanation.progress
    return {
        "target": assessment.target.name,
        "entry": assessment.entry,
        "verdict": assessment.verdict.category,
        "passed": outcome.tally.passed,
        "failed": outcome.tally.failed,
        "skipped": outcome.tally.skipped,
        "too_slow": outcome.cut_short is not None,
        "error": error_of(outcome),
        "diagnosis": asdict(diagnosis) if diagnosis else None,
        "rules": progress.rules if progress and not outcome.is_a_guess else None,
        "violations": [asdict(violation) for violation in assessment.remarks.violations],
        "calling": _calling_as_data(calling) if calling else None,
    }


def _calling_as_data(calling: Calling) -> dict[str, object]:
    level = "world" if calling.abilities.has_world else "rule"
    return {"level": level, "sure": calling.is_sure, "adapter": calling.adapter}


def colour_of(verdict: Verdict) -> str:
    return COLOURS.get(verdict, "yellow")


def say_outcome(assessment: Assessment) -> None:
    for paragraph in paragraphs(assessment.outcome):
        if paragraph.is_preformatted:
            say(f"\n{paragraph.text.rstrip()}\n", indent=4)
        else:
            explain(paragraph.text, indent=2)
        if paragraph.adapter:
            say(f"\n{paragraph.adapter.rstrip()}\n", indent=4)


def _show(assessment: Assessment, asked_twist: str | None) -> None:
    verdict, remarks = assessment.verdict, assessment.remarks
    headline = verdict.value
    if verdict.category == "passed" and remarks.violations:
        headline += "; the referee has remarks"
    say(f"{assessment.target.title}: {headline}", f"bold {colour_of(verdict)}")
    say_outcome(assessment)
    if asked_twist and not assessment.options.twist:
        say("It has no answer to this twist, so it was checked as Life.", indent=2)
    if remarks.violations:
        say(f"Referee, on {assessment.ruleset}:", "yellow", indent=2)
        say_violations(remarks.violations, indent=4)
    elif remarks.silence:
        say(f"Referee: {remarks.silence}.", indent=2)
    elif assessment.is_an_unrefereed_package:
        say("Not refereed: neither its name nor a coderetreat.toml gives a constraint.", indent=2)
    for limit in remarks.limits:
        explain(limit, indent=2)
    for path, error in remarks.unreadable.items():
        if not assessment.was_stopped_by(path):
            say(f"Not refereed: {error}", "dim", indent=2)
