"""coderetreat delete"""

import sys
from pathlib import Path

import click

from coderetreat.cli.terminal import say
from coderetreat.system import invocation
from coderetreat.system.text import printable
from coderetreat.workspace.deleting import deletable, delete


@click.command("delete")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(folder: Path, yes: bool) -> None:
    """End a session by deleting its code.

    Only a folder that `start` made is deleted. If you are in it, it is emptied instead.
    """
    folder = deletable(folder)
    if not yes and not click.confirm(printable(f"Delete everything in {folder}, for good?")):
        say("Nothing was deleted.")
        sys.exit(1)
    if delete(folder):
        say(f"Emptied {folder}.\nFind a new partner, and then, from here:")
    else:
        say(f"Deleted {folder}.\nFind a new partner, and then:")
    say(f"{invocation.command()} start SESSION", indent=2)
