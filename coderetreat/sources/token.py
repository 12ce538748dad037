"""A word or a sign in a file that is not Python."""

from typing import NamedTuple

OPENERS, CLOSERS = ("(", "[", "{"), (")", "]", "}")


class Token(NamedTuple):
    text: str
    line: int
    column: int


def change_of_depth(word: str) -> int:
    """How much deeper in brackets the code is after this word."""
    if word in OPENERS:
        return 1
    if word in CLOSERS:
        return -1
    return 0
