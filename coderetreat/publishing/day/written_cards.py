"""The cards that a facilitator writes in a plan."""

import re
import string
from collections.abc import Container

from coderetreat.catalogue.cards import ACTIVITY, Card, cards
from coderetreat.publishing.day.paragraphs import one_line, paragraphs_of
from coderetreat.publishing.day.typed_toml import Table, plain
from coderetreat.referee.constraints import ALIASES, NAMES

KEYS = ("title", "text", "why", "steps", "hints", "questions")
# A plan may have a card of its own under one of these names. It takes the place of ours.
REPLACEABLE_CARDS = (
    "one_level_of_indentation",
    "lazy_coder",
    "ball_and_board",
    "text_editor_only",
    "literate",
)
PUNCTUATION = re.compile(f"[{re.escape(string.punctuation.replace('_', ''))}]+")


def written_card(name: str, table: Table, earlier: dict[str, Card]) -> Card:
    ours = {*cards(), *NAMES, *ALIASES}
    if plain(name) in ours.difference(REPLACEABLE_CARDS):
        table.refuse("", f"there is a card called {name} already. Give yours another name.")
    if plain(name) in earlier:
        table.note("", "an earlier card has the same name, and this one takes its place.")
    title, lead = one_line(" ".join(table.texts("title"))), _paragraphs(table, "text")
    if not (title and lead):
        example = 'text = "What the pair must do."' if title else 'title = "My idea"'
        table.refuse("", f"a card needs a title and a text. Add a line such as: {example}")
    taken = ours.difference([plain(name)]) | {card.name for card in earlier.values()}
    return Card(
        _name_to_type(plain(name), taken),
        ACTIVITY,
        title,
        lead,
        why=_paragraphs(table, "why"),
        steps=list(map(one_line, table.texts("steps"))),
        hints=list(map(one_line, table.texts("hints"))),
        questions=list(map(one_line, table.texts("questions"))),
        is_own=True,
    )


def _paragraphs(table: Table, key: str) -> str:
    texts = table.texts_as_typed(key)
    return "\n\n".join(paragraph for text in texts for paragraph in paragraphs_of(text))


def _name_to_type(name: str, taken: Container[str]) -> str:
    """A shell would act on punctuation, and `hint` would take digits for a hint's number."""
    name = PUNCTUATION.sub("_", name).strip("_")
    if not name or name.isdecimal():
        name = f"card{name}"
    free, number = name, 1
    while free in taken:
        number += 1
        free = f"{name}_{number}"
    return free
