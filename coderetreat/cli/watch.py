import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from coderetreat.check.runner import Runner
from coderetreat.cli import hint, options, terminal
from coderetreat.cli.terminal import console, explain, note, say
from coderetreat.session import settings
from coderetreat.session.retrospective import clock
from coderetreat.session.session_marker import was_made_by_start
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import main_language, source_files
from coderetreat.system import invocation
from coderetreat.system.commands import words_of
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted, listed
from coderetreat.watch import loop

STYLES = {"green": "black on green", "red": "bright_white on red", "amber": "black on yellow"}
REMARKS_SHOWN = 3  # on a screen that redraws, so that the light stays in sight
BELL = "\a"
WATCHING = "Watching: h hint, c check, q quit."


@click.command("watch")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--once", is_flag=True, help="Run once, and exit 0 only if green.")
@options.test
@click.option(
    "--baby-steps",
    type=options.POSITIVE,
    is_flag=False,
    flag_value=settings.BABY_STEP_MINUTES,
    metavar="[MINUTES]",
    help=f"Go back to the last green if a step takes longer. [{settings.BABY_STEP_MINUTES}]",
)
@click.option(
    "--timeout", type=options.POSITIVE, metavar="SECONDS", help="For each run. [10; 60 for --test]"
)
@options.constraint
@options.strict
@options.allow
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    /,
    folder: Path,
    once: bool,
    test: str | None,
    baby_steps: float | None,
    timeout: float | None,
    as_json: bool,
    **rules: Any,
) -> None:
    """Run your own tests and the referee on every save."""
    _require_a_place_to_watch(folder)
    if baby_steps and not was_made_by_start(folder):
        raise InputError("Baby steps change files, so they work only in a folder made by `start`.")
    own = settings.settings_despite_errors(folder)  # the error is shown with each verdict
    if test := test or own.test:
        words_of(test)
    minutes = baby_steps or (own.baby_steps if was_made_by_start(folder) else None)
    asked = loop.Options(options.ruleset(**rules), test, timeout, minutes)
    if not test and main_language(source_files(folder)) not in (PYTHON, None):
        note('If your tests are not in Python, say how to run them: watch --test "COMMAND"')
    screen = WatchScreen(
        folder, redraws=sys.stdout.isatty() and not once, has_baby_steps=bool(minutes)
    )
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        pause: Callable[[float], None] = time.sleep
        if sys.stdout.isatty() and not (once or as_json):
            pause = Keys(stack.enter_context(terminal.keyboard()), folder).wait
        watcher = loop.Watcher(folder, asked, runner.their_pytest, pause)
        for event in stack.enter_context(closing(watcher.events())):
            if not as_json:
                screen.show(event)
            elif isinstance(event, loop.Finished):
                terminal.say_json(_as_data(event))
                if event.settings_error:
                    note(event.settings_error)
            elif text := notice(event, folder):
                note(text)
            if once and isinstance(event, loop.Finished):
                sys.exit(0 if event.result.light == "green" else 1)
    sys.exit(1 if once else 0)


def _require_a_place_to_watch(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    sessions = [path.parent for path in sorted(folder.glob(f"*/{settings.FILE}"))]
    if sessions and not (any(folder.glob("*.py")) or settings.has_settings(folder)):
        raise InputError(f"This folder only holds sessions. Go into one, such as {sessions[-1]}.")


def _as_data(finished: loop.Finished) -> dict[str, object]:
    result = finished.result
    return {
        "light": result.light,
        "passed": result.passed,
        "failed": result.failed,
        "violations": [asdict(violation) for violation in finished.remarks.violations],
        "skipped": None if result.passed is None else result.skipped + result.expected_to_fail,
    }


class Keys:
    """What a pair can ask for between saves, without a second terminal."""

    def __init__(self, read_key: terminal.ReadKey, folder: Path) -> None:
        self._read_key, self._folder, self._hints_given = read_key, folder, 0

    def wait(self, seconds: float) -> None:
        key = self._read_key(seconds).lower()
        if key in ("h", "c", "q"):
            terminal.rewrite_line("")
            if key == "q":
                raise KeyboardInterrupt
            try:
                {"h": self._hint, "c": self._check}[key]()
            except InputError as error:
                say(str(error), "yellow")
            say()
            terminal.rewrite_line(WATCHING)

    def _hint(self) -> None:
        topics = hint.with_hints(hint.in_force(self._folder))
        hint.say_hints(topics, self._hints_given % hint.most_hints(topics) + 1)
        self._hints_given += 1

    def _check(self) -> None:
        from coderetreat.cli import check  # slow to import

        say("Checking...")
        with suppress(SystemExit):
            click.get_current_context().invoke(check.command, names=(str(self._folder),))


class WatchScreen:
    """On a terminal it redraws, and only the last line changes between verdicts."""

    def __init__(self, folder: Path, *, redraws: bool, has_baby_steps: bool) -> None:
        self._folder, self._redraws, self._has_baby_steps = folder, redraws, has_baby_steps
        self._notices: list[str] = []  # they would be cleared before anyone had read them
        self._has_shown_the_clock = False
        self._finished: loop.Finished | None = None
        self._limits_said: set[str] = set()

    def show(self, event: loop.Event) -> None:
        if isinstance(event, loop.Reverted) and self._redraws:
            click.echo(BELL, nl=False)
        match event:
            case loop.Finished():
                self._show_finished(event)
            case loop.Running() if self._redraws:
                if self._finished:  # its light goes out, but its failure can still be read
                    self._draw(self._finished, " RUNNING ", "reverse dim")
                terminal.rewrite_line("Running the tests...")
            case loop.Countdown(seconds) if self._redraws:
                terminal.rewrite_line(f"Baby steps: {clock(seconds)} to get to green.")
            case loop.Countdown(seconds) if not self._has_shown_the_clock:
                self._has_shown_the_clock = True
                say(f"Baby steps: {clock(seconds)} to get to green.")
            case loop.Reverted() | loop.NotRecorded() if self._redraws:
                self._notices.append(notice(event, self._folder) or "")
                terminal.rewrite_line("")
                say(self._notices[-1], "bold")
            case loop.Reverted() | loop.NotRecorded():
                say(notice(event, self._folder) or "")

    def _show_finished(self, finished: loop.Finished) -> None:
        result = finished.result
        banner = f" {result.light.upper()}  {result} "
        if finished.remarks.not_refereed:
            banner += " not refereed "
        self._draw(finished, banner, f"bold {STYLES[result.light]}")
        self._finished, self._notices, self._has_shown_the_clock = finished, [], False
        if self._redraws:
            line = WATCHING
            if self._has_baby_steps:
                line += " After green, a save starts the clock."
            terminal.rewrite_line(line)

    def _draw(self, finished: loop.Finished, banner: str, style: str) -> None:
        result, width = finished.result, console().width - 1
        if self._redraws:
            terminal.clear()
        say(banner.ljust(width) if self._redraws else banner, style)
        terminal.say_marks(finished.strip[-width:])
        for text in filter(None, (*self._notices, result.output, result.trouble)):
            say(f"\n{self._fitted(text)}")
        if result.aside:
            explain(f"\n{result.aside}")
        self._show_remarks(finished)
        if self._redraws:
            say()

    def _fitted(self, text: str) -> str:
        """Cuts out the middle of the text, if all of it would push the light off the screen."""
        lines, room = text.split("\n"), max(6, console().height - 10)
        if self._redraws and len(lines) > room:
            lines[room // 2 : 1 - room // 2] = ["..."]
        return "\n".join(lines)

    def _show_remarks(self, finished: loop.Finished) -> None:
        remarks = finished.remarks
        if remarks.violations:
            say("\nThe referee remarks:", "yellow")
            shown = remarks.violations[:REMARKS_SHOWN] if self._redraws else remarks.violations
            terminal.say_violations(shown)
            if hidden := len(remarks.violations) - len(shown):
                say(f"...and {counted(hidden, 'more remark')}; `referee` lists them all.")
        if finished.settings_error:
            say(f"\n{finished.settings_error}", "yellow")
        elif remarks.error and not finished.result.trouble:
            say(f"\nNot refereed: {remarks.error}", "yellow")
        for limit in remarks.limits:
            if limit not in self._limits_said:
                explain(f"\n{limit}", "dim")
                self._limits_said.add(limit)


def notice(event: loop.Event, folder: Path) -> str | None:
    match event:
        case loop.NotRecorded(why):
            return f"The story is not being recorded, so no step will be thrown away: {why}"
        case loop.Reverted(discarded, files):
            where = "" if folder == Path() else f" {invocation.quoted(str(folder))}"
            lines = [f"Time is up. Back to the last green: {listed(files.changed) or 'nothing'}."]
            if files.left_alone:
                lines.append(f"Left alone, so that nothing is lost: {listed(files.left_alone)}.")
            if files.not_known_as_new:
                names = listed(files.not_known_as_new)
                lines.append(f"Left as it is, since it may have been there at that green: {names}.")
            lines.append("Nothing is lost. To get the step's files back whole:")
            again = f"{invocation.command()} retro{where} --run {discarded} --restore"
            return "\n".join([*lines, f"  {again}"])
    return None
