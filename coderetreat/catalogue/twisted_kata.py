"""Running a model answer as a twist leaves it."""

import linecache
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from coderetreat.catalogue.folders import FIRST_ATTEMPT
from coderetreat.catalogue.twists import CODE, required_answer
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.rules import GAMES, Game
from coderetreat.life.solution import Abilities, Extent, NotApplicableError, Solution
from coderetreat.life.worlds import Board


def twisted_module(kata: str, twist: str) -> ModuleType:
    """The twisted code, run in memory under a name of its own."""
    return _run(kata, twist, CODE, f"katas.{kata}.twists.{twist}")


def twisted_entry(kata: str, twist: str) -> Callable[..., Any]:
    """The function that the twist's specs call. It is the adapter's, if there is one."""
    module = twisted_module(kata, twist)
    if ADAPTER in required_answer(kata, twist).after:
        module = _run(kata, twist, ADAPTER, f"{module.__name__}.adapter")
    entry: Callable[..., Any] = getattr(module, GAMES[twist].entry)
    return entry


def _run(kata: str, twist: str, file: str, name: str) -> ModuleType:
    text = required_answer(kata, twist).after[file]
    module = sys.modules[name] = ModuleType(name)  # a dataclass looks up its own module
    module.__package__ = f"katas.{kata}.twists.{twist}"
    label = f"katas/{kata}/{file} with {twist}"
    linecache.cache[label] = (len(text), None, text.splitlines(True), label)  # for tracebacks
    exec(compile(text, label, "exec"), vars(module))
    return module


@dataclass
class TwistedKata(Solution):
    """A model answer after a twist. It is our own code, so nothing it returns is inspected."""

    name: str
    game: Game

    def __post_init__(self) -> None:
        self._entry = twisted_entry(self.name, self.game.name)
        if self.game.wraps or self.name == FIRST_ATTEMPT:
            self.abilities = Abilities(Extent.ANY_BOARD, self.game.wraps)

    def generations(self, world: Any, board: Board | None = None) -> Iterator[Any]:
        if not self._is_played_on(board):
            raise NotApplicableError(f"{self.game.name} is not played there")
        if self.game.has_a_past:
            yield from map(frozenset, self._entry(world))
        size = (board.width, board.height) if board else ()
        while True:
            after = self._entry(world, *size)
            world = dict(after) if isinstance(after, Mapping) else frozenset(after)
            yield world

    def _is_played_on(self, board: Board | None) -> bool:
        if self.game.wraps:
            return board is not None and board.wraps
        return board is None
