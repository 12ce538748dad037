"""What the user got wrong: the error that says so, and where a typed TOML file goes wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import tomli  # before Python 3.14, tomllib gives an error's line only in its wording

LONGEST_TOML_STATEMENT = 500  # lines


class InputError(ValueError):
    """Its message names the cause, and is all that the user is shown."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    names = list(known)
    close = get_close_matches(str(name).lower(), names, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return InputError(f"Unknown {kind} {name!r}.{guess} Known: {', '.join(names)}.")


def too_new(version: object, ours: int) -> str:
    return f"version {version} is from a newer coderetreat; this one reads {ours}."


def require_kinds(table: dict[str, Any], kinds: dict[str, tuple[tuple[type, ...], str]]) -> None:
    """`kinds` maps each known key to its types and their description. A list holds only text."""
    for key, value in table.items():
        if key not in kinds:
            raise unknown("key", key, kinds)
        types, in_words = kinds[key]
        items = value if isinstance(value, list) else []
        if type(value) not in types or not all(isinstance(item, str) for item in items):
            raise InputError(f"{key} must be {in_words}.")


@dataclass(frozen=True)
class TomlError:
    """Lines are counted from 1. The two differ inside a list or a text of several lines."""

    cause: str
    line: int  # where reading stopped
    first_line: int  # where that statement began


def values_or_error(lines: list[str], file: str) -> dict[str, Any] | TomlError:
    try:
        return _loads(lines)
    except tomli.TOMLDecodeError as error:
        line = min(error.lineno, len(lines))
        return TomlError(error.msg, line, _start_of_the_statement(lines, line))
    except (ValueError, RecursionError):
        raise InputError(f"{file}: a value in it is too long, or nested too deeply.") from None


def _start_of_the_statement(lines: list[str], line: int) -> int:
    for start in range(line, max(0, line - LONGEST_TOML_STATEMENT), -1):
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
