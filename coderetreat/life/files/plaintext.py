"""Reading patterns drawn as pictures, by a program or by hand."""

import re
from collections.abc import Iterator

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
    rows = list(_rows(lines))
    indent = min((row[: len(row) - len(row.lstrip())] for _, _, row in rows), key=len, default="")
    cells = 0
    for number, _, row in rows:
        if not row.startswith(indent):
            raise RefusalError(number, "tabs and spaces are mixed, so the columns are unclear")
        if stray := NOT_A_MARK.search(row, len(indent)):
            raise refuse_character(stray[0], number, "a plaintext picture")
        cells += sum(map(row.count, LIVE_MARKS))
        refuse_too_many(cells, number)
    top = rows[0][1] if rows else 0
    marks = ((mark, y) for _, y, row in rows for mark in LIVE.finditer(row))
    return Pattern(frozenset((mark.start() - len(indent), y - top) for mark, y in marks))


def _rows(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each row that is not blank: its line in the file, its height in the picture, its marks."""
    comments = 0
    for number, row in enumerate(map(str.rstrip, lines), 1):
        if row and is_comment(row):
            comments += 1
        elif row:
            yield number, number - comments, row
