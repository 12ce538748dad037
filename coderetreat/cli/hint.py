"""coderetreat hint"""

from pathlib import Path

import click

from coderetreat.catalogue.definitions import constraint_named, sessions_for
from coderetreat.cli.terminal import explain, say
from coderetreat.pair.settings import has_settings, read_settings
from coderetreat.referee.constraints import spoken
from coderetreat.system import invocation
from coderetreat.system.errors import InputError

HINTS = 3


@click.command("hint")
@click.argument("words", nargs=-1, metavar="[SESSION] [N]")
@click.option("--number", type=int, default=1, metavar="N", help="The same as N. [1]")
def command(words: tuple[str, ...], number: int) -> None:
    """Show a hint, from a question (1) to a near give-away (3)."""
    numbers = [int(word) for word in words if word.isdecimal()] or [number]
    names = [constraint_named(word) for word in words if not word.isdecimal()]
    if len(numbers) > 1 or not 1 <= (number := numbers[0]) <= HINTS:
        raise InputError(f"There are {HINTS} hints. Ask for one of them: 1, 2 or 3.")
    again = " ".join([invocation.command(), "hint", *map(spoken, names)])
    if not (names or has_settings(Path())):
        raise InputError(f"This is not a session's folder. Name the session: {again} SESSION")
    for each in sessions_for(tuple(names) or read_settings(Path()).ruleset.constraints):
        say(f"{each.title}: hint {number} of {HINTS}", "bold")
        explain(each.hints[number - 1])
    if number < HINTS:
        say(f"\nStill stuck? {again} {number + 1}", "dim")
