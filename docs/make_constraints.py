"""Writes constraints.md from the definitions that the referee and the cards use."""

from pathlib import Path

from coderetreat.referee.constraints import NAMES, rules_of
from coderetreat.sessions.definitions import session

PAGE = Path(__file__).with_name("constraints.md")
BEGINS = "<!-- The rest is written by make_constraints.py. -->\n"


def section(name: str) -> str:
    about = session(name)
    rows = "".join(
        f"| `{rule.name}` | {'strict' if rule.strict else 'standard'} | {_cell(rule.what)} |\n"
        for rule in rules_of(name)
    )
    return (
        f"\n## `{name}`\n\n**{about.title}.** {about.constraint} "
        f"The model answer meets the {'strict' if about.model_is_strict else 'standard'} level.\n\n"
        f"| Rule | Level | What counts |\n|---|---|---|\n{rows}\n"
        f"Fine: {'; '.join(about.fine)}.\n\nWhat the referee cannot see: {about.unseen}\n"
    )


def page() -> str:
    introduction, _ = PAGE.read_text(encoding="utf-8").split(BEGINS)
    return introduction + BEGINS + "".join(map(section, NAMES))


def _cell(text: str) -> str:
    return text.replace("|", r"\|")


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
