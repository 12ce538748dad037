"""Reading patterns drawn as pictures, by a program or by hand."""

import re

from coderetreat.life.files.pattern import (
    Pattern,
    RefusalError,
    refuse_character,
    refuse_too_many,
)

LIVE_MARKS = "O*#Xxo1"
LIVE = re.compile(f"[{LIVE_MARKS}]")
NOT_A_MARK = re.compile(f"[^{LIVE_MARKS}._0 -]")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("!")


def read_plaintext(lines: list[str]) -> Pattern:
    rows = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if not is_comment(line)]
    first = next((index for index, (_, row) in enumerate(rows) if row), len(rows))
    indents = {row[: len(row) - len(row.lstrip())] for _, row in rows if row}
    common = min(indents, key=len, default="")
    cells = 0
    for number, row in rows:
        if row and not row.startswith(common):
            raise RefusalError(number, "tabs and spaces are mixed, so the columns are unclear")
        if stray := NOT_A_MARK.search(row, len(common)):
            raise refuse_character(stray[0], number, "a plaintext picture")
        cells += sum(map(row.count, LIVE_MARKS))
        refuse_too_many(cells, number)
    return Pattern(
        frozenset(
            (mark.start() - len(common), y)
            for y, (_, row) in enumerate(rows[first:])
            for mark in LIVE.finditer(row)
        )
    )
