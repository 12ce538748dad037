"""Reading what people paste from their code: a list of rows, or of cells."""

import re

from coderetreat.life.files.pattern import NUMBER, Pattern, RefusalError, quote, refuse_too_many
from coderetreat.life.files.plaintext import Row, read_rows

OPENING = re.compile(r"\s*(?:[\w .:\[\]<>]+=)?\s*[\w.]*[\[({]")
INNERMOST = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
STRING = re.compile(r"\"([^\"\n]*)\"|'([^'\n]*)'")
COMMENT = re.compile(r"(?m)(^|[,\[\]{}()])[ \t]*(#|//) [^\"'\n]*$")
PAIR = re.compile(rf"\s*\(?\s*({NUMBER})\s*[\s,;]\s*({NUMBER})\s*\)?,?\s*")
WORDS = {"true": "1", "false": "0", "1.": "1", "0.": "0", "1.0": "1", "0.0": "0", "": "."}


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
