"""The Pattern that the reader of each format returns, and the errors for a bad file."""

from dataclasses import dataclass

from coderetreat.life.boards import Board
from coderetreat.life.cells import World
from coderetreat.system.text import shortened

MOST_CELLS = 2_000_000
NUMBER = r"[+-]?[0-9]{1,100}"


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
