"""coderetreat check"""

import sys
from dataclasses import asdict

import click

from coderetreat.calling.calling import CallOptions
from coderetreat.checking import assessing
from coderetreat.checking.assessing import Assessment
from coderetreat.checking.wording import paragraphs
from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say, say_json, say_violations

COLOURS = {"passed": "green", "failed": "red", "error": "yellow"}


@click.command("check")
@options.targets
@options.entry
@options.shape
@options.edges
@options.timeout(30, "The time limit for each target.")
@options.constraint
@options.strict
@options.allow
@options.as_json
def command(
    names: tuple[str, ...],
    entry: str | None,
    shape: str | None,
    edges: str | None,
    timeout: float,
    constraint: tuple[str, ...],
    strict: bool,
    allow: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run the shared specs on code, and name its bug.

    A TARGET is a kata's name, a folder or a .py file. With none: this folder if `start` made it,
    or else every kata. This runs the code, and only Python. It guards against accidents, but is
    not a sandbox.
    """
    asked = options.ruleset(constraint, strict, allow)
    calling = CallOptions(entry, shape, edges)
    unrun = [assessing.read(target, asked, calling) for target in options.named_or_here(names)]
    assessments = []
    for each in assessing.run_all(unrun, timeout):
        assessments.append(each)
        if not as_json:
            _show(each)
    if as_json:
        say_json([as_data(each) for each in assessments])
    sys.exit(int(not all(each.passes_without_remarks for each in assessments)))


def as_data(assessment: Assessment) -> dict[str, object]:
    outcome, calling = assessment.outcome, assessment.outcome.calling
    named = assessment.program.door
    return {
        "target": assessment.target.name,
        "entry": calling.entry if calling else named and named.name,
        "verdict": outcome.verdict,
        "passed": outcome.passed,
        "failed": outcome.failed,
        "skipped": outcome.skipped,
        "too_slow": outcome.cut_short is not None,
        "error": outcome.error,
        "diagnosis": outcome.diagnosis and asdict(outcome.diagnosis),
        "violations": [asdict(each) for each in assessment.remarks.violations],
        "calling": calling
        and {
            "level": "world" if calling.abilities.has_world else "rule",
            "sure": calling.is_sure,
            "adapter": calling.adapter,
        },
    }


def say_outcome(assessment: Assessment) -> None:
    for paragraph in paragraphs(assessment.outcome):
        if paragraph.is_preformatted:
            say(f"\n{paragraph.text.rstrip()}\n", indent=4)
        else:
            explain(paragraph.text, indent=2)


def _show(assessment: Assessment) -> None:
    outcome, remarks = assessment.outcome, assessment.remarks
    but = ", but the referee has remarks" * (
        outcome.verdict == "passed" and bool(remarks.violations)
    )
    say(f"{assessment.target.title}: {outcome.summary}{but}", f"bold {COLOURS[outcome.verdict]}")
    say_outcome(assessment)
    if outcome.total and not outcome.is_a_guess:
        tally = f"{outcome.passed} passed, {outcome.failed} failed, {outcome.skipped} skipped"
        say(f"Specs: {tally}", "dim", indent=2)
        for reason, count in outcome.skip_reasons.items():
            say(f"Skipped {count}: {reason}.", "dim", indent=2)
    _show_remarks(assessment)


def _show_remarks(assessment: Assessment) -> None:
    remarks = assessment.remarks
    if remarks.violations:
        say(f"Referee, on {assessment.ruleset}:", "yellow", indent=2)
        say_violations(remarks.violations, indent=4)
    elif remarks.silence:
        say(f"Referee: {remarks.silence}.", indent=2)
    for limit in remarks.limits:
        explain(limit, indent=2)
    said = assessment.outcome.error  # the referee may give the same file a longer path
    for error in (remarks.error or "").splitlines():
        if not (said and error.endswith(said)):
            say(f"Not refereed: {error}", "dim", indent=2)
