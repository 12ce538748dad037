"""The command line: options, printing and exit status. Each command has a module."""

import errno
import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import click

from coderetreat.cli import (
    check,
    compare,
    day,
    delete,
    handouts,
    hint,
    kit,
    play,
    referee,
    retro,
    run_pytest,
    start,
    twist,
    watch,
)
from coderetreat.cli.terminal import complain
from coderetreat.life.solution import CodeError
from coderetreat.pair.story.record import NewerRecordError
from coderetreat.system.errors import InputError
from coderetreat.system.invocation import command

COMMANDS = (
    start,
    watch,
    run_pytest,
    hint,
    check,
    referee,
    twist,
    retro,
    delete,
    compare,
    play,
    day,
    handouts,
    kit,
)


class InOrderOfTheDay(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


cli = InOrderOfTheDay(
    commands=[module.command for module in COMMANDS],
    help="Run a coderetreat: Conway's Game of Life, again and again, under a new constraint.",
    context_settings={"help_option_names": ["-h", "--help"]},
)


def main() -> None:
    _prepare_the_streams()
    for name in ("SIGTERM", "SIGHUP"):  # unwind, so that children end and the terminal is restored
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name=command())
    except (InputError, NewerRecordError) as error:
        complain(str(error))
        sys.exit(2)
    except CodeError as error:
        complain(str(error))
        sys.exit(1)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:  # EINVAL on Windows
            sys.exit(1)
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(2)
    finally:
        _leave_a_closed_pipe_quietly()


def _prepare_the_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we began
            mode = "r" if name == "stdin" else "w"
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # it switches escape sequences on, or imitates them


def _leave_a_closed_pipe_quietly() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
