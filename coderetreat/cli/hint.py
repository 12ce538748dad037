"""coderetreat hint"""

from pathlib import Path

import click

from coderetreat.cli.terminal import explain, say
from coderetreat.sessions.definitions import constraint_named, sessions_for
from coderetreat.sessions.settings import has_settings, read_settings
from coderetreat.system import invocation
from coderetreat.system.errors import InputError

HINTS = 3


@click.command("hint")
@click.argument("session", required=False)
@click.option("--number", type=click.IntRange(1, HINTS), default=1, help="Which hint. [1]")
def command(session: str | None, number: int) -> None:
    """Show a hint, from a question (1) to a near give-away (3)."""
    again = " ".join(filter(None, [invocation.command(), "hint", session]))
    if session is None and not has_settings(Path()):
        raise InputError(f"This is not a session's folder. Name the session: {again} SESSION")
    constraints = (constraint_named(session),) if session else read_settings(Path()).constraints
    for each in sessions_for(constraints):
        say(f"{each.title}: hint {number} of {HINTS}", "bold")
        explain(each.hints[number - 1])
    if number < HINTS:
        say(f"\nStill stuck? {again} --number {number + 1}", "dim")
