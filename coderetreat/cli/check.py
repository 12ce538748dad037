"""coderetreat check"""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from coderetreat.checking.checks import Check, check_all
from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say, say_json, say_violations
from coderetreat.solutions.loading import Calling
from coderetreat.solutions.solution import Shape

COLOURS = {"passed": "green", "failed": "red", "error": "yellow"}
TOO_SLOW = (
    "Every answer so far was right, but it was too slow for the long runs, or needed too much "
    "memory for them, so the rest were skipped. That is not a bug."
)


@click.command("check")
@options.targets
@options.entry
@click.option("--shape", type=click.Choice(["live", "grid"]), help="What --entry takes. [live]")
@click.option("--edges", type=click.Choice(["dead", "wrap"]), help="Your grid's edges. [dead]")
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
    or else every kata. This runs the code. It guards against accidents, but is not a sandbox.
    """
    asked = options.ruleset(constraint, strict, allow)
    calling = Calling(entry, shape, edges == "wrap")
    checks = []
    for check in check_all(options.named_or_here(names), asked, calling, timeout):
        checks.append(check)
        if not as_json:
            _show(check, calling)
    if as_json:
        say_json([as_data(check) for check in checks])
    sys.exit(int(not all(check.is_well for check in checks)))


def as_data(check: Check) -> dict[str, object]:
    outcome = check.outcome
    return {
        "target": check.target.name,
        "entry": check.entry and check.entry.name,
        "verdict": outcome.verdict,
        "passed": outcome.passed,
        "failed": outcome.failed,
        "skipped": outcome.skipped,
        "too_slow": outcome.too_slow,
        "error": outcome.error,
        "diagnosis": outcome.diagnosis and asdict(outcome.diagnosis),
        "violations": [asdict(each) for each in check.remarks.violations],
    }


def _show(check: Check, calling: Calling) -> None:
    outcome = check.outcome
    but = (
        ", but the referee has remarks" if outcome.verdict == "passed" and not check.is_well else ""
    )
    say(f"{check.target.title}: {outcome.verdict}{but}", f"bold {COLOURS[outcome.verdict]}")
    if check.entry and outcome.total:
        tally = f"{outcome.passed} passed, {outcome.failed} failed, {outcome.skipped} skipped"
        file = check.entry.source.path.relative_to(check.target.folder)
        say(f"Specs on {check.entry.name} in {file}: {tally}", indent=2)
    for reason, count in outcome.skip_reasons.items():
        say(f"Skipped {count}: {reason}.", "dim", indent=2)
    if outcome.too_slow:
        explain(TOO_SLOW, "yellow", indent=2)
    if outcome.error:
        explain(outcome.error, indent=2)
    if check.lacks_entry:
        say(Path(__file__).with_name("no_entry.txt").read_text(encoding="utf-8"), indent=2)
    if check.lacks_entry and check.needs_the_plane:
        say("With no grid, only next_generation will do.", indent=2)
    if outcome.crash and calling.entry and not calling.shape and outcome.shape is Shape.LIVE:
        explain("It was given a set of (x, y). If it takes rows, add --shape grid.", indent=2)
    if outcome.failure:
        say(f"\n{outcome.failure}\n", indent=2)
    if outcome.diagnosis:
        say(outcome.diagnosis.id, "bold", indent=2)
        explain(outcome.diagnosis.message, indent=2)
    _show_remarks(check)


def _show_remarks(check: Check) -> None:
    remarks = check.remarks
    if remarks.violations:
        say(f"Referee, on {check.ruleset}:", "yellow", indent=2)
        say_violations(remarks.violations, indent=4)
    elif check.ruleset.constraints and check.entry:
        say(f"Referee, on {check.ruleset}: no remarks", indent=2)
    if remarks.error and remarks.error != check.outcome.error:
        say(f"Not refereed: {remarks.error}", "dim", indent=2)
