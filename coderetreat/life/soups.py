"""Soups, which are random worlds, for trying code on. A seed always gives the same soup."""

import random

from coderetreat.life.boards import Board
from coderetreat.life.cells import World

PATCH = 6


def seeded_soup(board: Board, seed: int, density: float = 0.4) -> World:
    """A large board gets soup only in its corners and its middle, which keeps a step quick."""
    chance = random.Random(seed)
    columns, rows = _patches(board.width), _patches(board.height)
    return frozenset((x, y) for y in rows for x in columns if chance.random() < density)


def _patches(side: int) -> list[int]:
    starts = (0, (side - PATCH) // 2, side - PATCH)
    places = {place for start in starts for place in range(start, start + PATCH)}
    return sorted(place for place in places if 0 <= place < side)
