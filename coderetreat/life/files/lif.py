"""Reading Life 1.05, which is blocks of pictures, and Life 1.06, which is a list of cells."""

import re

from coderetreat.life.cells import Cell
from coderetreat.life.files.pattern import (
    MOST_CELLS,
    NUMBER,
    Pattern,
    RefusalError,
    quote,
    refuse_character,
    refuse_too_many,
)
from coderetreat.life.files.rules import read_rule

PAIR = re.compile(rf"({NUMBER})\s+({NUMBER})")
DIRECTIVE = re.compile(r"#([PR])(?=[\s0-9+/-]|[BS][0-9]|$)\s*(.*)", re.IGNORECASE)


def read_life_105(lines: list[str]) -> Pattern:
    rows: list[tuple[int, int, str]] = []
    left = y = count = 0
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#"):
            if position := _directive(line, number):
                left, y = position
        elif line:
            if stray := re.search(r"[^.*]", line):
                raise refuse_character(stray[0], number, "Life 1.05")
            count += line.count("*")
            refuse_too_many(count, number)
            rows.append((left, y, line))
            y += 1
    return Pattern(
        frozenset((x + star.start(), y) for x, y, row in rows for star in re.finditer(r"\*", row))
    )


def read_life_106(lines: list[str]) -> Pattern:
    _count_before_building(lines)
    cells = set()
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#"):
            if _directive(line, number) not in (None, (0, 0)):
                raise RefusalError(number, "Life 1.06 has no #P blocks")
        elif line:
            cells.add(_pair(line, number))
    return Pattern(frozenset(cells))


def _count_before_building(lines: list[str]) -> None:
    if len(lines) > MOST_CELLS:
        distinct = set()
        for number, line in enumerate(lines, 1):
            if line.lstrip()[:1] not in "#":
                distinct.add(line)
                refuse_too_many(len(distinct), number)


def _directive(line: str, number: int) -> Cell | None:
    """The position that a #P line gives. A #R line must give Life."""
    found = DIRECTIVE.match(line)
    if not found:
        return None
    if found[1] in "Pp":
        return _pair(found[2] or "0 0", number)
    if read_rule(found[2], number):
        raise RefusalError(number, f"the board in {quote(found[2])} is supported only in RLE")
    return None


def _pair(text: str, number: int) -> Cell:
    if found := PAIR.fullmatch(text):
        return int(found[1]), int(found[2])
    raise RefusalError(number, f"{quote(text)} is not two whole numbers, x and y")
