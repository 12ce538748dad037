"""Lines of an adapter's source. What is tried, what is run and what is shown are the same lines."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from types import CodeType

Lines = tuple[str, ...]
NAME = re.compile(r"(?<![\w.'])[^\W\d]\w*\b(?!=[^=])")  # not a field, a keyword or a word in quotes
SIZE = {"width", "height", "side"}


def function_source(name: str, parameters: str, lines: Sequence[str]) -> str:
    return f"def {name}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ")


@cache
def compiled(parameters: str, *lines: str) -> CodeType:
    """Code that defines a function called `_`."""
    return compile(function_source("_", parameters, lines), "<string>", "exec")


@cache
def needs(*lines: str) -> frozenset[str]:
    """The variables, modules and helpers that these lines use."""
    return frozenset(NAME.findall("\n".join(lines)))


def needs_a_size(*lines: str) -> bool:
    return bool(needs(*lines) & SIZE)


def needs_a_square(*lines: str) -> bool:
    return "side" in needs(*lines)


def with_its_side(lines: Lines) -> Lines:
    """Defines `side` for lines that use it. Code with one number for its size gets only squares."""
    if needs_a_square(*lines):
        return ("assert width == height", "side = width", *lines)
    return lines
