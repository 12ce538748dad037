"""The patterns that `play` knows by name."""

import random

from coderetreat.life.boards import Board
from coderetreat.life.cells import World
from coderetreat.life.files.pattern import MOST_CELLS
from coderetreat.system.errors import InputError

BUILT_IN = {
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "boat": "2o$obo$bo!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "pulsar": "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
    "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "glider": "obo$b2o$bo!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "r-pentomino": "bo$2o$b2o!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "gosper-gun": "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
    "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    "queen-bee": "2o$2bo$3bo$3bo$3bo$2bo$2o!",
    "queen-bee-shuttle": "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
}


def soup(board: Board, density: float, seed: int | None) -> World:
    """A random world, in which `density` is each cell's chance of being live."""
    if board.width * board.height * density > MOST_CELLS:
        raise InputError(f"A {board} at density {density:.3g} passes {MOST_CELLS:,} live cells.")
    chance = random.Random(seed)
    return frozenset(cell for cell in board.box if chance.random() < density)
