"""The lines that differ between two versions of a program's files."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import unified_diff

Texts = Mapping[str, str | None]  # by file name; None for a file whose text is not known
HUNK = re.compile(r"@@ -(\d+)")


@dataclass(frozen=True)
class Diff:
    file: str
    lines: list[str] | None  # of a unified diff, without its heading; None if it cannot be known

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines or ())


def diffs(before: Texts, after: Texts, context: int = 3) -> list[Diff]:
    """A Diff for each file that differs. A change of line endings is ignored."""
    found = []
    for name in sorted({*before, *after}):
        old, new = before.get(name, ""), after.get(name, "")
        if old is None or new is None:
            found += [Diff(name, None)] if old != new else []
        elif lines := _unified(old.splitlines(), new.splitlines(), context):
            found.append(Diff(name, lines))
    return found


def _unified(old: list[str], new: list[str], context: int) -> list[str]:
    """A unified diff. As in git, an @@ line names the definition in which its hunk begins."""
    lines = list(unified_diff(old, new, n=context, lineterm=""))[2:]
    return [
        f"{line} {_opening_of(old, int(hunk[1]))}".rstrip() if (hunk := HUNK.match(line)) else line
        for line in lines
    ]


def _opening_of(lines: list[str], number: int) -> str:
    first = next(filter(str.strip, lines[max(0, number - 1) :]), "")
    above = (line for line in reversed(lines[:number]) if line[:1].isalpha())
    return next(above, "") if first[:1].isspace() else ""
