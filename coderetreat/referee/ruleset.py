"""Which rules are in force."""

from dataclasses import dataclass, replace

from coderetreat.referee.constraints import NAMES, display_name, rules_of
from coderetreat.referee.rules import Rule
from coderetreat.system.errors import unknown

# Strict rules that add nothing once all of these rules of another constraint are in force.
COVERED_BY = {
    "branch": {"if", "ternary", "match", "comprehension-filter"},
    "loop": {"loop"},
    "primitive-return": {"returns-value"},
}


@dataclass(frozen=True)
class Ruleset:
    constraints: tuple[str, ...] = ()
    strict: bool = False
    allow: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.constraints:
            if name not in NAMES:
                raise unknown("constraint", name, map(display_name, NAMES))
        for name in self.allow:
            known = sorted({rule.name for constraint in NAMES for rule in rules_of(constraint)})
            if name not in known:
                raise unknown("rule", name, known)

    def in_force(self, constraint: str) -> list[Rule]:
        """A strict rule takes the place of a standard one of the same name."""
        at_level = (rule for rule in rules_of(constraint) if self.strict or not rule.strict)
        return list({rule.name: rule for rule in at_level if rule.name not in self.allow}.values())

    @property
    def names_in_force(self) -> set[str]:
        return {rule.name for name in self.constraints for rule in self.in_force(name)}

    def waived(self, constraint: str) -> list[Rule]:
        """The rules that would be in force, if `allow` had not switched them off."""
        unwaived = replace(self, allow=()).in_force(constraint)
        return [rule for rule in unwaived if rule.name in self.allow]

    def harder(self, constraint: str) -> list[Rule]:
        """The rules that the strict level would add, less those that are covered already."""
        strictly = replace(self, strict=True).in_force(constraint)
        added = [rule for rule in strictly if rule not in self.in_force(constraint)]
        return [rule for rule in added if not self._covers(rule)]

    def _covers(self, rule: Rule) -> bool:
        return rule.name in COVERED_BY and COVERED_BY[rule.name] <= self.names_in_force

    def __str__(self) -> str:
        level = " (strict)" if self.strict else ""
        allowed = f", allowing {', '.join(self.allow)}" if self.allow else ""
        return ", ".join(map(display_name, self.constraints)) + level + allowed
