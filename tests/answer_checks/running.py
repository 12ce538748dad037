"""Running pytest and the referee in this process. A process for each step would be slow."""

import gc
import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from coderetreat.cli import referee


class CheckError(Exception):
    """The message says what is wrong with the kata."""


def run_pytest(*arguments, plugins=()):
    """Gives its exit status and output. Each run imports the katas afresh."""
    options = ["-q", "--disable-plugin-autoload", "-p", "no:cacheprovider", "--color=no"]
    output, others = io.StringIO(), _take_imported_katas()
    gc.freeze()  # pytest ends by collecting garbage, which is slow unless it skips what was there
    try:
        with (
            patch("sys.path", list(sys.path)),
            redirect_stdout(output),
            redirect_stderr(output),
        ):
            status = pytest.main([*options, *map(str, arguments)], plugins)
    finally:
        _take_imported_katas()
        sys.modules.update(others)
    return status, output.getvalue().strip()


def run_referee(*arguments):
    """It prints its own verdict."""
    try:
        referee.command.main(list(arguments), standalone_mode=False)
    except SystemExit as ended:
        if ended.code:
            raise CheckError(f"{arguments[0]} does not get past the referee.") from None


def write_files(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")


def _take_imported_katas():
    names = [name for name in sys.modules if name.partition(".")[0] == "katas"]
    return {name: sys.modules.pop(name) for name in names}
