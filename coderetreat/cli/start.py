"""coderetreat start"""

from pathlib import Path

import click

from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say
from coderetreat.sessions.definitions import constraint_named, sessions_for
from coderetreat.system import invocation


@click.command("start")
@click.argument("sessions", nargs=-1, metavar="[SESSION]...")
@click.option("--dir", "folder", type=Path, metavar="DIR", help="The folder to make. [session-N]")
@options.strict
@options.allow
def command(
    sessions: tuple[str, ...], folder: Path | None, strict: bool, allow: tuple[str, ...]
) -> None:
    """Make a folder for a pair's session.

    No SESSION means no constraint. Several combine.
    """
    from coderetreat.workspace.starting import default_folder, start  # jinja2 is slow to import

    ruleset = options.ruleset(tuple(map(constraint_named, sessions)), strict, allow)
    folder = folder or default_folder()
    start(folder, ruleset)
    for session in sessions_for(ruleset.constraints):
        say(session.title, "bold")
        explain(session.constraint + "\n")
    say(f"The card is in {folder / 'README.md'}. To begin:\n")
    if folder.resolve() != Path.cwd().resolve():
        say(f"cd {invocation.quoted(str(folder))}", indent=2)
    say(f"{invocation.command(from_folder=folder)} watch", indent=2)
