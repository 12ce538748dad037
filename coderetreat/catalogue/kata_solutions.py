"""Running a package under katas/, as it is or as a twist leaves it. It may be unfinished."""

import linecache
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from coderetreat.adapters.solutions import Contract, by_contract
from coderetreat.adapters.their_code import TheirCode
from coderetreat.catalogue.kata_diffs import CODE_FILE, required_answer
from coderetreat.catalogue.katas import (
    FIRST_ATTEMPT,
    FOLDER,
    answer_file,
    is_a_model_answer,
    module_name,
)
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.errors import CodeError, NotApplicableError
from coderetreat.life.rules import Game
from coderetreat.life.solution import Abilities, Extent, Solution
from coderetreat.life.worlds import Board, World, moved

NO_NAME = (
    "{} defines none of the three names: next_generation(live) for a set of (x, y), "
    "next_gen(grid) for rows of booleans, or next_state(state, neighbours) for one cell."
)


class Kata(Solution):
    """Whatever goes wrong in its code is raised as a CodeError."""

    def __init__(self, name: str) -> None:
        file = answer_file(name).relative_to(FOLDER).as_posix()
        import_katas_from_source()
        with TheirCode(FOLDER, file, is_interruptible=True).running():
            self.module = import_module(module_name(name))
        defined = [entry for entry in Contract if callable(getattr(self.module, entry, None))]
        if not defined:
            raise CodeError(NO_NAME.format(file))
        self.entry = defined[0]
        self._code = TheirCode(FOLDER, f"{file}: {self.entry}", is_interruptible=True)
        self._solution = by_contract(self.entry, getattr(self.module, self.entry), self._code)
        self.abilities = self._solution.abilities
        # In the owner's package, a function of this name may mean anything.
        self.can_advance = is_a_model_answer(name) and hasattr(self.module, "advance")

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        if board and board.wraps and self.abilities.has_edges:
            return self._with_a_border(world, board)
        return self._solution.generations(world, board)

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        if board is None and generations > 1 and self.can_advance:
            with self._code.running():
                return frozenset(self.module.advance(world, generations))
        return super().after(world, generations, board)

    def lives(self, alive: bool, neighbours: int) -> bool:
        return self._solution.lives(alive, neighbours)

    def changes_its_input(self, world: World) -> bool:
        return self._solution.changes_its_input(world)

    def _with_a_border(self, world: World, board: Board) -> Iterator[World]:
        """A grid has dead edges. To wrap, it is shown each edge just beyond the opposite one."""
        larger = replace(board, width=board.width + 2, height=board.height + 2, wraps=False)
        while True:
            after = self._solution.step(moved(board.with_border(world), 1, 1), larger)
            world = board.box.clip(moved(after, -1, -1))
            yield world


@cache
def import_katas_from_source() -> None:
    """From here on, `katas` means FOLDER as it is now: no installed copy, and no old bytecode."""
    sys.path_hooks.insert(0, _finder_for)
    for folder in list(sys.path_importer_cache):
        if Path(folder).is_relative_to(FOLDER):
            del sys.path_importer_cache[folder]
    if FOLDER.is_dir():
        package = import_module("katas")
        package.__path__ = list(dict.fromkeys([str(FOLDER), *package.__path__]))


def _finder_for(folder: str) -> FileFinder:
    if not Path(folder).is_relative_to(FOLDER):
        raise ImportError
    return FileFinder(folder, (_UncachedLoader, [".py"]))


class _UncachedLoader(SourceFileLoader):
    """Python trusts a .pyc after an edit of the same size in the same second, as of 3 to 4."""

    def path_stats(self, path: str) -> NoReturn:
        raise OSError


def twisted_module(kata: str, twist: str) -> ModuleType:
    """The twisted code, run in memory under a name of its own."""
    return _run(kata, twist, CODE_FILE, f"katas.{kata}.twists.{twist}")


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
        """The specs call the adapter's function, if there is an adapter."""
        kata, twist = self.name, self.game.name
        module = twisted_module(kata, twist)
        if ADAPTER in required_answer(kata, twist).after:
            module = _run(kata, twist, ADAPTER, f"{module.__name__}.adapter")
        self._entry = getattr(module, self.game.entry)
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
