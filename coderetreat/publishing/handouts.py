"""Cards to print, and the facilitator's sheets with the model answers."""

from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.catalogue.cards import ACTIVITY, BASICS, TWIST, Card, cards, cards_of_kind
from coderetreat.catalogue.katas import (
    ABSENT,
    FIRST_ATTEMPT,
    answer_names,
    kata_names,
    main_answers,
)
from coderetreat.catalogue.notes import Notes, notes_on, twist_notes
from coderetreat.catalogue.sessions import Session, session
from coderetreat.publishing.plan import fits_a_page
from coderetreat.publishing.rendering import render
from coderetreat.publishing.twist_costs import TwistCost, cost_to_kata
from coderetreat.referee.constraints import ALIASES, NAMES, NO_CONSTRAINT, display_name, rules_of
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import Settings
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.files import bytes_in

GENERATOR = "coderetreat"


@dataclass(frozen=True)
class Handout:
    """A session's card, or another."""

    session: Session | None = None
    card: Card | None = None
    settings: Settings | None = None  # for the line to type, and a session's level
    kind: str | None = None  # the line at the top, if not the usual one

    @property
    def needs_small_type(self) -> bool:
        return self.card is not None and self.card.is_own and not fits_a_page(self.card)


def chosen_cards(names: tuple[str, ...], *, answers: bool) -> list[str]:
    if answers and not kata_names():  # first, so that a kit never lists its twists
        raise InputError(ABSENT)
    everyday = [*cards_of_kind(BASICS), NO_CONSTRAINT, *NAMES, *cards_of_kind(ACTIVITY)]
    known = [*everyday, *cards_of_kind(TWIST)]
    for name in names:
        if name not in known and name not in ALIASES:
            raise unknown("card", name, map(display_name, known if answers else everyday))
    if names:
        return list(dict.fromkeys(ALIASES.get(name, name) for name in names))
    return [NO_CONSTRAINT, *NAMES, *cards_of_kind(TWIST)] if answers else everyday


def handout_called(name: str, asked: Ruleset) -> Handout:
    if card := cards_of_kind(ACTIVITY).get(name):
        return Handout(card=card, settings=Settings.with_cards(Ruleset(), [card]))
    if card := cards().get(name):
        return Handout(card=card)
    own_rules = [rule.name for rule in rules_of(name)]
    allow = tuple(rule for rule in asked.allow if rule in own_rules)
    ruleset = replace(asked, constraints=(name,), allow=allow) if name in NAMES else Ruleset()
    return Handout(session(name), settings=Settings(ruleset))


def is_from_handouts(path: Path) -> bool:
    """A comparison has the same generator as the cards, but not their title."""
    head = bytes_in(path, 1000).decode(errors="replace")
    return f'name="generator" content="{GENERATOR}"' in head and "<title>Coderetreat: " in head


def handouts_page(
    handouts: list[Handout], *, answers: bool, generator: str = GENERATOR, day: str = ""
) -> str:
    """`day` is the title of the day that they are for, if any."""
    return render(
        "handouts.html",
        title=[day or "Coderetreat", ": the facilitator's sheets" if answers else ": handouts"],
        generator=generator,
        day=day,
        handouts=handouts,
        answers=answers,
        answers_for=answers_for,
        costs_of=costs_of,
        twist_notes=twist_notes,
    )


@dataclass(frozen=True)
class ModelAnswer:
    notes: Notes
    level: str | None  # the one that it meets, said only in a strict session


def answers_for(session: Session, ruleset: Ruleset) -> list[ModelAnswer]:
    """The kata. If the session is strict and the kata is not, a strict variant follows it."""
    kata = FIRST_ATTEMPT if session.name == NO_CONSTRAINT else session.name
    if kata not in answer_names():
        return []
    if kata == FIRST_ATTEMPT or not (ruleset.strict and Ruleset((kata,)).harder(kata)):
        return [ModelAnswer(notes_on(kata), None)]
    main = ModelAnswer(notes_on(kata), "strict" if session.model_is_strict else "standard")
    variant = f"{kata}.{session.strict_variant}"
    return [main, ModelAnswer(notes_on(variant), "strict")] if variant in answer_names() else [main]


def costs_of(twist: str) -> dict[str, TwistCost]:
    """By main answer. It is empty in the kit, and for a facilitator's own twist."""
    costs = {name: cost_to_kata(name, twist) for name in main_answers()}
    return costs if any(cost.change for cost in costs.values()) else {}
