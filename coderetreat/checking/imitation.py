"""A Life whose every part can be set wrong, to hold a pair's answers against."""

from collections.abc import Callable
from dataclasses import dataclass

from coderetreat.life.boards import Board, as_seen
from coderetreat.life.cells import OFFSETS, Cell, World, around

BIRTH, SURVIVAL = frozenset({3}), frozenset({2, 3})


def same(cell: Cell) -> Cell:
    return cell


@dataclass(frozen=True)
class Imitation:
    """With its defaults it is right."""

    birth: frozenset[int] = BIRTH
    survival: frozenset[int] = SURVIVAL
    offsets: tuple[Cell, ...] = OFFSETS
    counts_round: Callable[[Cell], Cell] = same
    reads_state_at: Callable[[Cell], Cell] = same

    def lives(self, alive: bool, count: int) -> bool:
        return count in (self.survival if alive else self.birth)

    def after(self, world: World, board: Board | None, seen: World | None = None) -> World:
        """`seen` is what can be counted: the world, and whatever shows beyond its edges."""
        visible = as_seen(world, board) if seen is None else seen
        return frozenset(
            cell
            for cell in self._considered(world, board)
            if self.lives(self.reads_state_at(cell) in world, self._count(cell, visible))
        )

    def _count(self, cell: Cell, seen: World) -> int:
        x, y = self.counts_round(cell)
        return sum((x + right, y + down) in seen for right, down in self.offsets)

    def _considered(self, world: World, board: Board | None) -> set[Cell]:
        if board:
            return set(board.box)
        near = world.union(*map(around, world))
        return {*near, *map(self.counts_round, near)}


RIGHT = Imitation()
