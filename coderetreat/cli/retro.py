import os
from dataclasses import asdict
from pathlib import Path

import click

from coderetreat.catalogue.cards import cards
from coderetreat.catalogue.kata_diffs import Step, steps_of
from coderetreat.catalogue.katas import kata_names
from coderetreat.catalogue.targets import Target
from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say, say_diffs, say_json, say_marks
from coderetreat.referee.constraints import display_name
from coderetreat.session import retrospective
from coderetreat.session.changes import Change, Names, change_between, tally
from coderetreat.session.recording import NOT_KEPT, then_and_now
from coderetreat.session.restoring import restore
from coderetreat.session.retrospective import MARKS, clock
from coderetreat.session.session_marker import unwrapped, was_made_by_start
from coderetreat.session.settings import read_settings
from coderetreat.session.story import Record, Run, TwistMark, run_numbered
from coderetreat.sources.tests import count_tests, tests_beyond
from coderetreat.system import invocation
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted, listed


@click.command("retro")
@click.argument("name", default=".", metavar="[DIR | NAME]")
@click.option(
    "--run", "number", type=click.IntRange(min=1), metavar="N", help="What changed in it."
)
@click.option("--restore", "restoring", is_flag=True, help="Put the files back as they were then.")
@options.as_json
def command(name: str, number: int | None, restoring: bool, as_json: bool) -> None:
    """Tell the story of a session, for its retrospective.

    With a model answer's NAME, it shows a worked example instead.
    """
    if restoring and (as_json or not number):
        raise InputError("--restore needs --run N, and has no --json.")
    target = Target(name, unwrapped(Path(name))) if os.path.isdir(name) else options.target(name)
    record = Record(target.path)
    if restoring and not os.path.isdir(name):
        raise InputError("That cannot be restored: --restore is for your own folder.")
    if record.size() or was_made_by_start(record.folder):
        _tell_the_story(record, number, restoring=restoring, as_json=as_json)
    elif kata := options.target(name).kata:
        show_worked_example(kata, name, number, as_json=as_json)
    else:
        raise InputError(f"{name} was not made by `start`, so it has no story.")


def _tell_the_story(record: Record, number: int | None, *, restoring: bool, as_json: bool) -> None:
    runs = record.runs()
    chosen = [run_numbered(runs, number)] if number else runs
    twist = record.twist()
    if as_json:
        rows = [_as_data(run, runs[0]) for run in chosen]
        say_json({"runs": rows, "twist": _twist_as_data(record, twist) if twist else None})
    elif number and restoring:
        _restore(record, runs, number)
    elif number:
        _show_run(record, runs, number)
    else:
        _show_story(record, runs, twist)


def say_strip(runs: list[Run], twist: TwistMark | None) -> None:
    if runs:
        say(f"{counted(len(runs), 'run')} in {clock(runs[-1].time - runs[0].time)}", "bold")
        say_marks(retrospective.with_the_twist("".join(map(retrospective.mark, runs)), twist))
        say(retrospective.KEY + (retrospective.TWIST_KEY if twist else "") + "\n", "dim")


def _change_since(record: Record, twist: TwistMark) -> Change | None:
    texts = then_and_now(record, twist)
    return change_between(*texts) if texts else None


def _twist_as_data(record: Record, twist: TwistMark) -> dict[str, object]:
    change = _change_since(record, twist)
    return {"name": twist.name, "run": twist.run, "change": asdict(change) if change else None}


def _as_data(run: Run, first: Run) -> dict[str, object]:
    return {
        "seconds": round(run.time - first.time, 3),
        "light": run.light,
        "passed": run.passed,
        "failed": run.failed,
        "new_tests": retrospective.own_tests(run),
        "reverted": run.reverted,
    }


def _show_story(record: Record, runs: list[Run], twist: TwistMark | None) -> None:
    questions = read_settings(record.folder).questions
    say_strip(runs, twist)
    if not runs:
        say("No run has been recorded yet. `watch` records them.\n")
    numbered = list(enumerate(runs, 1))
    written = [
        f"{clock(run.time - runs[0].time):>5}  run {number:<3} {name}"
        for number, run in numbered
        for name in retrospective.own_tests(run)
    ]
    _section("The tests, in the order they were written", written)
    if red := retrospective.longest_red(runs):
        span, seconds = red
        _section("The longest time in the red", [f"{clock(seconds)}, {_spanned(span)}"])
    if runs:
        _section("Changes made on green", [_numbers(retrospective.changes_on_green(runs))])
    if thrown_away := [number for number, run in numbered if run.reverted]:
        _section(
            "Steps thrown away", [_numbers(thrown_away), "To get one back, add --run N --restore."]
        )
    remarks = [f"{remark}, {_spanned(span)}" for remark, span in retrospective.remarks(runs)]
    _section("Remarks that came and went", remarks)
    if twist:
        title = f"Since the twist, {twist.name}, which came {retrospective.moment_of(twist)}"
        _section(title, _in_words(_change_since(record, twist)))
        if twist.name in cards():
            questions += cards()[twist.name].questions
    _section("To talk about", questions)
    if runs:
        say(f"To see what changed in a run: {invocation.command()} retro --run N", "dim")


def _in_words(change: Change | None) -> list[str]:
    if change is None:
        return [NOT_KEPT]
    return [
        *_tallied("Definitions", change.definitions),
        f"Lines of code: {change.code_added} added, {change.code_removed} removed",
        *_tallied("Tests", change.tests),
    ]


def _tallied(kind: str, by_fate: Names) -> list[str]:
    named = [f"  {fate}: {listed(names, 20)}" for fate, names in by_fate.items() if names]
    return [f"{kind}: {tally(by_fate)}", *named]


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say(title, "bold")
        explain("\n".join(lines) + "\n", indent=2)


def _numbers(runs: list[int]) -> str:
    if not runs:
        return "none"
    return f"{len(runs)}, in {'run' if len(runs) == 1 else 'runs'} {listed(map(str, runs), 20)}"


def _spanned(span: retrospective.Span) -> str:
    return f"from run {span.first} " + (f"until run {span.last}" if span.last else "to the end")


def _show_run(record: Record, runs: list[Run], number: int) -> None:
    say(retrospective.heading(runs, number), "bold")
    diffs = retrospective.changes(record, runs, number)
    say_diffs(diffs)
    if not diffs:
        say("No source file changed.")


def _restore(record: Record, runs: list[Run], number: int) -> None:
    if not was_made_by_start(record.folder):
        raise InputError(f"{record.folder.resolve()} was not made by `start`, so it is left alone.")
    files = restore(record, runs[number - 1], runs)
    say(f"As in run {number} again: {listed(files.changed, 20) or 'nothing had to change'}.")
    if files.not_known_as_new:
        names = listed(files.not_known_as_new, 20)
        say(f"Left as it is, since it may have been there at run {number}: {names}.")
    if files.left_alone:
        raise InputError(
            f"Left alone, so that nothing is lost: {listed(files.left_alone, 20)}. "
            "Run `watch` to record what is there now, and try again."
        )


def show_worked_example(kata: str, name: str, number: int | None, *, as_json: bool) -> None:
    """`name` is the kata's as it was typed."""
    steps = steps_of(kata)
    if not steps:
        others = listed(display_name(other) for other in kata_names() if steps_of(other))
        raise InputError(f"{name} has no worked example. These have one: {others}.")
    if number and number > len(steps):
        raise InputError(
            f"There is no step {number}: the worked example has {counted(len(steps), 'step')}."
        )
    if as_json:
        chosen = steps[number - 1 : number] if number else steps
        say_json({"runs": list(map(_step_as_data, chosen)), "twist": None})
    elif number:
        step = steps[number - 1]
        say(f"Worked example, step {number} of {len(steps)}. {step.heading}", "bold")
        explain(step.reason)
        say_diffs(step.diffs)
    else:
        say(f"A worked example: one way to {name}, in {counted(len(steps), 'step')}", "bold")
        say_marks("".join(MARKS[step.light] for step in steps))
        say(f"{MARKS['green']} green   {MARKS['red']} red\n", "dim")
        for place, step in enumerate(steps, 1):
            say(f"{place:>2}. {step.heading}", indent=2)
        again = f"{invocation.command()} retro {invocation.quoted(name)} --run N"
        say(f"\nTo see a step and the reason for it: {again}", "dim")


def _step_as_data(step: Step) -> dict[str, object]:
    """A step as JSON. It also has the keys of a pair's run, so that one script reads both."""
    return {
        "seconds": None,
        "light": step.light,
        "passed": None,
        "failed": None,
        "new_tests": tests_beyond(count_tests(step.before), step.files),
        "reverted": False,
        "kind": step.kind,
        "title": step.title,
        "reason": step.reason,
    }
