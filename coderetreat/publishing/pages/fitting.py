"""Whether a facilitator's own card fits its slide and its page. With no browser, it is a guess."""

import math
import unicodedata
from collections.abc import Iterable

from coderetreat.catalogue.cards import Card

SLIDE_LINES, LETTERS_ACROSS_A_SLIDE = 8, 55
PAGE_HEIGHT = 175  # millimetres left by the top line, the line to type and the questions' box


def fits_a_slide(texts: Iterable[str]) -> bool:
    return _lines(texts, LETTERS_ACROSS_A_SLIDE) <= SLIDE_LINES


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
    return sum(math.ceil(_width(text) / letters_in_a_line) for text in texts)


def _width(text: str) -> int:
    """Chinese, Japanese and Korean characters are twice as wide as ours."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
