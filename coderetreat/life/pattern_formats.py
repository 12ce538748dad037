"""Reading RLE, Life 1.05 and Life 1.06, and writing RLE and plaintext."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from coderetreat.life.pictures import draw
from coderetreat.life.worlds import LONGEST_SIDE, Board, Box, Cell, World, sized_board
from coderetreat.system.errors import InputError
from coderetreat.system.text import shortened

MOST_CELLS = 2_000_000
NUMBER = r"[+-]?[0-9]{1,100}"

LIFE_RULE = re.compile(r"life|b3/?s(23|32)|s(23|32)/?b3|(23|32)/3")
BOARD_SUFFIX = re.compile(r"([pt])([0-9]{1,20})(?:,([0-9]{1,20})?)?")  # as in Golly, T20 is T20,20

LIVE_TAGS, DEAD_TAGS = "oAxyz", "b."
HEADER_START = re.compile(r"\s*x\s*=", re.IGNORECASE)
HEADER = re.compile(r"x=([0-9]{1,100}),?y=([0-9]{1,100}),?(?:rule=(.*))?", re.IGNORECASE)
PLACEMENT = re.compile(r"#[PR](?=[\s0-9+-]|$)(.*)")
POSITION = re.compile(rf"\s*({NUMBER})[\s,]+({NUMBER})(\s|$)")
ITEM = re.compile(r"([0-9]*+)([^0-9])(\2*+)")  # a count, a tag, and any repeats of the tag

PAIR = re.compile(rf"({NUMBER})\s+({NUMBER})")
DIRECTIVE = re.compile(r"#([PR])(?=[\s0-9+/-]|[BS][0-9]|$)\s*(.*)", re.IGNORECASE)

LONGEST_LINE = 70
LARGEST_PICTURE = 4_000_000


@dataclass(frozen=True)
class Pattern:
    cells: World  # if there is a board, measured from its top-left; they may not fit on it
    board: Board | None = None
    board_line: int = 1
    warning: str | None = None


class RefusalError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


def quote(text: str) -> str:
    return repr(shortened(text.strip(), 40))


def refuse_too_many(cells: int, line: int) -> None:
    if cells > MOST_CELLS:
        raise RefusalError(line, f"more than {MOST_CELLS:,} live cells")


def refuse_character(character: str, line: int, form: str) -> RefusalError:
    what = "a byte that is not text" if character == "\ufffd" else repr(character)
    return RefusalError(line, f"unknown character in {form}: {what}")


def read_rule(text: str, line: int) -> Board | None:
    rule, colon, suffix = "".join(text.lower().split()).partition(":")
    if not LIFE_RULE.fullmatch(rule):
        raise RefusalError(line, f"the rule {quote(text)} is not Life (B3/S23)")
    if not colon:
        return None
    found = BOARD_SUFFIX.fullmatch(suffix)
    if not found:
        raise RefusalError(line, f"the board in {quote(text)} is not supported; use :Pw,h or :Tw,h")
    try:
        return sized_board(int(found[2]), int(found[3] or found[2]), wraps=found[1] == "t")
    except InputError as error:
        raise RefusalError(line, f"the board in {quote(text)} is not supported: {error}") from None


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
        tags += sum(map(items.count, LIVE_TAGS))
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
            if tag in LIVE_TAGS:
                yield number, y, range(x, x + count)
                x += count
            elif tag in DEAD_TAGS:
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
    _count_distinct_lines(lines)
    cells = set()
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("#"):
            if _directive(line, number) not in (None, (0, 0)):
                raise RefusalError(number, "Life 1.06 has no #P blocks")
        elif line:
            cells.add(_pair(line, number))
    return Pattern(frozenset(cells))


def _count_distinct_lines(lines: list[str]) -> None:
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


def as_rle(world: World, board: Board | None) -> str:
    """Keeps the position and the board, so that playing the file carries on the run."""
    _refuse_unreadable(world)
    box = Box.bounding(world)
    left, top, suffix = box.left, box.top, ""
    if board:
        left, top = left - board.width // 2, top - board.height // 2
        suffix = f":{'T' if board.wraps else 'P'}{board.width},{board.height}"
    lines = [
        f"#CXRLE Pos={left},{top}",
        f"x = {box.width}, y = {box.height}, rule = B3/S23{suffix}",
        "",
    ]
    for item in _items(world, box):
        if lines[-1] and len(lines[-1]) + len(item) > LONGEST_LINE:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"


def as_plaintext(world: World) -> str:
    _refuse_unreadable(world)
    box = Box.bounding(world)
    if box.width * box.height > LARGEST_PICTURE or max(box.width, box.height) > LONGEST_SIDE:
        raise InputError(
            f"A picture of {box.width:,} by {box.height:,} cells is too large. Use RLE (.rle)."
        )
    return "\n".join(["!Written by coderetreat", *(draw(world, box) or ["."])]) + "\n"


def _refuse_unreadable(world: World) -> None:
    if len(world) > MOST_CELLS:
        raise InputError(
            f"With more than {MOST_CELLS:,} live cells, the file could not be read back."
        )


def _items(world: World, box: Box) -> Iterator[str]:
    x, y = box.left, box.top
    starts = sorted((row, column) for column, row in world if (column - 1, row) not in world)
    for row, start in starts:  # of each unbroken run of live cells, in reading order
        if row > y:
            yield _item(row - y, "$")
            x, y = box.left, row
        end = start + 1
        while (end, row) in world:
            end += 1
        yield _item(start - x, "b") + _item(end - start, "o")
        x = end
    yield "!"


def _item(count: int, tag: str) -> str:
    if count == 0:
        return ""
    return tag if count == 1 else f"{count}{tag}"
