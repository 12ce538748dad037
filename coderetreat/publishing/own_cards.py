"""The cards that a facilitator writes in a plan. Wrapped lines are joined, and code is kept."""

import inspect
import re
import string
import textwrap
from collections.abc import Container

from coderetreat.catalogue.cards import ACTIVITY, CODE_INDENT, TWIST, Card, cards, cards_of_kind
from coderetreat.publishing.typed_toml import Table, plain
from coderetreat.referee.constraints import ALIASES, NAMES

KEYS = ("title", "text", "why", "steps", "hints", "questions")
PUNCTUATION = re.compile(f"[{re.escape(string.punctuation.replace('_', ''))}]+")

LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])[ \t]")
FENCE = re.compile(r"\s*```[^`]*")


def written_card(name: str, table: Table, earlier: dict[str, Card]) -> Card:
    """It takes the place of any activity or basics card of the same name."""
    if plain(name) in (*NAMES, *ALIASES, *cards_of_kind(TWIST)):
        table.refuse("", f"there is a card called {name} already. Give yours another name.")
    if plain(name) in earlier:
        table.note("", "an earlier card has the same name, and this one takes its place.")
    title, lead = one_line(" ".join(table.texts("title"))), _paragraphs(table, "text")
    if not (title and lead):
        example = 'text = "What the pair must do."' if title else 'title = "My idea"'
        table.refuse("", f"a card needs a title and a text. Add a line such as: {example}")
    ours = {*cards(), *NAMES, *ALIASES} - {plain(name)}
    taken = ours | {card.name for card in earlier.values()}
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


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text, flags=re.ASCII).strip()


def paragraphs_of(text: str) -> list[str]:
    lines = _without_a_margin(text.expandtabs(4)).split("\n")
    paragraphs = []
    while lines:
        first = lines.pop(0)
        if FENCE.fullmatch(first):
            paragraphs.append(_as_code(_take_fenced_code(lines)))
        elif _begins_code(first):
            paragraphs.append(_as_code([first, *_take_indented_code(lines)]))
        elif first.strip():
            paragraphs.append(_take_prose(first, lines))
    return [paragraph for paragraph in paragraphs if paragraph.strip()]


def _without_a_margin(text: str) -> str:
    """The first line may have none, because it follows the quotes."""
    first, _, rest = text.partition("\n")
    has_a_hanging_margin = first[:1].strip() and rest.startswith(" ") and not _introduces(first)
    return inspect.cleandoc(text) if has_a_hanging_margin else textwrap.dedent(text)


def _take_prose(first: str, lines: list[str]) -> str:
    taken = [first]
    while lines and lines[0].strip():
        begins_another = LIST_ITEM.match(lines[0]) or FENCE.fullmatch(lines[0])
        if begins_another or (_introduces(taken[-1]) and _begins_code(lines[0])):
            break
        taken.append(lines.pop(0))
    return one_line(" ".join(taken))


def _take_fenced_code(lines: list[str]) -> list[str]:
    taken = []
    while lines and not FENCE.fullmatch(line := lines.pop(0)):
        taken.append(line)
    return taken


def _take_indented_code(lines: list[str]) -> list[str]:
    taken = []
    while lines and (lines[0].startswith("  ") or not lines[0].strip()):
        taken.append(lines.pop(0))
    return taken


def _introduces(line: str) -> bool:
    return line.rstrip().endswith(":")


def _begins_code(line: str) -> bool:
    return line.startswith("  ") and bool(line.strip()) and not LIST_ITEM.match(line)


def _as_code(lines: list[str]) -> str:
    """Its blank lines are indented too, so that it stays one paragraph."""
    code = textwrap.dedent("\n".join(lines)).strip("\n")
    return "\n".join(CODE_INDENT + line for line in code.split("\n"))
