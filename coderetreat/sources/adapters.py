"""Recognising an adapter: a few lines that say how to call a pair's code, and are no part of it."""

import re
from pathlib import PurePosixPath

ADAPTER = "adapter.py"
DEFINES_A_NAME = re.compile(
    r"^(?:(?:async +)?def +|from .+ import .*)?"
    r"\b(?:build|step|read|generations|next_generation|next_gen|next_state)\b",
    re.MULTILINE,
)


def is_an_adapter(name: str, text: str) -> bool:
    """`name` is the file's path in the pair's folder. Its text need not parse."""
    return PurePosixPath(name) == PurePosixPath(ADAPTER) and bool(DEFINES_A_NAME.search(text))
