"""Running a package under katas/. It may be anybody's work in progress."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from typing import NoReturn

from coderetreat.adapters.solutions import Contract, by_contract
from coderetreat.adapters.their_code import TheirCode
from coderetreat.catalogue.folders import FOLDER, answer_file, is_a_model_answer, module_name
from coderetreat.life.solution import CodeError, Solution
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
