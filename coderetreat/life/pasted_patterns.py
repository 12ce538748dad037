"""Reading a pattern that is drawn as a picture, or pasted from code as rows or cells."""

import re
from typing import NamedTuple

from coderetreat.life.pattern_formats import (
    NUMBER,
    Pattern,
    RefusalError,
    quote,
    refuse_character,
    refuse_too_many,
)

LIVE_MARKS, DEAD_MARKS = "O*#Xxo1", "._0-"
LIVE, DEAD = re.compile(f"[{LIVE_MARKS}]"), re.compile(f"[{DEAD_MARKS}]")
NOT_A_MARK = re.compile(f"[^ {LIVE_MARKS}{DEAD_MARKS}]")
NOT_IN_A_PICTURE = re.compile(f"[^ \t,;{LIVE_MARKS}{DEAD_MARKS}]")
SEPARATOR, TWO_TOGETHER = re.compile("[,;\t]"), re.compile(r"\S\S")

OPENING = re.compile(r"\s*(?:[\w .:\[\]<>]+=)?\s*[\w.]*[\[({]")
INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
STRING = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'")
COMMENT = re.compile(r"(?m)(^|[,\[\]{}()])[ \t]*(#|//) [^\"'\n]*$")
PAIR = re.compile(rf"\s*\(?\s*({NUMBER})\s*[\s,;]\s*({NUMBER})\s*\)?,?\s*")
WORDS = {"true": "1", "false": "0", "1.": "1", "0.": "0", "1.0": "1", "0.0": "0", "": "."}


class Row(NamedTuple):
    line: int  # in the file
    y: int
    marks: str


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("!")


def read_plaintext(lines: list[str]) -> Pattern:
    rows, comments = [], 0
    for number, row in enumerate(map(str.rstrip, lines), 1):
        if is_comment(row):
            comments += 1
        elif row:
            rows.append(Row(number, number - comments, row))
    return read_rows(rows)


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


def is_a_list(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip()[:1] not in "#!"), "")
    return bool(OPENING.match(first[:200]))


def are_coordinates(rows: list[tuple[int, str]]) -> bool:
    """Whether each line is the x and y of a cell.

    If all the numbers are 0 or 1, the lines are taken for a picture that is two cells wide.
    """
    if not rows or not all(PAIR.fullmatch(text) for _, text in rows):
        return False
    if any(re.search(r"[2-9+(-]", text) for _, text in rows):
        return True
    if any(re.search(r"\b0\d", text) for _, text in rows):  # no number is written as 01
        return False
    for line, text in rows:
        if re.search(r"\b1[01]", text):
            doubt = "this could be x and y, or a row of a picture"
            raise RefusalError(line, f"{doubt}. For x and y, begin with #Life 1.06")
    return False


def read_coordinates(rows: list[tuple[int, str]]) -> Pattern:
    refuse_too_many(len({text for _, text in rows}), rows[-1][0])
    pairs = (PAIR.fullmatch(text) for _, text in rows)
    return Pattern(frozenset((int(pair[1]), int(pair[2])) for pair in pairs if pair))


def read_list(lines: list[str]) -> Pattern:
    text = COMMENT.sub(r"\1", "\n".join("" if line[:1] in "#!" else line for line in lines))
    start = text.find("=", 0, 200) + 1 if re.match(r"[^\"']{1,200}=\s*[\w.]*[\[({]", text) else 0
    brackets = STRING.sub("", text[start:])
    if sum(map(brackets.count, "[({")) != sum(map(brackets.count, "])}")):
        raise RefusalError(len(lines), "the brackets do not match; the list may be cut short")
    groups, line, at = [], 1, 0
    for group in INNERMOST.finditer(text, start):
        line, at = line + text.count("\n", at, group.start()), group.start()
        groups.append((line, group[1]))
    between = re.sub(r"^\s*[\w.]*|dtype=[\w.]+", "", INNERMOST.sub("", text[start:]))
    if stray := re.search(r"[^\s,;\[\](){}]+", between):
        raise RefusalError(1, f"{quote(stray[0])} is not part of a list of rows")
    if are_coordinates(groups):
        return read_coordinates(groups)
    if re.search(r"^\s*[\[{]?\s*\(\s*[01]\s*,\s*[01]\s*\)", text[start:]):
        raise RefusalError(1, "these could be cells or rows. Write x y lines under #Life 1.06")
    if len(groups) == 1:
        line, items = groups[0]
        strings = _strings_in(items)
        if any(len(string) > 1 for string in strings):  # a string for each row
            return read_rows([Row(line, y, row) for y, row in enumerate(strings) if row.strip()])
    return read_rows([Row(line, y, _marks(items, line)) for y, (line, items) in enumerate(groups)])


def _strings_in(items: str) -> list[str]:
    return [double or single for double, single in STRING.findall(items)]


def _marks(items: str, line: int) -> str:
    words = [string.strip() for string in _strings_in(items)] or items.replace(",", " ").split()
    marks = [WORDS.get(word.lower(), word) for word in words]
    for mark in marks:
        if len(mark) > 1:
            raise RefusalError(line, f"{quote(mark)} is not a cell. Use 0 and 1")
    return "".join(marks) or "."
