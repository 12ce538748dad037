"""The tool's own implementation of Life. It cannot use a kata, because the kit has none."""

from collections import Counter

from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import World, around

BIRTH, SURVIVAL = frozenset({3}), frozenset({2, 3})
CASES = tuple((alive, neighbours) for alive in (False, True) for neighbours in range(9))


def lives(alive: bool, neighbours: int) -> bool:
    return neighbours in (SURVIVAL if alive else BIRTH)


def next_world(world: World, board: Board | None = None) -> World:
    counts = Counter(near for cell in as_seen(world, board) for near in around(cell))
    after = frozenset(cell for cell, count in counts.items() if lives(cell in world, count))
    return board.box.clip(after) if board else after
