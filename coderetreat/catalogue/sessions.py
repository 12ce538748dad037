"""What each session is. Cards, hints, a pair's README and the docs all read it from here."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from coderetreat.referee.constraints import (
    ALIASES,
    BUILT_IN,
    NAMES,
    NO_CONSTRAINT,
    TEXTS,
    display_name,
)
from coderetreat.referee.ruleset import Ruleset
from coderetreat.system.errors import InputError, require_kinds, unknown
from coderetreat.system.text import decode

KINDS = {str: "text", list: "a list of texts", bool: "true or false", dict: "a table"}


@dataclass(frozen=True)
class Session:
    name: str
    title: str
    constraint: str
    why: str = ""
    hints: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    fine: list[str] = field(default_factory=list)
    aim: str = ""  # this and the next three are for the facilitator's sheet
    complaint: str = ""
    watch_for: str = ""
    ask: str = ""
    unseen: str = ""  # what the referee cannot see
    fine_unless_strict: list[str] = field(default_factory=list)
    # For a line of `fine`, or one of its rules: the other rules that forbid it too.
    overruled_by: dict[str, list[str]] = field(default_factory=dict)
    # For a line of `fine`: the constraints and activities that forbid it in words, with no rule.
    overruled_by_cards: dict[str, list[str]] = field(default_factory=dict)
    model_is_strict: bool = False
    strict_variant: str = ""  # one that meets the strict level, if the model answer does not
    needs_the_plane: bool = False

    def allowed(self, ruleset: Ruleset, activities: tuple[str, ...] = ()) -> list[str]:
        """What its card may call allowed, given all else that the session asks for."""
        lenient = [] if ruleset.strict else self.fine_unless_strict
        cards = {*ruleset.constraints, *activities}
        fine = [
            line
            for line in (*self.fine, *lenient)
            if not self._is_overruled(line, ruleset)
            and cards.isdisjoint(self.overruled_by_cards.get(line, []))
        ]
        return fine + self.switched_off(ruleset)

    def switched_off(self, ruleset: Ruleset) -> list[str]:
        waived = ruleset.waived(self.name)
        return [rule.what for rule in waived if not self._is_overruled(rule.name, ruleset)]

    def _is_overruled(self, allowance: str, ruleset: Ruleset) -> bool:
        return not ruleset.names_in_force.isdisjoint(self.overruled_by.get(allowance, []))


@cache
def session(name: str) -> Session:
    path = TEXTS / f"{name}.toml"
    try:
        data = path.read_bytes()
        table = tomllib.loads(data.decode() if name in (*BUILT_IN, NO_CONSTRAINT) else decode(data))
        _validate(table)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return Session(name, **table)


def _validate(table: dict[str, Any]) -> None:
    for key in ("title", "constraint"):
        if key not in table:
            raise InputError(f'it needs a line such as: {key} = "some words"')
    types = {key: type(blank) for key, blank in vars(Session("", "", "")).items() if key != "name"}
    require_kinds(table, {key: ((kind,), KINDS[kind]) for key, kind in types.items()})


def constraint_named(name: str) -> str:
    constraint = ALIASES.get(name, name)
    if constraint not in NAMES:
        raise unknown("session", name, map(display_name, NAMES))
    return constraint
