"""What a facilitator would want to know about their cards before the day."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from coderetreat.catalogue.cards import TWIST, Card
from coderetreat.publishing.day.plan import PlannedSession
from coderetreat.publishing.pages.fitting import cut_for_a_slide, fits_a_page


def notes_on_a_card(card: Card, named_as: str, sessions: list[PlannedSession]) -> Iterator[str]:
    handed_out = [session for session in sessions if card in session.cards]
    is_a_twist = any(session.twist and session.twist.name == card.name for session in sessions)
    if not (handed_out or is_a_twist):
        yield (
            "no session names it, so it is on no page and not in the kit. "
            f'To use it, give a session: card = "{named_as}"'
        )
        return
    if handed_out and is_a_twist:
        yield "it is also a twist, which will be no surprise: the card is among the handouts."
    shown = [session.on_its_slide(card) for session in handed_out]
    if is_a_twist:
        shown.append(cut_for_a_slide(replace(card, kind=TWIST)))
    if any(part.lead != card.lead or part.steps != card.steps for part in shown):
        yield "it is too long for its slide, which shows only how it begins."
    if handed_out and not fits_a_page(card):
        yield "it looks too long for one page, so its type is smaller. Check the print preview."


def contradictions(session: PlannedSession) -> Iterator[str]:
    for one, other in permutations(session.cards, 2):
        if other.name in one.contradicts and not other.is_own:
            yield f"{one.name} and {other.name} contradict each other. Choose one of them."
