"""The options that say how to call a pair's code, and the record of how it was called."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from coderetreat.life.errors import CodeError
from coderetreat.life.rules import GAMES, Game
from coderetreat.life.solution import Abilities, Extent
from coderetreat.system.commands import Launch

NEVER_ANSWERED = (
    "{line}: {title} was still running here when the try was given up. It may never end, or it may "
    "have been given the wrong thing."
)


class UnfinishedError(CodeError):
    """What would be called is not written yet, which is the normal state of things."""


class UnreadableError(CodeError):
    """A file of theirs does not parse."""

    def __init__(self, message: str, file: str) -> None:
        super().__init__(message)
        self.file = file


class NothingFoundError(CodeError):
    """There is code, but no step or rule was found in it. There may still be one."""


@dataclass(frozen=True)
class BuiltDriver:
    """A driver for code in another language, ready to start."""

    launch: Launch
    title: str  # the adapter's file, or the pair's own command
    text: str = ""  # of the adapter
    names: Sequence[str] = field(default_factory=list)  # the three, in the adapter's language


@dataclass(frozen=True)
class CallOptions:
    """--entry, --shape, --edges, --twist and --adapter."""

    entry: str | None = None
    shape: str | None = None
    edges: str | None = None
    twist: str | None = None
    adapter: str | None = None  # the command that starts a driver of their own
    driver: BuiltDriver | None = None

    @property
    def game(self) -> Game | None:
        return GAMES.get(self.twist or "")

    @property
    def has_a_new_world(self) -> bool:
        """Whether the twist's world is of a kind that only `next_generation` can be given."""
        return self.game is not None and self.game.new_world is not None


@dataclass(frozen=True)
class Calling:
    entry: str  # "World.tick"
    file: str  # "life.py"
    given: str  # "World(a set of (x, y))"
    abilities: Abilities
    adapter: str  # the source of an adapter.py that would call it in just this way
    is_sure: bool = True
    notes: list[str] = field(default_factory=list)
    unwritten_step: str | None = None  # the title of a world's step that is only a stub
    is_tested: bool = False  # their own tests call it in just this way
    was_called: bool = True  # False if it reads like a step, but no way to call it was found
    may_fail: bool = False  # whether a twist's specs may fail it, and not just give no verdict
    plays: str | None = None  # set if it plays exactly coloured_cells or three_dimensions
    stuck_at: str | None = None  # the line that was running, if a try never ended

    def __str__(self) -> str:
        given = f" on {self.given}" if self.given else ""
        return f"Called {self.entry} in {self.file}{given}: {self.abilities}."

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        extent, wraps, size = data["abilities"].values()
        abilities = Abilities(Extent(extent), wraps, tuple(size) if size else None)
        return replace(cls(**data), abilities=abilities)
