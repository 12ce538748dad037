"""Reading run-length encoded patterns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from coderetreat.life.boards import Board
from coderetreat.life.cells import Cell
from coderetreat.life.files.pattern import (
    NUMBER,
    Pattern,
    RefusalError,
    quote,
    refuse_character,
    refuse_too_many,
)
from coderetreat.life.files.rules import read_rule

LIVE, DEAD = "oAxyz", "b."
HEADER_START = re.compile(r"\s*x\s*=", re.IGNORECASE)
HEADER = re.compile(r"x=([0-9]{1,100}),?y=([0-9]{1,100}),?(?:rule=(.*))?", re.IGNORECASE)
PLACEMENT = re.compile(r"#[PR](?=[\s0-9+-]|$)(.*)")
POSITION = re.compile(rf"\s*({NUMBER})[\s,]+({NUMBER})(\s|$)")
ITEM = re.compile(r"([0-9]*+)([^0-9])(\2*+)")  # a count, a tag, and any repeats of the tag


@dataclass
class _Parts:
    size: Cell | None = None
    position: Cell | None = None
    board: Board | None = None
    board_line: int = 1
    has_ended: bool = False
    body: list[tuple[int, str]] = field(default_factory=list)


def read_rle(lines: list[str]) -> Pattern:
    parts = _parts(lines)
    _count_before_building(parts.body)
    left, top = _corner(parts)
    cells = frozenset((left + x, top + y) for _, y, run in _runs(parts.body) for x in run)
    warning = None if parts.has_ended else "it does not end with !, so it may have been cut short"
    return Pattern(cells, parts.board, parts.board_line, warning)


def _parts(lines: list[str]) -> _Parts:
    parts = _Parts()
    for number, line in enumerate(map(str.strip, lines), 1):
        is_at_top = not parts.body and parts.size is None
        if line.startswith("#"):
            _read_directive(line, number, parts)
        elif is_at_top and HEADER_START.match(line):
            _read_header(line, number, parts)
        elif line and not (is_at_top and line.startswith("!")):  # a comment, as in plaintext
            items, end, _ = line.partition("!")
            parts.body.append((number, "".join(items.split())))
            if end:
                parts.has_ended = True
                break
    if not parts.body and parts.size != (0, 0):
        raise RefusalError(len(lines), "the file ends before any cells")
    return parts


def _read_header(line: str, number: int, parts: _Parts) -> None:
    header = HEADER.fullmatch("".join(line.split()))
    if not header:
        raise RefusalError(number, f"the header {quote(line)} is not x = W, y = H, rule = R")
    parts.size = int(header[1]), int(header[2])
    if header[3] is not None:
        _read_rule(header[3], number, parts)


def _read_rule(text: str, number: int, parts: _Parts) -> None:
    if board := read_rule(text, number):
        parts.board, parts.board_line = board, number


def _read_directive(line: str, number: int, parts: _Parts) -> None:
    if re.match(r"#r[\s0-9]|#r[BS][0-9]|#R\s*[BbSs]?[0-9]*/", line):
        _read_rule(line[2:], number, parts)
    elif found := PLACEMENT.match(line) or re.match(r"(?i)#CXRLE.*?\bPos\s*=(.*)", line):
        position = POSITION.match(found[1] or "0 0")
        if not position:
            raise RefusalError(number, f"{quote(line)} does not give a position as two numbers")
        if parts.body:
            raise RefusalError(number, "a position after the cells have begun is not supported")
        parts.position = int(position[1]), int(position[2])


def _corner(parts: _Parts) -> Cell:
    """Where the pattern's top-left goes. As in Golly, a file measures from its board's centre."""
    if parts.board is None:
        return parts.position or (0, 0)
    width, height = parts.size or (0, 0)
    if parts.position is None and (width, height) == (0, 0):
        return 0, 0
    x, y = parts.position or (-(width // 2), -(height // 2))
    return x + parts.board.width // 2, y + parts.board.height // 2


def _count_before_building(body: list[tuple[int, str]]) -> None:
    tags = 0
    for number, items in body:  # each live tag is at least one cell, and these are quick to count
        tags += sum(map(items.count, LIVE))
        refuse_too_many(tags, number)
    cells = 0
    for number, _, run in _runs(body):
        cells += run.stop - run.start
        refuse_too_many(cells, number)


def _runs(body: list[tuple[int, str]]) -> Iterator[tuple[int, int, range]]:
    """Each run of live cells: its line in the file, its row, and its columns."""
    x = y = 0
    carried = ""  # a count may be split over lines
    for number, line in body:
        items = (carried + line).rstrip("0123456789")
        carried = (carried + line)[len(items) :]
        _refuse_absurd(carried, number)
        for item in ITEM.finditer(items):
            digits, tag, repeats = item.groups()
            count = (_count(digits, number) if digits else 1) + len(repeats)
            if tag in LIVE:
                yield number, y, range(x, x + count)
                x += count
            elif tag in DEAD:
                x += count
            elif tag == "$":
                x, y = 0, y + count
            else:
                raise refuse_character(tag, number, "RLE")
    if carried:
        raise RefusalError(
            body[-1][0], f"the count {carried} has no b, o or $ after it; the file may be cut short"
        )


def _count(digits: str, number: int) -> int:
    _refuse_absurd(digits, number)
    if int(digits) == 0:
        raise RefusalError(number, "a count of 0")
    return int(digits)


def _refuse_absurd(digits: str, number: int) -> None:
    if len(digits) > 100:
        raise RefusalError(number, "a count of more than 100 digits")
