"""A Life that can be given bugs on purpose. Code that answers as it does has the same bug."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from coderetreat.diagnosis.probes import Probe
from coderetreat.life.rules import BIRTH, SURVIVAL
from coderetreat.life.worlds import OFFSETS, Cell, World, around, as_seen


def unchanged(cell: Cell) -> Cell:
    return cell


@dataclass(frozen=True)
class Imitation:
    """With the defaults it plays Life correctly. Change a field to imitate a bug."""

    birth: frozenset[int] = BIRTH
    survival: frozenset[int] = SURVIVAL
    offsets: tuple[Cell, ...] = OFFSETS
    counts_round: Callable[[Cell], Cell] = unchanged
    reads_state_at: Callable[[Cell], Cell] = unchanged
    # The live cells that count as neighbours, including any seen beyond the board's edges.
    sees: Callable[[Probe], World] = lambda probe: as_seen(probe.given, probe.board)

    def explains(self, probes: list[Probe]) -> bool:
        return all(probe.answered(self.answer(probe)) for probe in probes)

    def answer(self, probe: Probe) -> World:
        counts = Counter(
            (x - right, y - down) for x, y in self.sees(probe) for right, down in self.offsets
        )
        return frozenset(
            cell
            for cell in self._considered(probe)
            if counts[self.counts_round(cell)] in self._counts_that_live(cell, probe.given)
        )

    def _counts_that_live(self, cell: Cell, world: World) -> frozenset[int]:
        return self.survival if self.reads_state_at(cell) in world else self.birth

    def _considered(self, probe: Probe) -> set[Cell]:
        if probe.board:
            return set(probe.board.box)
        near = probe.given.union(*map(around, probe.given))
        return {*near, *map(self.counts_round, near)}
