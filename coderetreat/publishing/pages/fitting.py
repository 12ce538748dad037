"""Whether a facilitator's own card fits its slide and its page. With no browser, it is a guess."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace

from coderetreat.catalogue.cards import TWIST, Card

SLIDE_LINES, LETTERS_ACROSS_A_SLIDE = 6, 55
PAGE_HEIGHT = 175  # millimetres left by the top line, the line to type and the questions' box


def cut_for_a_slide(card: Card, others: int = 0) -> Card:
    """A long card of their own keeps its first paragraph, or as much of that as can be read.

    `others` is the number of constraints and cards that share the slide.
    """
    lines = max(2, SLIDE_LINES // (1 + others))
    texts = [*card.paragraphs, *card.steps] if card.kind == TWIST else card.paragraphs
    if not card.is_own or _lines(texts, LETTERS_ACROSS_A_SLIDE) <= lines:
        return card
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
    return sum(math.ceil(_width(line) / letters_in_a_line) for line in typed)


def _width(text: str) -> int:
    """Chinese, Japanese and Korean characters are twice as wide as ours."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
