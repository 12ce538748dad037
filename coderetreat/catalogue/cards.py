"""The cards that are not sessions: basics, activities, twists, and a facilitator's own."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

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
