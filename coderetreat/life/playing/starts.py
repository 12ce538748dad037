"""Making generation 0 from the pattern and the options that were given to `play`."""

import io
import os
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.life.boards import Board
from coderetreat.life.built_in import BUILT_IN, soup
from coderetreat.life.cells import World
from coderetreat.life.files.pattern import Pattern
from coderetreat.life.files.reading import read_pattern
from coderetreat.system.errors import InputError, unknown

NAMES = (*BUILT_IN, "random")
RANDOM_BOARD = Board(80, 80)
DENSITY = 1 / 6


@dataclass(frozen=True)
class Start:
    name: str
    world: World
    board: Board | None
    warning: str | None = None


def random_start(
    size: Board | None, edges: str | None, density: float | None, seed: int | None
) -> Start:
    board = replace(size or RANDOM_BOARD, wraps=edges == "wrap")
    return Start("random", soup(board, DENSITY if density is None else density, seed), board)


def pattern_start(name: str, size: Board | None = None, edges: str | None = None) -> Start:
    title = "standard input" if name == "-" else name
    pattern = _read(name, title)
    board, world = size or pattern.board, pattern.cells
    if board is None:
        if edges == "wrap":
            raise InputError("The infinite plane has no edges to wrap. Give it a --size.")
        return Start(title, world, None, pattern.warning)
    if size:
        try:
            world = size.centred(world)
        except InputError as error:
            raise InputError(f"{title}: {error}.") from None
    elif board.box.clip(world) != world:
        raise InputError(
            f"{title}, line {pattern.board_line}: the pattern does not fit its {board}."
        )
    if edges:
        board = replace(board, wraps=edges == "wrap")
    return Start(title, world, board, pattern.warning)


def _read(name: str, title: str) -> Pattern:
    if name == "-":
        return read_pattern(sys.stdin.buffer, title)
    if name in BUILT_IN:
        return read_pattern(io.BytesIO(BUILT_IN[name].encode()), title)
    if not os.path.exists(name):
        raise InputError(f"There is no such file. {unknown('pattern', name, NAMES)}")
    try:
        with Path(name).open("rb") as stream:
            return read_pattern(stream, title)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None
