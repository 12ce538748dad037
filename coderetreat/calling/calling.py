"""How a pair asks for their code to be called, and how it was."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.solution import CodeError


class UnfinishedError(CodeError):
    """There is nothing to call yet, which is the normal state of things."""


@dataclass(frozen=True)
class CallOptions:
    """--entry, --shape and --edges."""

    entry: str | None = None
    shape: str | None = None
    edges: str | None = None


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

    def __str__(self) -> str:
        given = f" on {self.given}" if self.given else ""
        return f"Called {self.entry} in {self.file}{given}: {self.abilities}."

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        extent, wraps, size = data["abilities"].values()
        abilities = Abilities(Extent(extent), wraps, size and tuple(size))
        return replace(cls(**data), abilities=abilities)
