import sys
from contextlib import suppress
from pathlib import Path

import click

from coderetreat.cli.retro import say_strip
from coderetreat.cli.terminal import explain, say
from coderetreat.session.deleting import Deletion, deletable, delete
from coderetreat.session.story import NewerRecordError, Record
from coderetreat.system import invocation
from coderetreat.system.text import counted, listed, printable


@click.command("delete")
@click.argument("folder", type=Path, default=".", metavar="[DIR]")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(folder: Path, yes: bool) -> None:
    """End a session by deleting its code and its story.

    Only a folder that `start` made is deleted. If you are in it, it is emptied instead.
    """
    deletion, again = deletable(folder), invocation.command()
    with suppress(NewerRecordError, OSError):
        record = Record(deletion.folder)
        say_strip(record.runs(), record.twist())
    if not (yes or _is_confirmed(deletion)):
        say("Nothing was deleted.")
        sys.exit(1)
    if delete(deletion):
        kept = listed(path.name for path in deletion.spared)
        spared = f", but for {kept}" if kept else ""
        say(f"Emptied {deletion.folder}{spared}.\nFind a new partner, and then, from here:")
    else:
        say(f"Deleted {deletion.folder}.\nFind a new partner, and then:")
    say(f"{again} start CONSTRAINT", indent=2)


def _is_confirmed(deletion: Deletion) -> bool:
    if others := deletion.not_made_by_start:
        explain(f"Besides what `start` made, it holds {listed(others, most=20)}.")
    question = f"Delete {counted(deletion.files, 'file')} in {deletion.folder}, for good?"
    return click.confirm(printable(question))
