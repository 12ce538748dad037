"""Writes constraints.md from the definitions that the referee and the cards use."""

from pathlib import Path

from coderetreat.catalogue.sessions import session
from coderetreat.referee.constraints import BUILT_IN, rules_of

PAGE = Path(__file__).with_name("constraints.md")
BEGINS = "<!-- The rest is written by make_constraints.py. -->\n"


def section(name: str) -> str:
    about = session(name)
    rows = "".join(
        f"| `{rule.name}` | {'strict' if rule.strict else 'standard'} | {_cell(rule.what)} |\n"
        for rule in rules_of(name)
    )
    opening = f"\n## `{name}`\n\n**{about.title}.** {about.constraint} "
    if not rows:
        return f"{opening}No tool can referee this, so it has no rules.\n"
    level = "strict" if about.model_is_strict else "standard"
    allowed = [*about.fine, *(f"unless strict, {each}" for each in about.fine_unless_strict)]
    return (
        f"{opening}The model answer meets the {level} level.\n\n"
        f"| Rule | Level | Not allowed |\n|---|---|---|\n{rows}\n"
        f"Allowed: {'; '.join(allowed)}.\n\nWhat the referee cannot see: {about.unseen}\n"
    )


def page() -> str:
    introduction, _ = PAGE.read_text(encoding="utf-8").split(BEGINS)
    return introduction + BEGINS + "".join(map(section, BUILT_IN))


def _cell(text: str) -> str:
    return text.replace("|", r"\|")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
