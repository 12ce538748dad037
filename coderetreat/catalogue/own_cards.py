"""The file in which a facilitator's own cards travel: in the kit, and then in a pair's folder."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from coderetreat.catalogue.card import Card
from coderetreat.system.errors import InputError

FILE = "own_cards.json"
VERSION = 1
TEXTS = ("name", "kind", "title", "lead", "why")
LISTS = ("steps", "hints", "questions")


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
    raise InputError(
        f"{path}: version {stored['version']} is from a newer coderetreat; "
        f"this one reads {VERSION}."
    )


def _card(stored: dict[str, Any]) -> Card:
    are_texts = all(isinstance(stored[key], str) for key in TEXTS)
    are_lists = all(_is_a_list_of_texts(stored[key]) for key in LISTS)
    if not (are_texts and are_lists):
        raise TypeError("a card holds only text")
    return Card(**{key: stored[key] for key in (*TEXTS, *LISTS)}, is_own=True)


def _is_a_list_of_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(text, str) for text in value)
