"""coderetreat retro"""

from pathlib import Path

import click

from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say, say_json, say_marks
from coderetreat.pair.origin import was_made_by_start
from coderetreat.pair.settings import read_settings
from coderetreat.pair.story import facts
from coderetreat.pair.story.facts import clock
from coderetreat.pair.story.record import NewerRecordError, Record, Run
from coderetreat.pair.story.restoring import restore
from coderetreat.system import invocation
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted, listed

DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


@click.command("retro")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option(
    "--run", "number", type=click.IntRange(min=1), metavar="N", help="What changed in it."
)
@click.option("--restore", "restoring", is_flag=True, help="Put the files back as they were then.")
@options.as_json
def command(folder: Path, number: int | None, restoring: bool, as_json: bool) -> None:
    """Tell the story of a session, for its retrospective."""
    record = Record(folder)
    try:
        runs = record.runs()
    except NewerRecordError as error:
        raise InputError(str(error)) from None
    if not (runs or was_made_by_start(folder)):
        raise InputError(f"{folder.resolve()} was not made by `start`, so it has no story.")
    if number and number > len(runs):
        raise InputError(f"There is no run {number}: the story has {counted(len(runs), 'run')}.")
    if restoring and (as_json or not number):
        raise InputError("--restore needs --run N, and has no --json.")
    if as_json:
        chosen = runs[number - 1 : number] if number else runs
        say_json({"runs": [_as_data(run, runs[0]) for run in chosen]})
    elif number and restoring:
        _restore(record, runs, number)
    elif number:
        _show_run(record, runs, number)
    else:
        _show_story(runs, read_settings(folder).questions)


def say_strip(runs: list[Run]) -> None:
    if runs:
        say(f"{counted(len(runs), 'run')} in {clock(runs[-1].time - runs[0].time)}", "bold")
        say_marks("".join(map(facts.mark, runs)))
        say(facts.KEY + "\n", "dim")


def _as_data(run: Run, first: Run) -> dict[str, object]:
    return {
        "seconds": round(run.time - first.time, 3),
        "light": run.light,
        "passed": run.passed,
        "failed": run.failed,
        "new_tests": run.new_tests,
        "reverted": run.reverted,
    }


def _show_story(runs: list[Run], questions: list[str]) -> None:
    say_strip(runs)
    if not runs:
        say("No run has been recorded yet. `watch` records them.\n")
    numbered = list(enumerate(runs, 1))
    written = [
        f"{clock(run.time - runs[0].time):>5}  run {number:<3} {name}"
        for number, run in numbered
        for name in run.new_tests
    ]
    _section("The tests, in the order they were written", written)
    if red := facts.longest_red(runs):
        _section("The longest time in the red", [f"{clock(red[1])}, {_spanned(red[0])}"])
    on_green = facts.changes_on_green(runs)
    _section("Changes made on green", [_numbers(on_green)] if runs else [])
    if thrown_away := [number for number, run in numbered if run.reverted]:
        _section(
            "Steps thrown away", [_numbers(thrown_away), "To get one back, add --run N --restore."]
        )
    remarks = [f"{remark}, {_spanned(span)}" for remark, span in facts.remarks(runs)]
    _section("Remarks that came and went", remarks)
    _section("To talk about", questions)
    if runs:
        say(f"To see what changed in a run: {invocation.command()} retro --run N", "dim")


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say(title, "bold")
        explain("\n".join(lines) + "\n", indent=2)


def _numbers(runs: list[int]) -> str:
    if not runs:
        return "none"
    return f"{len(runs)}, in {'run' if len(runs) == 1 else 'runs'} {listed(map(str, runs), 20)}"


def _spanned(span: facts.Span) -> str:
    return f"from run {span.first} " + (f"until run {span.last}" if span.last else "to the end")


def _show_run(record: Record, runs: list[Run], number: int) -> None:
    run = runs[number - 1]
    fate = ", and thrown away" if run.reverted else ""
    say(
        f"Run {number} of {len(runs)}, at {clock(run.time - runs[0].time)}: {run.light}{fate}",
        "bold",
    )
    changes = list(facts.changes(record, runs, number))
    for change in changes:
        say(f"\n{change.file}", "bold")
        for line in change.lines:
            say(line, DIFF_STYLES.get(line[:1], ""))
    if not changes:
        say("No source file changed.")


def _restore(record: Record, runs: list[Run], number: int) -> None:
    if not was_made_by_start(record.folder):
        raise InputError(f"{record.folder.resolve()} was not made by `start`, so it is left alone.")
    files = restore(record, runs[number - 1], runs)
    say(f"As in run {number} again: {listed(files.changed, 20) or 'nothing had to change'}.")
    if files.left_alone:
        raise InputError(
            f"Left alone, so that nothing is lost: {listed(files.left_alone, 20)}. "
            "Run `watch` to record what is there now, and try again."
        )
