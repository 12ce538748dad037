"""coderetreat compare"""

import sys
from dataclasses import asdict
from pathlib import Path

import click
from rich.table import Table
from rich.text import Text

from coderetreat.calling.calling import CallOptions
from coderetreat.catalogue.folders import FIRST_ATTEMPT, is_variant
from coderetreat.catalogue.targets import kata_target
from coderetreat.checking import assessing
from coderetreat.checking.assessing import Assessment, Comparison
from coderetreat.checking.preparing import workshop
from coderetreat.checking.runner import Runner
from coderetreat.checking.standing import Standing
from coderetreat.checking.wording import rules_in_words
from coderetreat.cli import options
from coderetreat.cli.check import as_data, colour_of, say_outcome
from coderetreat.cli.cost_table import say_costs
from coderetreat.cli.terminal import (
    NARROW,
    console,
    note,
    say,
    say_json,
    say_violations,
    table_of_solutions,
    waiting,
)
from coderetreat.publishing.twist_costs import TwistCost, cost_to, twist_to_compare
from coderetreat.referee.ruleset import Ruleset
from coderetreat.system.files import replacing
from coderetreat.system.text import counted, printable

HEADINGS = ("specs", "its constraint", "lines", "the rule is decided")


@click.command("compare")
@options.targets
@click.option("--output", type=Path, metavar="FILE.html", help="Also write a page to project.")
@click.option("--no-run", is_flag=True, help="Show the code, but run none of it.")
@click.option("--twist", "twist_name", metavar="TWIST", help="Show what it changed in each.")
@options.entry
@options.shape
@options.edges
@options.adapter
@options.timeout(30, "For finding how to call a target, and again for its specs.")
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    names: tuple[str, ...],
    output: Path | None,
    no_run: bool,
    twist_name: str | None,
    entry: str | None,
    shape: str | None,
    edges: str | None,
    adapter: str | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Put solutions side by side.

    A TARGET is a kata's name, a folder or a source file. With none: every kata, and with --twist
    the first attempt too. --entry, --shape, --edges and --adapter apply to pairs' code only.
    """
    targets = options.named_or_katas(names)
    if twist_name is not None and not names:
        targets.insert(0, kata_target(FIRST_ATTEMPT))
    if output:
        options.require_suffix(output, ".html", ".htm")
    twist = None if twist_name is None else twist_to_compare(twist_name, targets)
    costs = [cost_to(each, twist.name) if twist else TwistCost() for each in targets]
    ours = CallOptions(twist=twist.name if twist else None)
    theirs = CallOptions(entry, shape, edges, ours.twist, adapter)
    with workshop(note) as drivers, waiting(f"Comparing {counted(len(targets), 'solution')}"):
        read = [assessing.read(each, Ruleset(), ours if each.kata else theirs) for each in targets]
        assessments = list(
            map(assessing.unrun, read)
            if no_run
            else assessing.run_all(read, timeout, drivers, runner)
        )
        comparisons = [assessing.compared(each) for each in assessments]
        if output:
            from coderetreat.publishing.pages.report import report  # jinja2 is slow to import

            with replacing(output) as stream:
                stream.write(report(comparisons, timeout, runner, twist).encode())
    if as_json:
        unknown = {"verdict": None, "error": None} if no_run else {}
        say_json([_as_data(*each) | unknown for each in zip(comparisons, costs, strict=True)])
    else:
        if twist:
            say_costs(twist, assessments, costs)
        else:
            console().print(_table(comparisons))
        for assessment in assessments:
            _show_more(assessment, was_run=not no_run)
        if output:
            say(f"\nWrote {output}.")
    sys.exit(int(not (no_run or all(each.passes_without_remarks for each in assessments))))


def _as_data(each: Comparison, cost: TwistCost) -> dict[str, object]:
    return as_data(each.assessment) | {
        "metrics": asdict(each.measures),
        "obeys": each.obeys,
        "change": asdict(cost.change) if cost.change else None,
    }


def _table(comparisons: list[Comparison]) -> Table:
    is_narrow = console().width < NARROW
    names = [Text(printable(each.assessment.target.title)) for each in comparisons]
    table = table_of_solutions(names)
    for heading in ("",) if is_narrow else HEADINGS:
        table.add_column(
            heading, justify="right" if heading == "lines" else "left", overflow="fold"
        )
    for name, each in zip(names, comparisons, strict=True):
        specs, remarks, rule = (
            _specs(each.assessment),
            _remarks(each.assessment),
            _rule(each.assessment),
        )
        if is_narrow:
            size = f"{remarks}, {counted(each.measures.lines, 'line')}"
            table.add_row(name, Text("\n").join([specs, Text(size), Text(f"rule: {rule}")]))
        else:
            table.add_row(name, specs, remarks, str(each.measures.lines), Text(rule))
    return table


def _specs(assessment: Assessment) -> Text:
    standing, progress = assessment.standing, assessment.outcome.explanation.progress
    words = standing.headline
    if standing is Standing.PASSED:
        words = f"{assessment.outcome.tally.passed} passed"
    elif progress and standing in (Standing.NOT_LIFE_YET, Standing.UNFINISHED):
        words = "\n".join(f"{name} {state}" for name, state in rules_in_words(progress).items())
    return Text(words, colour_of(standing))


def _remarks(assessment: Assessment) -> str:
    remarks = assessment.remarks
    if remarks.violations:
        return counted(len(remarks.violations), "remark")
    if not assessment.ruleset.constraints:
        return "none set"
    was_read = remarks.refereed and remarks.lines and not remarks.error
    return "no remarks" if was_read else "not refereed"


def _rule(assessment: Assessment) -> str:
    if assessment.target.kata:
        from coderetreat.catalogue.notes import notes_on  # markdown-it is slow to import

        gist = notes_on(assessment.target.kata).gist
        return f"a variant: {gist}" if is_variant(assessment.target.kata) else gist
    calling = assessment.outcome.calling
    is_known = calling and not (calling.abilities.has_world or assessment.outcome.is_a_guess)
    return printable(f"in {calling.entry}") if calling and is_known else "ask the pair"


def _show_more(assessment: Assessment, *, was_run: bool) -> None:
    violations = assessment.remarks.violations
    is_as_ever = assessment.target.kata and assessment.standing is Standing.PASSED
    has_news = was_run and not is_as_ever
    if has_news or violations:
        say(f"\n{assessment.target.title}", "bold")
    if has_news:
        say_outcome(assessment)
    say_violations(violations, indent=2)
