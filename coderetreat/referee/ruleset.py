"""Which rules are in force."""

from dataclasses import dataclass

from coderetreat.referee.constraints import ALIASES, NAMES, rules_of
from coderetreat.referee.rules import Rule
from coderetreat.system.errors import unknown


@dataclass(frozen=True)
class Ruleset:
    constraints: tuple[str, ...] = ()
    strict: bool = False
    allow: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.constraints:
            if name not in NAMES:
                raise unknown("constraint", name, NAMES)
        for name in self.allow:
            known = sorted({rule.name for constraint in NAMES for rule in rules_of(constraint)})
            if name not in known:
                raise unknown("rule", name, known)

    def in_force(self, constraint: str) -> list[Rule]:
        """A strict rule takes the place of a standard one of the same name."""
        at_level = (rule for rule in rules_of(constraint) if self.strict or not rule.strict)
        return list({rule.name: rule for rule in at_level if rule.name not in self.allow}.values())

    def waived(self, constraint: str) -> list[Rule]:
        names = {rule.name for rule in self.in_force(constraint)}
        waived = (rule for rule in reversed(rules_of(constraint)) if rule.name not in names)
        return list({rule.name: rule for rule in waived}.values())[::-1]

    def __str__(self) -> str:
        level = " (strict)" if self.strict else ""
        allowed = f", allowing {', '.join(self.allow)}" if self.allow else ""
        spoken = {name: alias for alias, name in ALIASES.items()}
        return ", ".join(spoken.get(name, name) for name in self.constraints) + level + allowed
