"""What a facilitator's sheet shows of the model answers."""

from dataclasses import dataclass

from coderetreat.catalogue.katas import FIRST_ATTEMPT, main_answers
from coderetreat.catalogue.notes import Notes, notes_on, strict_answer
from coderetreat.catalogue.sessions import Session
from coderetreat.publishing.twist_costs import TwistCost, cost_to_kata
from coderetreat.referee.constraints import NO_CONSTRAINT
from coderetreat.referee.ruleset import Ruleset


@dataclass(frozen=True)
class ModelAnswer:
    notes: Notes
    level: str | None  # the one that it meets, said only in a strict session


def answers_for(session: Session, ruleset: Ruleset) -> list[ModelAnswer]:
    """The kata. If the session is strict and the kata is not, a strict variant follows it."""
    kata = FIRST_ATTEMPT if session.name == NO_CONSTRAINT else session.name
    if kata not in main_answers():
        return []
    if kata == FIRST_ATTEMPT or not (ruleset.strict and Ruleset((kata,)).harder(kata)):
        return [ModelAnswer(notes_on(kata), None)]
    main = ModelAnswer(notes_on(kata), "strict" if session.model_is_strict else "standard")
    variant = strict_answer(kata)
    return [main] if variant == kata else [main, ModelAnswer(notes_on(variant), "strict")]


def costs_of(twist: str) -> dict[str, TwistCost]:
    """By main answer. It is empty in the kit, and for a facilitator's own twist."""
    costs = {name: cost_to_kata(name, twist) for name in main_answers()}
    return costs if any(cost.change for cost in costs.values()) else {}
