"""coderetreat watch"""

import sys
from contextlib import closing, suppress
from dataclasses import asdict
from pathlib import Path

import click

from coderetreat.cli import options
from coderetreat.cli.terminal import console, say, say_json, say_violations
from coderetreat.sessions import settings
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted
from coderetreat.workspace.watching import Verdict, watch

STYLES = {"green": "black on green", "red": "bright_white on red", "amber": "black on yellow"}
REMARKS_SHOWN = 3  # on a screen that redraws, so that the light stays in sight


@click.command("watch")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--once", is_flag=True, help="Run once, and exit 0 only if green.")
@options.timeout(10, "The time limit for each run.")
@options.as_json
def command(folder: Path, once: bool, timeout: float, as_json: bool) -> None:
    """Run your own tests and the referee on every save."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}.")
    sessions = [path.parent for path in sorted(folder.glob(f"*/{settings.FILE}"))]
    if sessions and not any(folder.glob("*.py")):
        raise InputError(f"This folder only holds sessions. Go into one, such as {sessions[-1]}.")
    redraws = sys.stdout.isatty() and not (once or as_json)
    with suppress(KeyboardInterrupt), closing(watch(folder, timeout)) as verdicts:
        for verdict in verdicts:
            if redraws:
                console().clear()
            if verdict is None:
                if redraws:
                    say("Running the tests...", "dim")
                continue
            if as_json:
                say_json(_as_data(verdict))
            else:
                _show(verdict, redraws=redraws)
            if once:
                sys.exit(int(verdict.tests.light != "green"))
    sys.exit(int(once))


def _as_data(verdict: Verdict) -> dict[str, object]:
    tests = verdict.tests
    return {
        "light": tests.light,
        "passed": tests.passed,
        "failed": tests.failed,
        "violations": [asdict(each) for each in verdict.remarks.violations],
    }


def _show(verdict: Verdict, *, redraws: bool) -> None:
    tests, remarks = verdict.tests, verdict.remarks
    banner = f" {tests.light.upper()}  {tests.passed} passed, {tests.failed} failed "
    say(banner.ljust(console().width - 1) if redraws else banner, f"bold {STYLES[tests.light]}")
    for text in filter(None, (tests.failure, tests.trouble)):
        say(f"\n{text}")
    if tests.light == "amber" and not tests.trouble:
        say("\nNo test ran. A test is a function called test_..., in a file called test_....py")
    if remarks.violations:
        say("\nThe referee remarks:", "yellow")
        shown = remarks.violations[:REMARKS_SHOWN] if redraws else remarks.violations
        say_violations(shown)
        if hidden := len(remarks.violations) - len(shown):
            say(f"...and {counted(hidden, 'more remark')}; `referee` lists them all.")
    if remarks.error and not tests.trouble:
        say(f"\nNot refereed: {remarks.error}", "yellow")
    if redraws:
        say("\nWatching for saves. Ctrl-C stops.", "dim")
