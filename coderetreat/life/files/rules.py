"""The rule a file names, which must be Life, and the board that may follow it."""

import re

from coderetreat.life.boards import Board, sized_board
from coderetreat.life.files.pattern import RefusalError, quote
from coderetreat.system.errors import InputError

LIFE = re.compile(r"life|b3/?s(23|32)|s(23|32)/?b3|(23|32)/3")
BOARD = re.compile(r"([pt])([0-9]{1,20})(?:,([0-9]{1,20})?)?")  # as in Golly, T20 is T20,20


def read_rule(text: str, line: int) -> Board | None:
    rule, colon, suffix = "".join(text.lower().split()).partition(":")
    if not LIFE.fullmatch(rule):
        raise RefusalError(line, f"the rule {quote(text)} is not Life (B3/S23)")
    if not colon:
        return None
    found = BOARD.fullmatch(suffix)
    if not found:
        raise RefusalError(line, f"the board in {quote(text)} is not supported; use :Pw,h or :Tw,h")
    try:
        return sized_board(int(found[2]), int(found[3] or found[2]), wraps=found[1] == "t")
    except InputError as error:
        raise RefusalError(line, f"the board in {quote(text)} is not supported: {error}") from None
