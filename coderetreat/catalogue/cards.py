"""The cards that are not sessions: basics, activities, twists, and a facilitator's own."""

import re
import tomllib
import unicodedata
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from coderetreat.catalogue import own_cards
from coderetreat.catalogue.card import TWIST, Card
from coderetreat.system.errors import InputError

BABY_STEPS = "baby_steps"
OWN_CARDS = Path(__file__).with_name(own_cards.FILE)  # only a kit that `day` made has this file


@cache
def _every_card() -> list[Card]:
    """All cards. A facilitator's own is here twice if it is both an activity and a twist."""
    tables = tomllib.loads(Path(__file__).with_name("cards.toml").read_text(encoding="utf-8"))
    own = own_cards.read_own_cards(OWN_CARDS)
    taken = {card.name for card in own}
    built_in = [Card(name, **table) for name, table in tables.items() if name not in taken]
    return [*built_in, *own]


def cards() -> dict[str, Card]:
    return {card.name: card for card in _every_card()}


def cards_of_kind(kind: str) -> dict[str, Card]:
    return {card.name: card for card in _every_card() if card.kind == kind}


def names_of_kind(kind: str) -> list[str]:
    return list(cards_of_kind(kind))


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
