"""From bytes to a pattern. The content decides the format, never the file's name."""

import gzip
import io
import re
import zlib
from collections.abc import Callable
from typing import BinaryIO

from coderetreat.life.files.lif import read_life_105, read_life_106
from coderetreat.life.files.listed import are_coordinates, is_a_list, read_coordinates, read_list
from coderetreat.life.files.pattern import Pattern, RefusalError, quote
from coderetreat.life.files.plaintext import NOT_IN_A_PICTURE, is_comment, read_plaintext
from coderetreat.life.files.rle import HEADER_START, read_rle
from coderetreat.system.errors import InputError
from coderetreat.system.text import decode

MOST_BYTES = 64 * 1024**2
Reader = Callable[[list[str]], Pattern]

LIFE_VERSIONS: dict[str, Reader] = {"1.05": read_life_105, "1.06": read_life_106}
OTHER_FORMATS = {"[M2]": "Macrocell", "#MCell": "MCell", "PK\x03\x04": "zip", "{\\rtf": "RTF"}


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
