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
    for line, text in rows:
        if re.search(r"\b1[01]", text) and not any(re.search(r"\b0\d", each) for _, each in rows):
            cause = (
                "this could be x and y, or a row of a picture. For x and y, begin with #Life 1.06"
            )
            raise RefusalError(line, cause)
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
    strings = ["".join(each) for each in STRING.findall(groups[0][1])] if len(groups) == 1 else []
    if any(len(each) > 1 for each in strings):  # a string for each row
        return read_rows(
            [Row(groups[0][0], y, each) for y, each in enumerate(strings) if each.strip()]
        )
    return read_rows([Row(line, y, _marks(items, line)) for y, (line, items) in enumerate(groups)])


def _marks(items: str, line: int) -> str:
    words = ["".join(each).strip() for each in STRING.findall(items)] or items.replace(
        ",", " "
    ).split()
    marks = [WORDS.get(word.lower(), word) for word in words]
    if long := next((mark for mark in marks if len(mark) > 1), None):
        raise RefusalError(line, f"{quote(long)} is not a cell. Use 0 and 1")
    return "".join(marks) or "."
