import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.table import Table
from rich.text import Text

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.cards import Card
from coderetreat.catalogue.katas import FIRST_ATTEMPT, is_a_model_answer, is_variant
from coderetreat.catalogue.targets import Target, kata_target
from coderetreat.check import assessing
from coderetreat.check.assessing import Assessment
from coderetreat.check.build_dir import temporary_build_dir
from coderetreat.check.runner import Runner
from coderetreat.check.verdict import Verdict
from coderetreat.check.wording import of_the_twists_specs, rules_in_words
from coderetreat.cli import options, terminal
from coderetreat.cli.check import as_data, colour_of, say_outcome
from coderetreat.cli.terminal import console, explain, note, say
from coderetreat.life.solution import Extent
from coderetreat.publishing.twist_costs import TwistCost, cost_to, twist_to_compare
from coderetreat.referee.judging import measure
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.changes import Change, tally
from coderetreat.system import invocation
from coderetreat.system.files import replacing
from coderetreat.system.text import counted, printable

REACH = {
    Extent.PLANE: "on the plane",
    Extent.ANY_BOARD: "on boards",
    Extent.SQUARE_BOARD: "on squares",
    Extent.ONE_CELL: "as a rule alone",
}
NARROW = 76  # columns; with fewer, what a table says of a solution goes in one cell

Columns = dict[str, dict[str, Any]]  # rich's options, by heading
COLUMNS: Columns = {
    "specs": {"min_width": len("passed on the plane")},
    "its constraint": {},
    "lines": {"justify": "right"},
    "the rule is decided": {},
}
COST_COLUMNS: Columns = {"definitions": {}, "code": {"no_wrap": True}, "tests": {}, "specs": {}}


@click.command("compare")
@options.targets
@click.option("--output", type=Path, metavar="FILE.html", help="Also write a page to project.")
@click.option("--no-run", is_flag=True, help="Show the code, but run none of it.")
@click.option("--twist", "twist_name", metavar="TWIST", help="Show what it changed in each.")
@options.entry
@options.shape
@options.edges
@options.adapter
@options.timeout
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    /,
    names: tuple[str, ...],
    output: Path | None,
    no_run: bool,
    twist_name: str | None,
    timeout: float,
    as_json: bool,
    **how_to_call: Any,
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
    costs = [cost_to(target, twist.name) if twist else TwistCost() for target in targets]
    ours = CallOptions(twist=twist.name if twist else None)
    theirs = CallOptions(twist=ours.twist, **how_to_call)
    with (
        temporary_build_dir(note) as drivers,
        terminal.waiting(f"Comparing {counted(len(targets), 'solution')}"),
    ):
        read = [
            assessing.read(target, Ruleset(), ours if target.kata else theirs) for target in targets
        ]
        if no_run:
            assessments = list(map(assessing.only_read, read))
        else:
            assessments = list(assessing.run_all(read, timeout, drivers, runner))
        if output:
            from coderetreat.publishing.comparison import report  # jinja2 is slow to import

            with replacing(output) as stream:
                stream.write(report(assessments, timeout, runner, twist).encode())
    if as_json:
        unknown = {"verdict": None, "error": None} if no_run else {}
        for assessment in assessments:
            if no_run and assessment.outcome.trouble != assessing.NOTHING_RUN:
                note(f"{assessment.target.title}: {assessment.outcome.trouble}")
        rows = zip(assessments, costs, strict=True)
        terminal.say_json([_as_data(assessment, cost) | unknown for assessment, cost in rows])
    else:
        if twist:
            say_costs(twist, assessments, costs)
        else:
            _say_table(COLUMNS, [(assessment, _cells(assessment)) for assessment in assessments])
        for assessment in assessments:
            _show_more(assessment)
        if output:
            _say_written(output, targets)
        else:
            typed = [*map(invocation.quoted, names), *(["--twist", twist.name] if twist else [])]
            again = " ".join([invocation.command(), "compare", *typed, "--output report.html"])
            say(f"\nTo see the code side by side: {again}")
    all_pass = all(assessment.passes_without_remarks for assessment in assessments)
    sys.exit(0 if no_run or all_pass else 1)


def _say_written(output: Path, targets: list[Target]) -> None:
    from coderetreat.publishing.stories import has_a_story  # jinja2 is slow to import

    say(f"\nWrote {output}.")
    if any(map(has_a_story, targets)):
        say(f"To open it at the first step of a story: {output.resolve().as_uri()}#story")


def _as_data(assessment: Assessment, cost: TwistCost) -> dict[str, object]:
    metrics = asdict(measure(assessment.program))
    if assessment.remarks.error:  # only its lines can be counted
        metrics = dict.fromkeys(metrics) | {"lines": metrics["lines"]}
    return as_data(assessment) | {
        "metrics": metrics,
        "obeys": assessment.obeys,
        "change": asdict(cost.change) if cost.change else None,
    }


def _say_table(columns: Columns, rows: Sequence[tuple[Assessment, Sequence[Text | str]]]) -> None:
    """The first column is wide enough for the names, if there is room."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    names = [Text(printable(assessment.target.title)) for assessment, _ in rows]
    longest = max(len("solution"), *(name.cell_len for name in names))
    table.add_column("solution", overflow="fold", width=min(longest, console().width * 2 // 5))
    for heading in ("",) if console().width < NARROW else columns:
        table.add_column(heading, overflow="fold", **columns.get(heading, {}))
    for name, (_, cells) in zip(names, rows, strict=True):
        table.add_row(name, *cells)
    console().print(table)


def _cells(assessment: Assessment) -> list[Text | str]:
    lines = measure(assessment.program).lines
    specs, remarks, rule = _specs(assessment), _remarks(assessment), _rule(assessment)
    if console().width < NARROW:
        return [Text.assemble(specs, f"\n{remarks}, {counted(lines, 'line')}\nrule: {rule}")]
    return [specs, remarks, str(lines), Text(rule)]


def _specs(assessment: Assessment) -> Text:
    verdict, progress = assessment.verdict, assessment.outcome.explanation.progress
    words = verdict.value
    if verdict.category == "passed" and (calling := assessment.outcome.calling):
        size = calling.abilities.size
        words = "passed " + ("at {}x{}".format(*size) if size else REACH[calling.abilities.extent])
    elif progress and verdict in (Verdict.NOT_LIFE_YET, Verdict.UNFINISHED):
        words = "\n".join(f"{name} {state}" for name, state in rules_in_words(progress).items())
    return Text(words, colour_of(verdict))


def _remarks(assessment: Assessment) -> str:
    remarks = assessment.remarks
    if remarks.violations:
        return counted(len(remarks.violations), "remark")
    if not (assessment.ruleset.constraints or assessment.is_an_unrefereed_package):
        return "none set"
    was_read = remarks.refereed and remarks.lines and not remarks.error
    return "no remarks" if was_read else "not refereed"


def _rule(assessment: Assessment) -> str:
    if assessment.target.kata and is_a_model_answer(assessment.target.kata):
        from coderetreat.catalogue.notes import notes_on  # markdown-it is slow to import

        gist = notes_on(assessment.target.kata).gist
        return f"a variant: {gist}" if is_variant(assessment.target.kata) else gist
    calling = assessment.outcome.calling
    if calling is None or calling.abilities.has_world or assessment.outcome.is_a_guess:
        return "ask the pair"
    return printable(f"in {calling.entry}")


def _show_more(assessment: Assessment) -> None:
    violations = assessment.remarks.violations
    is_as_ever = assessment.target.kata and assessment.verdict is Verdict.PASSED
    has_news = not is_as_ever and assessment.outcome.trouble != assessing.NOTHING_RUN
    if has_news or violations:
        say(f"\n{assessment.target.title}", "bold")
    if has_news:
        say_outcome(assessment)
    terminal.say_violations(violations, indent=2)


def say_costs(twist: Card, assessments: list[Assessment], costs: list[TwistCost]) -> None:
    rows = list(zip(assessments, costs, strict=True))
    say(f"The cost of the twist: {twist.title}", "bold")
    if known := [(each, _cost_cells(each, cost.change)) for each, cost in rows if cost.change]:
        _say_table(COST_COLUMNS, known)
    for assessment, cost in rows:
        if not cost.change:
            explain(f"{assessment.target.title}: {cost.why_unknown}")


def _cost_cells(assessment: Assessment, change: Change) -> list[str]:
    specs = of_the_twists_specs(assessment.outcome) or "met"
    cells = [tally(change.definitions), change.code, tally(change.tests), specs]
    if console().width < NARROW:
        return ["\n".join(map("{}: {}".format, COST_COLUMNS, cells))]
    return cells
