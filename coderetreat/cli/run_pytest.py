import sys
from pathlib import Path

import click

from coderetreat.session.settings import read_settings
from coderetreat.sources.listing import IgnoreHiddenFiles
from coderetreat.sources.python import import_roots
from coderetreat.system.errors import InputError
from coderetreat.system.guards import first_on_path, ignore_cached_bytecode
from coderetreat.system.invocation import pytest_isolation


@click.command("test", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[PYTEST ARGUMENTS]...")
def command(arguments: tuple[str, ...]) -> None:
    """Run plain pytest once, in the foreground.

    Use it to pick one test with -k NAME, or to stop at a breakpoint().
    """
    import pdb  # noqa: F401 - before a code.py of theirs can hide what it needs

    import pytest

    if not any(Path().rglob("*.py")) and read_settings(Path()).test:
        raise InputError("This runs only pytest. To run this folder's own command: watch --once")
    ignore_cached_bytecode()
    with first_on_path(import_roots(Path.cwd())):
        sys.exit(int(pytest.main([*pytest_isolation(), *arguments], plugins=[IgnoreHiddenFiles()])))
