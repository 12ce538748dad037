"""The cards that are not sessions: basics, activities, twists, and a facilitator's own.

Their own cards travel in a file: in the kit, and then in a pair's folder.
"""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from coderetreat.system.errors import InputError, require_kinds, too_new

BASICS, ACTIVITY, TWIST = "Basics", "Activity", "Twist"
CODE_INDENT = "    "  # begins each line of a paragraph that is code

CARDS_FILE = "own_cards.json"
VERSION = 1
TEXTS = dict.fromkeys(("name", "kind", "title", "lead", "why"), ((str,), "text"))
LISTS = dict.fromkeys(("steps", "hints", "questions"), ((list,), "a list of texts"))

BABY_STEPS = "baby_steps"
OWN_CARDS = Path(__file__).with_name(CARDS_FILE)  # only a kit that `day` made has this file


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    title: str
    lead: str  # blank lines part its paragraphs, and only code has other line breaks
    why: str = ""
    steps: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)
    is_own: bool = False  # whether a facilitator wrote it in their plan
    contradicts: list[str] = field(default_factory=list)  # the names of other cards
    rules: list[dict[str, Any]] = field(default_factory=list)  # each with a picture
    patterns: list[dict[str, Any]] = field(default_factory=list)
    hexagon: bool = False  # whether it draws a cell with six neighbours

    @property
    def paragraphs(self) -> list[str]:
        return self.lead.split("\n\n")


def own_cards_text(cards: Iterable[Card]) -> str:
    stored = [{key: getattr(card, key) for key in (*TEXTS, *LISTS)} for card in cards]
    return json.dumps({"version": VERSION, "cards": stored}, ensure_ascii=False, indent=2) + "\n"


def read_own_cards(path: Path) -> tuple[Card, ...]:
    """No file means no cards."""
    if not path.is_file():
        return ()
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= VERSION:
            return tuple(map(_card, stored["cards"]))
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged. Delete it to go on without its cards.") from None
    raise InputError(f"{path}: {too_new(stored['version'], VERSION)}")


def _card(stored: dict[str, Any]) -> Card:
    parts = {key: stored[key] for key in (*TEXTS, *LISTS)}
    require_kinds(parts, {**TEXTS, **LISTS})
    return Card(**parts, is_own=True)


@cache
def _every_card() -> list[Card]:
    """A facilitator's own is here twice if it is both an activity and a twist."""
    tables = tomllib.loads(Path(__file__).with_name("cards.toml").read_text(encoding="utf-8"))
    own = read_own_cards(OWN_CARDS)
    taken = {card.name for card in own}
    built_in = [Card(name, **table) for name, table in tables.items() if name not in taken]
    return [*built_in, *own]


def cards() -> dict[str, Card]:
    return {card.name: card for card in _every_card()}


def cards_of_kind(kind: str) -> dict[str, Card]:
    return {card.name: card for card in _every_card() if card.kind == kind}


def card_name(typed: str) -> str:
    """`Ping-pong` is ping_pong, and an accent is the same however a keyboard encodes it."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFC", typed.strip().lower()))


def twist_called(typed: str) -> Card:
    """The twist of this name. Twists are surprises, so only a near miss gets a suggestion."""
    name, twists = card_name(typed), cards_of_kind(TWIST)
    if name not in twists:
        close = get_close_matches(name, twists, n=1, cutoff=0.8)
        advice = f"Did you mean {close[0]}?" if close else "Type its name as the slide gives it."
        raise InputError(f"Unknown twist {typed!r}. {advice}")
    return twists[name]
