from pathlib import Path

import click

from coderetreat.catalogue.cards import Card, twist_called
from coderetreat.cli.terminal import explain, say
from coderetreat.session.recording import mark_twist
from coderetreat.session.retrospective import moment_of
from coderetreat.session.session_marker import was_made_by_start
from coderetreat.session.story import Record
from coderetreat.system import invocation
from coderetreat.system.errors import InputError


# It is left out of the list of commands, because a twist is a surprise.
@click.command("twist", hidden=True)
@click.argument("name")
@click.option(
    "--run",
    "number",
    type=click.IntRange(min=1),
    metavar="N",
    help="If you have begun on it already: the last run before it.",
)
def command(name: str, number: int | None) -> None:
    """Show a twist's card, and mark the moment in your story.

    Type it in your session's folder. Your facilitator gives you the NAME.
    """
    card, record = twist_called(name), Record(Path())
    if not was_made_by_start(record.folder):
        raise InputError("This is not a session's folder. Go into yours, and type it again.")
    earlier = record.twist()
    is_read_again = earlier is not None and earlier.name == card.name and number is None
    mark = earlier if earlier and is_read_again else mark_twist(record, card.name, number)
    _say_card(card)
    say(f"\n{'Already marked' if is_read_again else 'Marked'} in your story, {moment_of(mark)}.")
    if earlier and earlier != mark:
        say(f"That replaces the mark for {earlier.name}, {moment_of(earlier)}.")
    say(f"To see what has changed since: {invocation.command()} retro", "dim")


def _say_card(card: Card) -> None:
    say(f"Twist: {card.title}", "bold")
    explain("\n\n".join(filter(None, [card.lead, card.why])))
    if card.steps:
        say()
    for number, step in enumerate(card.steps, 1):
        explain(f"{number}. {step}", indent=2)
    if card.questions:
        say("\nFor the retrospective", "bold")
        explain("\n".join(card.questions), indent=2)
