"""The test-first steps that lead to a kata, read from its steps.md."""

import re
from dataclasses import dataclass

from coderetreat.catalogue.diffs import Files, applied
from coderetreat.catalogue.folders import is_variant, kata_folder
from coderetreat.system.errors import InputError

STEP = re.compile(
    r"\d+\. (?P<kind>Red|Green|Refactor): (?P<title>[^\n]+)\n"
    r"(?P<reason>.+?)^```diff\n(?P<diff>.*?)^```\s*",
    re.DOTALL | re.MULTILINE,
)


@dataclass(frozen=True)
class Step:
    kind: str  # red, green or refactor
    title: str
    reason: str  # Markdown, on one line
    files: Files  # as they are after this step

    @property
    def light(self) -> str:
        return "red" if self.kind == "red" else "green"


def steps_of(kata: str) -> list[Step]:
    path = kata_folder(kata) / "steps.md"
    if is_variant(kata) or not path.is_file():
        return []
    steps = []
    files: Files = {}
    _introduction, *sections = re.split(r"(?m)^## ", path.read_text(encoding="utf-8"))
    for number, section in enumerate(sections, 1):
        where = f"Step {number} of {path}"
        found = STEP.match(section)
        if not found:
            raise InputError(
                f"{where} needs a heading such as `## {number}. Red: a title`, a reason and a diff."
            )
        files = applied(found["diff"], files, where)
        reason = " ".join(found["reason"].split())
        steps.append(Step(found["kind"].lower(), found["title"], reason, files))
    return steps
