"""coderetreat watch"""

import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

import click

from coderetreat.check.runner import Runner
from coderetreat.cli import options
from coderetreat.cli.terminal import note, say_json
from coderetreat.cli.watch_screen import WatchScreen, notice
from coderetreat.session import settings
from coderetreat.session.session_marker import was_made_by_start
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import main_language, source_files
from coderetreat.system.commands import words_of
from coderetreat.system.errors import InputError
from coderetreat.watch.loop import MINUTES, Options, Verdict, Watcher

POSITIVE = options.Number(min=0, min_open=True)


@click.command("watch")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--once", is_flag=True, help="Run once, and exit 0 only if green.")
@options.test
@click.option(
    "--baby-steps",
    type=POSITIVE,
    is_flag=False,
    flag_value=MINUTES,
    metavar="[MINUTES]",
    help=f"Go back to the last green if a step takes longer. [{MINUTES}]",
)
@click.option(
    "--timeout", type=POSITIVE, metavar="SECONDS", help="For each run. [10; 60 for --test]"
)
@options.constraint
@options.strict
@options.allow
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    folder: Path,
    once: bool,
    test: str | None,
    baby_steps: float | None,
    timeout: float | None,
    constraint: tuple[str, ...],
    strict: bool,
    allow: tuple[str, ...],
    as_json: bool,
) -> None:
    """Run your own tests and the referee on every save."""
    _require_a_place_to_watch(folder)
    if baby_steps and not was_made_by_start(folder):
        raise InputError("Baby steps change files, so they work only in a folder made by `start`.")
    own = settings.settings_despite_slips(folder)  # the slip is shown with each verdict
    if test := test or own.test:
        words_of(test)
    minutes = baby_steps or (own.baby_steps if was_made_by_start(folder) else None)
    asked = Options(options.ruleset(constraint, strict, allow), test, timeout, minutes)
    if not test and main_language(source_files(folder)) not in (PYTHON, None):
        note('If your tests are not in Python, say how to run them: watch --test "COMMAND"')
    screen = WatchScreen(
        folder, redraws=sys.stdout.isatty() and not once, has_baby_steps=bool(minutes)
    )
    watcher = Watcher(folder, asked, runner.their_pytest)
    with suppress(KeyboardInterrupt), closing(watcher.events()) as events:
        for event in events:
            if not as_json:
                screen.show(event)
            elif isinstance(event, Verdict):
                say_json(_as_data(event))
                if event.slip:
                    note(event.slip)
            elif text := notice(event, folder):
                note(text)
            if once and isinstance(event, Verdict):
                sys.exit(0 if event.result.light == "green" else 1)
    sys.exit(1 if once else 0)


def _require_a_place_to_watch(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    sessions = [path.parent for path in sorted(folder.glob(f"*/{settings.FILE}"))]
    if sessions and not (any(folder.glob("*.py")) or settings.has_settings(folder)):
        raise InputError(f"This folder only holds sessions. Go into one, such as {sessions[-1]}.")


def _as_data(verdict: Verdict) -> dict[str, object]:
    result = verdict.result
    return {
        "light": result.light,
        "passed": result.passed,
        "failed": result.failed,
        "violations": [asdict(violation) for violation in verdict.remarks.violations],
        "skipped": None if result.passed is None else result.skipped + result.expected_to_fail,
    }
