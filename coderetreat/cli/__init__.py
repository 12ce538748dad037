"""The command line: options, printing and exit status. Each command has a module."""

import errno
import io
import os
import signal
import sys
from collections import UserDict
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from coderetreat import __version__
from coderetreat.cli.terminal import note
from coderetreat.life.errors import CodeError
from coderetreat.session.story import NewerRecordError
from coderetreat.system.errors import InputError
from coderetreat.system.invocation import command

IN_A_SESSION = ("start", "watch", "test", "hint", "check", "referee", "twist")
AFTER_A_SESSION = ("retro", "share", "delete", "compare", "play")
BEFORE_THE_DAY = ("day", "handouts", "kit")
MODULES = {name: name for name in (*IN_A_SESSION, *AFTER_A_SESSION, *BEFORE_THE_DAY)}
MODULES["test"] = "run_pytest"


class ImportedWhenUsed(UserDict[str, Any]):
    """Each command by its name. Importing them all takes longer than running most of them."""

    def __getitem__(self, name: str) -> Any:
        return import_module(f"{__name__}.{self.data[name]}").command


class InOrderOfTheDay(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


cli = InOrderOfTheDay(
    commands=ImportedWhenUsed(MODULES),
    help="Run a coderetreat: Conway's Game of Life, again and again, under a new constraint.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(__version__, message="coderetreat %(version)s")(cli)


def main(runner: object = None) -> None:
    """`runner` is for tests, which would otherwise wait for a child process at every command."""
    _prepare_the_streams()
    for name in ("SIGTERM", "SIGHUP"):  # unwind, so that children end and the terminal is restored
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name=command(), obj=runner)
    except (InputError, NewerRecordError, CodeError) as error:
        note(f"Error: {error}")
        sys.exit(1 if isinstance(error, CodeError) else 2)
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:  # EINVAL on Windows
            sys.exit(1)
        cause = f"Cannot use {error.filename}: {error.strerror}." if error.filename else error
        note(f"Error: {cause}")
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
