from dataclasses import replace
from pathlib import Path

import click

from coderetreat.catalogue.cards import ACTIVITY, Card, card_name, cards, cards_of_kind
from coderetreat.catalogue.sessions import Session, session
from coderetreat.cli.terminal import explain, say
from coderetreat.referee.constraints import ALIASES, NAMES, NO_CONSTRAINT, display_name
from coderetreat.session.settings import has_settings, read_settings
from coderetreat.session.story import Record
from coderetreat.system import invocation
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.text import counted


@click.command("hint")
@click.argument("words", nargs=-1, metavar="[SESSION] [N]")
@click.option("--number", type=int, default=1, metavar="N", help="The same as N. [1]")
def command(words: tuple[str, ...], number: int) -> None:
    """Show a hint, from a question (1) to a near give-away (3)."""
    numbers = [int(word) for word in words if word.isdecimal()] or [number]
    named = [_called(word) for word in words if not word.isdecimal()]
    again = " ".join([invocation.command(), "hint", *(display_name(topic.name) for topic in named)])
    if not (named or has_settings(Path())):
        raise InputError(f"This is not a session's folder. Name the session: {again} SESSION")
    topics = with_hints(named or in_force(Path()))
    most = most_hints(topics)
    number = numbers[0]
    if len(numbers) > 1 or not 1 <= number <= most:
        there_are = f"There {'is' if most == 1 else 'are'} {counted(most, 'hint')}."
        raise InputError(f"{there_are} Ask for one, with a number from 1 to {most}.")
    say_hints(topics, number)
    if number < most:
        say(f"\nStill stuck? {again} {number + 1}", "dim")


def with_hints(topics: list[Session | Card]) -> list[Session | Card]:
    """Those that have hints, or else Life itself."""
    on_life = replace(session(NO_CONSTRAINT), title=cards()["rules"].title)
    return [topic for topic in topics if topic.hints] or [on_life]


def most_hints(topics: list[Session | Card]) -> int:
    return max(len(topic.hints) for topic in topics)


def say_hints(topics: list[Session | Card], number: int) -> None:
    for topic in topics:
        if number <= len(topic.hints):
            say(f"{topic.title}: hint {number} of {len(topic.hints)}", "bold")
            explain(topic.hints[number - 1])


def _called(typed: str) -> Session | Card:
    """The session or card of this name. A twist's name works, but is never suggested."""
    name = card_name(typed)
    if name in cards():
        return cards()[name]
    if name not in (*NAMES, *ALIASES):
        raise unknown("session", typed, [*map(display_name, NAMES), *cards_of_kind(ACTIVITY)])
    return session(ALIASES.get(name, name))


def in_force(folder: Path) -> list[Session | Card]:
    settings, mark = read_settings(folder), Record(folder).twist()
    twists = [cards()[mark.name]] if mark and mark.name in cards() else []
    return [*settings.topics, *twists]
