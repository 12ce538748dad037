"""The terminal: printing with users' text kept as text, and reading single keys."""

import json
import os
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click
from rich.console import Console
from rich.text import Text

from coderetreat.referee.rules import Violation
from coderetreat.session.retrospective import MARKS
from coderetreat.sources.diffs import Diff
from coderetreat.system.text import printable

LIGHT_STYLES = {"green": "bold green", "red": "bold red", "amber": "bold yellow"}
DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}

ReadKey = Callable[[float], str]  # waits up to so many seconds; "" if no key came


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str = "", *, indent: int = 0) -> None:
    """Lines are left whole, so that paths and commands can be copied."""
    console().print(Text(textwrap.indent(printable(text), " " * indent), style), soft_wrap=True)


def explain(prose: str, style: str = "", *, indent: int = 0) -> None:
    """Sentences, wrapped at words on a terminal."""
    if sys.stdout.isatty():
        width = max(20, min(console().width, 100) - indent - 1)
        lines = printable(prose).split("\n")
        prose = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
    say(prose, style, indent=indent)


def note(text: str) -> None:
    """On standard error, where it cannot spoil JSON or a piped pattern."""
    click.echo(printable(text), err=True)


def say_json(value: object) -> None:
    click.echo(json.dumps(value))


def say_violations(violations: Iterable[Violation], *, indent: int = 0) -> None:
    """Piped, each is one line. On a terminal the message goes beneath, where it can wrap."""
    for remark in violations:
        place = f"{remark.path}:{remark.line}:{remark.column}: {remark.rule}"
        if sys.stdout.isatty():
            say(place, "bold", indent=indent)
            explain(remark.message, indent=indent + 2)
        else:
            say(f"{place} - {remark.message}", indent=indent)


def say_diffs(diffs: list[Diff]) -> None:
    for diff in diffs:
        say(f"\n{diff.file}", "bold")
        for line in diff.lines or ["(not kept: it is over 1 MB, or a link)"]:
            say(line, DIFF_STYLES.get(line[:1], ""))


def say_marks(strip: str) -> None:
    styles = {mark: LIGHT_STYLES[light] for light, mark in MARKS.items()}
    marks = Text.assemble(*((mark, styles.get(mark, "bold")) for mark in strip))
    console().print(marks, overflow="fold")


def clear() -> None:
    """Through click, whose colorama makes this work in the classic Windows console too."""
    click.echo("\x1b[H\x1b[2J", nl=False)


def rewrite_line(text: str) -> None:
    """Writes over the line that the cursor is on."""
    width = console().width - 1
    click.echo("\r" + printable(text)[:width].ljust(width) + "\r", nl=False)


def waiting(text: str) -> AbstractContextManager[object]:
    if not sys.stderr.isatty():
        return nullcontext()
    return console(stderr=True).status(Text(printable(text)), spinner="line")


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        def read(seconds: float) -> str:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            return msvcrt.getwch()

        yield read

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        # Standard input may be the pattern, but the terminal we draw on can be read too.
        try:
            if os.isatty(0):
                terminal = os.dup(0)
            else:
                terminal = os.open(os.ttyname(1), os.O_RDONLY | os.O_NOCTTY)
        except OSError:
            yield _only_wait
            return

        def read(seconds: float) -> str:
            is_ready = select.select([terminal], [], [], seconds)[0]
            return os.read(terminal, 1).decode(errors="ignore") if is_ready else ""

        settings = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
            os.close(terminal)

    def _only_wait(seconds: float) -> str:
        time.sleep(seconds)
        return ""
