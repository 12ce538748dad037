"""Making generation 0 from a built-in name or a file. A file's content decides its format."""

import gzip
import io
import os
import random
import re
import sys
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from coderetreat.life.pasted_patterns import (
    NOT_IN_A_PICTURE,
    are_coordinates,
    is_a_list,
    is_comment,
    read_coordinates,
    read_list,
    read_plaintext,
)
from coderetreat.life.pattern_formats import (
    HEADER_START,
    MOST_CELLS,
    Pattern,
    RefusalError,
    quote,
    read_life_105,
    read_life_106,
    read_rle,
)
from coderetreat.life.worlds import Board, World
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.text import decode

BUILT_IN = {
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "boat": "2o$obo$bo!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "pulsar": "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
    "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "glider": "obo$b2o$bo!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "r-pentomino": "bo$2o$b2o!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "gosper-gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "queen-bee": "2o$2bo$3bo$3bo$3bo$2bo$2o!",
    "queen-bee-shuttle": "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
}

MOST_BYTES = 64 * 1024**2
Reader = Callable[[list[str]], Pattern]

LIFE_VERSIONS: dict[str, Reader] = {"1.05": read_life_105, "1.06": read_life_106}
OTHER_FORMATS = {"[M2]": "Macrocell", "#MCell": "MCell", "PK\x03\x04": "zip", "{\\rtf": "RTF"}

NAMES = (*BUILT_IN, "random")
RANDOM_BOARD = Board(80, 80)
DENSITY = 1 / 6


def soup(board: Board, density: float, seed: int | None) -> World:
    """A random world, in which `density` is each cell's chance of being live."""
    if board.width * board.height * density > MOST_CELLS:
        raise InputError(f"A {board} at density {density:.3g} passes {MOST_CELLS:,} live cells.")
    chance = random.Random(seed)
    return frozenset(cell for cell in board.box if chance.random() < density)


def read_pattern(stream: BinaryIO, name: str) -> Pattern:
    try:
        lines = _lines(_unpacked(stream, name))
        return _reader(lines)(lines)
    except RefusalError as refusal:
        raise InputError(f"{name}, {refusal}.") from None


def _unpacked(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(MOST_BYTES + 1)
    if data.startswith(b"\x1f\x8b") and len(data) <= MOST_BYTES:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name}: the gzip file is damaged: {error}.") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"{name}: more than {MOST_BYTES // 1024**2} MB once unpacked.")
    return data


def _lines(data: bytes) -> list[str]:
    text = decode(data)
    if "\0" in text and {"\0"} in (set(text[::2]), set(text[1::2])):
        text = text.replace("\0", "")  # UTF-16 with no byte-order mark, too short to be detected
    # DOS ends a file with Ctrl-Z, and text copied from a web page has no-break spaces.
    text = text.rstrip("\x1a \t\r\n").replace("\xa0", " ").replace("\ufeff", "")
    for line_end in ("\r\r\n", "\r\n", "\r"):  # the first is CRLF, converted twice
        text = text.replace(line_end, "\n")
    return text.split("\n")


def _reader(lines: list[str]) -> Reader:
    if lines == [""]:
        raise RefusalError(1, "the file is empty")
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and (reader := _declared(line, number)):
            return reader
        if line and line[0] not in "#!":
            break
    return _undeclared(lines)


def _declared(line: str, number: int) -> Reader | None:
    for opening, form in OTHER_FORMATS.items():
        if line.startswith(opening):
            raise RefusalError(number, f"the {form} format is not supported; save it as RLE")
    if version := re.match(r"(?i)#\s*life\s*([0-9]+\.[0-9]+)", line):
        if version[1] not in LIFE_VERSIONS:
            raise RefusalError(number, f"the format {quote(line)} is not supported")
        return LIFE_VERSIONS[version[1]]
    return read_rle if HEADER_START.match(line) and not is_a_list([line]) else None


def _undeclared(lines: list[str]) -> Reader:
    stripped = enumerate(map(str.strip, lines), 1)
    numbered = [(number, row) for number, row in stripped if row and not is_comment(row)]
    rows = [row for _, row in numbered]
    uncommented = [(number, row) for number, row in numbered if not re.match("#.*[a-nA-N]", row)]
    if are_coordinates(uncommented):
        return lambda _: read_coordinates(uncommented)
    if is_a_list(lines):
        return read_list
    if not any(map(NOT_IN_A_PICTURE.search, rows)):
        return read_plaintext
    body = [row for row in rows if not row.startswith("#")]
    if not body or any(re.search(r"[$b2-9A]|!$", row) for row in body):
        is_numbers = bool(body) and not any(re.search(r"[^\d\s,;.+-]", row) for row in body)
        return read_life_106 if is_numbers else read_rle  # its error names the bad line
    # There is a stray character, but no sure sign of RLE. The RLE reader would join several rows
    # into one, so those go to the plaintext reader, whose error names the character.
    return read_plaintext if len(body) > 1 or len(body) == len(rows) else read_rle


@dataclass(frozen=True)
class Start:
    name: str
    world: World
    board: Board | None
    warning: str | None = None


def random_start(
    size: Board | None, edges: str | None, density: float | None, seed: int | None
) -> Start:
    board = replace(size or RANDOM_BOARD, wraps=edges == "wrap")
    return Start("random", soup(board, DENSITY if density is None else density, seed), board)


def pattern_start(name: str, size: Board | None = None, edges: str | None = None) -> Start:
    title = "standard input" if name == "-" else name
    pattern = _read(name, title)
    board, world = size or pattern.board, pattern.cells
    if board is None:
        if edges == "wrap":
            raise InputError("The infinite plane has no edges to wrap. Give it a --size.")
        return Start(title, world, None, pattern.warning)
    if size:
        try:
            world = size.centred(world)
        except InputError as error:
            raise InputError(f"{title}: {error}.") from None
    elif board.box.clip(world) != world:
        raise InputError(
            f"{title}, line {pattern.board_line}: the pattern does not fit its {board}."
        )
    if edges:
        board = replace(board, wraps=edges == "wrap")
    return Start(title, world, board, pattern.warning)


def _read(name: str, title: str) -> Pattern:
    if name == "-":
        return read_pattern(sys.stdin.buffer, title)
    if name in BUILT_IN:
        return read_pattern(io.BytesIO(BUILT_IN[name].encode()), title)
    if not os.path.exists(name):
        raise InputError(f"There is no such file. {unknown('pattern', name, NAMES)}")
    with Path(name).open("rb") as stream:
        return read_pattern(stream, title)
