"""The cards that are not sessions: basics, activities, twists, and a facilitator's own."""

import re
import tomllib
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from coderetreat.system.errors import InputError

BASICS, ACTIVITY, TWIST = "Basics", "Activity", "Twist"
BABY_STEPS = "baby_steps"


@dataclass(frozen=True)
class Card:
    name: str
    kind: str
    title: str
    lead: str
    why: str = ""
    steps: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    rules: list[dict[str, Any]] = field(default_factory=list)  # each with a picture
    patterns: list[dict[str, Any]] = field(default_factory=list)
    hexagon: bool = False  # whether it draws a cell with six neighbours


@cache
def cards() -> dict[str, Card]:
    tables = tomllib.loads(Path(__file__).with_name("cards.toml").read_text(encoding="utf-8"))
    return {name: Card(name, **table) for name, table in tables.items()}


def names_of_kind(kind: str) -> list[str]:
    return [card.name for card in cards().values() if card.kind == kind]


def twist_called(typed: str) -> Card:
    """Twists are surprises, so a wrong name is told of one only if it very nearly spells it."""
    name, twists = re.sub(r"[\s-]+", "_", typed.strip().lower()), names_of_kind(TWIST)
    if name not in twists:
        close = get_close_matches(name, twists, n=1, cutoff=0.8)
        advice = f"Did you mean {close[0]}?" if close else "Type its name as the slide gives it."
        raise InputError(f"Unknown twist {typed!r}. {advice}")
    return cards()[name]
