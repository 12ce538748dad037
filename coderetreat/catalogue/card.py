"""What a card says."""

from dataclasses import dataclass, field
from typing import Any

BASICS, ACTIVITY, TWIST = "Basics", "Activity", "Twist"
CODE_INDENT = "    "  # begins each line of a paragraph that is code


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
