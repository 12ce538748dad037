"""One module a command: options, printing and exit status."""

import io
import os
import signal
import sys
from contextlib import suppress

import click

from coderetreat.cli import check, compare, delete, handouts, hint, kit, play, referee, start, watch
from coderetreat.cli.terminal import complain
from coderetreat.solutions.solution import CodeError
from coderetreat.system.errors import InputError
from coderetreat.system.invocation import command

COMMANDS = (start, watch, hint, check, referee, delete, compare, play, handouts, kit)


class InOrderOfTheDay(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


cli = InOrderOfTheDay(
    commands=[module.command for module in COMMANDS],
    help="Run a coderetreat: Conway's Game of Life, again and again, under a new constraint.",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for name in ("SIGTERM", "SIGHUP"):  # unwind, so that children end and the terminal is restored
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name=command())
    except InputError as error:
        complain(str(error))
        sys.exit(2)
    except CodeError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(2)
    finally:
        _leave_a_closed_pipe_quietly()


def _leave_a_closed_pipe_quietly() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
