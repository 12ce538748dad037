"""What a day consists of, and when, and how much of a facilitator's own card fits."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from coderetreat.catalogue.cards import TWIST, Card
from coderetreat.session.settings import Settings

LONG_BREAK = 30  # minutes; shorter ones are not worth a line of the agenda
NOON, LATEST_LUNCH = 12 * 60, 14 * 60 + 30

PLANS = Path(__file__).with_name("plans")
BUILT_IN_PLANS = ("beginners", "regulars", "evening", "remote")

SLIDE_LINES, TWIST_SLIDE_LINES, LETTERS_ACROSS_A_SLIDE = 6, 9, 55
PAGE_HEIGHT = 175  # millimetres left by the top line, the line to type and the questions' box


@dataclass(frozen=True)
class PlannedSession:
    settings: Settings
    twist: Card | None
    twist_at: int  # this and the rest are in minutes
    length: int
    retrospective: int
    break_after: int

    @property
    def title(self) -> str:
        return "".join(self.title_pieces)

    @property
    def title_pieces(self) -> list[str]:
        """Each title apart, since one may run from right to left."""
        return [piece for topic in self.settings.topics for piece in (" + ", topic.title)][1:]

    @property
    def allowances(self) -> list[str]:
        sessions, ruleset = self.settings.sessions, self.settings.ruleset
        return [what for session in sessions for what in session.switched_off(ruleset)]

    @property
    def twist_line(self) -> str | None:
        """What a pair types in their folder."""
        return f"python ../coderetreat.pyz twist {self.twist.name}" if self.twist else None

    @property
    def questions(self) -> list[str]:
        """Those that give no twist away."""
        has_its_own = self.settings.sessions or self.settings.questions
        return (self.settings if has_its_own else Settings()).questions

    @property
    def questions_with_the_twist(self) -> list[str]:
        return self.questions + (self.twist.questions if self.twist else [])

    def on_its_slide(self, card: Card) -> Card:
        return cut_for_a_slide(card, others=len(self.settings.topics) - 1)


@dataclass(frozen=True)
class TimetableRow:
    minute: int  # of the day
    what: str
    length: int = 0  # minutes
    session: PlannedSession | None = None
    is_on_the_agenda: bool = True
    is_a_break: bool = False

    @property
    def time(self) -> str:
        return _on_the_clock(self.minute)

    @property
    def until(self) -> str:
        return _on_the_clock(self.minute + self.length)

    @property
    def twist_time(self) -> str | None:
        session = self.session
        return _on_the_clock(self.minute + session.twist_at) if session and session.twist else None


@dataclass(frozen=True)
class Plan:
    title: str
    start: int  # the minute of the day
    welcome: int
    closing: int
    sessions: list[PlannedSession]
    notes: list[str] = field(default_factory=list, compare=False)  # for its writer to check

    @property
    def own_cards(self) -> list[Card]:
        """Those that a session names: once as an activity, and once as a twist."""
        own = {}
        for session in self.sessions:
            for card in (*session.settings.cards, session.twist):
                if card and card.is_own:
                    own[card.name, card.kind] = card
        return list(own.values())

    @property
    def timetable(self) -> list[TimetableRow]:
        rows: list[TimetableRow] = []
        now = self.start

        def add(minutes: int, what: str, **details: Any) -> None:
            nonlocal now
            if minutes:
                rows.append(TimetableRow(now, what, minutes, **details))
            now += minutes

        add(self.welcome, "Welcome, and the rules")
        for number, planned in enumerate(self.sessions, 1):
            add(planned.length, f"Session {number}", session=planned)
            add(planned.retrospective, "Retrospective", is_on_the_agenda=False)
            is_long = planned.break_after >= LONG_BREAK
            add(planned.break_after, "Break", is_on_the_agenda=is_long, is_a_break=True)
        add(self.closing, "Closing circle")
        return _with_one_lunch([*rows, TimetableRow(now, "End")])


def _with_one_lunch(rows: list[TimetableRow]) -> list[TimetableRow]:
    """Lunch is the longest of the long breaks that fall in the early afternoon."""
    long_breaks = [row for row in rows if row.is_a_break and row.length >= LONG_BREAK]
    in_time = [row for row in long_breaks if NOON - row.length < row.minute < LATEST_LUNCH]
    lunch = max(in_time, key=lambda row: row.length, default=None)
    return [replace(row, what="Lunch") if row is lunch else row for row in rows]


def _on_the_clock(minute: int) -> str:
    return f"{minute // 60 % 24:02}:{minute % 60:02}"


def plan_text(name: str) -> bytes:
    """The plan, and below it the notes on what a plan may say."""
    return b"".join((PLANS / file).read_bytes() for file in (f"{name}.toml", "notes.toml"))


def cut_for_a_slide(card: Card, others: int = 0) -> Card:
    """A long card of their own keeps its first paragraph, or as much of that as can be read.

    `others` is the number of constraints and cards that share the slide.
    """
    lines = TWIST_SLIDE_LINES if card.kind == TWIST else max(2, SLIDE_LINES // (1 + others))
    if not card.is_own or _lines([*card.paragraphs, *card.steps], LETTERS_ACROSS_A_SLIDE) <= lines:
        return card
    if _lines(card.paragraphs, LETTERS_ACROSS_A_SLIDE) <= lines:
        return replace(card, steps=[])
    first = card.paragraphs[0]
    kept = first[: lines * LETTERS_ACROSS_A_SLIDE]
    while _lines([kept], LETTERS_ACROSS_A_SLIDE) > lines:
        kept = kept[:-1]
    if kept != first:
        kept = re.sub(r"\s+\S{0,20}$", "", kept) + "…"
    return replace(card, lead=kept, steps=[])


def fits_a_page(card: Card) -> bool:
    # For each part, as handouts.css sets it: letters in a line, and mm for a line and for a gap.
    parts = (
        ([card.title], 26, 11, 0),
        (card.paragraphs, 52, 7.8, 4),
        (card.why.split("\n\n") if card.why else [], 70, 6.2, 2),
        (card.steps, 54, 7.2, 4),
        (card.questions, 64, 6.2, 1.2),
    )
    height = sum(
        _lines(texts, letters) * line + len(texts) * gap for texts, letters, line, gap in parts
    )
    return height <= PAGE_HEIGHT


def _lines(texts: Iterable[str], letters_in_a_line: int) -> int:
    typed = (line for text in texts for line in text.split("\n"))
    return sum(math.ceil(cell_len(line) / letters_in_a_line) for line in typed)
