"""The plans that `day` knows by name."""

from pathlib import Path

FOLDER = Path(__file__).with_name("plans")
NAMES = ("beginners", "regulars", "evening", "remote")


def plan_text(name: str) -> bytes:
    """The plan, and below it the notes on what a plan may say."""
    return b"".join((FOLDER / file).read_bytes() for file in (f"{name}.toml", "notes.toml"))
