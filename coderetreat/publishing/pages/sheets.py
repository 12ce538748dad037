"""What a facilitator's sheet shows of the model answers."""

from dataclasses import dataclass

from coderetreat.catalogue.definitions import Session
from coderetreat.catalogue.kata import kata_names
from coderetreat.catalogue.notes import Notes, notes_on, strict_answer
from coderetreat.publishing.twist_costs import TwistCost, cost_to_kata
from coderetreat.referee.ruleset import Ruleset


@dataclass(frozen=True)
class ModelAnswer:
    notes: Notes
    level: str | None  # the one that it meets, said only in a strict session


def answers_for(session: Session, ruleset: Ruleset) -> list[ModelAnswer]:
    """The kata. If the session is strict and the kata is not, a strict variant follows it."""
    kata = session.name
    if kata not in kata_names():
        return []
    if not (ruleset.strict and Ruleset((kata,)).harder(kata)):
        return [ModelAnswer(notes_on(kata), None)]
    main = ModelAnswer(notes_on(kata), "strict" if session.model_is_strict else "standard")
    variant = strict_answer(kata)
    return [main] if variant == kata else [main, ModelAnswer(notes_on(variant), "strict")]


def costs_for(constraints: tuple[str, ...], twist: str) -> dict[str, TwistCost]:
    """By kata. A session with no constraint has no answer of its own, so it gets all of them."""
    if constraints:
        return {kata: cost_to_kata(kata, twist) for kata in constraints if kata in kata_names()}
    costs = {kata: cost_to_kata(kata, twist) for kata in kata_names()}
    return {kata: cost for kata, cost in costs.items() if cost.change}
