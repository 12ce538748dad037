"""Reading patterns drawn as pictures, by a program or by hand."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from coderetreat.life.files.pattern import (
    Pattern,
    RefusalError,
    refuse_character,
    refuse_too_many,
)

LIVE_MARKS, DEAD_MARKS = "O*#Xxo1", "._0-"
LIVE, DEAD = re.compile(f"[{LIVE_MARKS}]"), re.compile(f"[{DEAD_MARKS}]")
NOT_A_MARK = re.compile(f"[^ {LIVE_MARKS}{DEAD_MARKS}]")
NOT_IN_A_PICTURE = re.compile(f"[^ \t,;{LIVE_MARKS}{DEAD_MARKS}]")
SEPARATOR, TWO_TOGETHER = re.compile("[,;\t]"), re.compile(r"\S\S")


class Row(NamedTuple):
    line: int  # in the file
    y: int
    marks: str


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("!")


def read_plaintext(lines: list[str]) -> Pattern:
    return read_rows(list(_rows(lines)))


def read_rows(rows: list[Row]) -> Pattern:
    rows = _without_spacing(_without_indent(rows))
    cells, live_marks = 0, ""
    for line, _, marks in rows:
        if stray := NOT_A_MARK.search(marks):
            raise refuse_character(stray[0], line, "a plaintext picture")
        live_marks += "".join(
            mark for mark in LIVE_MARKS if mark in marks and mark not in live_marks
        )
        if len(live_marks) > 1:
            both = "both {!r} and {!r} are marks for a live cell".format(*live_marks)
            raise RefusalError(line, f"{both}, so it is unclear which are dead. Use . for those")
        cells += sum(map(marks.count, live_marks))
        refuse_too_many(cells, line)
    top = rows[0].y if rows else 0
    return Pattern(
        frozenset((mark.start(), y - top) for _, y, row in rows for mark in LIVE.finditer(row))
    )


def _rows(lines: list[str]) -> Iterator[Row]:
    """Each row that is not blank."""
    comments = 0
    for number, row in enumerate(map(str.rstrip, lines), 1):
        if row and is_comment(row):
            comments += 1
        elif row:
            yield Row(number, number - comments, row)


def _without_indent(rows: list[Row]) -> list[Row]:
    indents = (row.marks.removesuffix(row.marks.lstrip()) for row in rows)
    indent = min(indents, key=len, default="")
    for row in rows:
        if not row.marks.startswith(indent):
            raise RefusalError(row.line, "tabs and spaces are mixed, so the columns are unclear")
    return [row._replace(marks=row.marks[len(indent) :]) for row in rows] if indent else rows


def _without_spacing(rows: list[Row]) -> list[Row]:
    if any(SEPARATOR.search(row.marks.lstrip()) for row in rows):
        return [row._replace(marks=_fields_of(row)) for row in rows]
    spaced = [
        row for row in rows if " " in row.marks.lstrip() and not TWO_TOGETHER.search(row.marks)
    ]
    # A space may separate marks, or be a dead cell. It is a dead cell if the picture has no other
    # mark for one, except among 1s, where a dead cell would have been written as 0.
    has_dead_marks = any(DEAD.search(row.marks) for row in rows)
    is_all_ones = all(re.fullmatch("1( 1)*", row.marks) for row in rows)
    if not spaced or not (has_dead_marks or is_all_ones):
        return rows
    unlike = next(
        (row for row in rows if row.marks[0] == " " or TWO_TOGETHER.search(row.marks)), None
    )
    if unlike is None:
        return [row._replace(marks=row.marks.replace(" ", "")) for row in rows]
    if any(DEAD.search(row.marks) for row in spaced):
        cause = (
            f"line {spaced[0].line} has spaces between its marks, and this one does not match it"
        )
        raise RefusalError(unlike.line, f"{cause}, so the columns are unclear")
    return rows


def _fields_of(row: Row) -> str:
    """An empty field, as a spreadsheet leaves, is dead."""
    fields = [field.strip() for field in SEPARATOR.split(row.marks)]
    if sum(map(bool, fields)) == 1 and fields[0]:  # a whole row, and perhaps a comma after it
        return fields[0].replace(" ", "") if DEAD.search(fields[0]) else fields[0]
    if any(len(field) > 1 for field in fields):
        raise RefusalError(row.line, "between two commas or tabs there must be just one mark")
    return "".join(field or "." for field in fields)
