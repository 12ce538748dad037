"""Reading TOML that a person typed, and saying where its first slip is."""

from dataclasses import dataclass
from typing import Any

import tomli  # before Python 3.14, tomllib gives an error's line only in its wording

from coderetreat.system.errors import InputError

LONGEST_STATEMENT = 500  # lines


@dataclass(frozen=True)
class Slip:
    """Lines are counted from 1. The two differ inside a list or a text of several lines."""

    cause: str
    line: int  # where reading stopped
    first_line: int  # where that statement began


def values_or_slip(lines: list[str], file: str) -> dict[str, Any] | Slip:
    try:
        return _loads(lines)
    except tomli.TOMLDecodeError as error:
        line = min(error.lineno, len(lines))
        return Slip(error.msg, line, _start_of_the_statement(lines, line))
    except (ValueError, RecursionError):
        raise InputError(f"{file}: a value in it is too long, or nested too deeply.") from None


def _start_of_the_statement(lines: list[str], line: int) -> int:
    for start in range(line, max(0, line - LONGEST_STATEMENT), -1):
        if is_toml(lines[: start - 1]):
            return start
    return line


def is_toml(lines: list[str]) -> bool:
    try:
        _loads(lines)
    except (ValueError, RecursionError):
        return False
    return True


def _loads(lines: list[str]) -> dict[str, Any]:
    return tomli.loads("\n".join(lines) + "\n")
