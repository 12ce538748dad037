"""Time and peak memory to read a pattern file of 10^5 cells, and of 10^6."""

import io
from collections.abc import Callable
from functools import partial

from benchmarks.measuring import print_growth, soup
from coderetreat.life.pattern_formats import as_plaintext, as_rle
from coderetreat.life.patterns import read_pattern
from coderetreat.life.worlds import World

WRITERS: dict[str, Callable[[World], str]] = {
    "RLE": lambda world: as_rle(world, None),
    "plaintext": as_plaintext,
    "Life 1.05": lambda world: "#Life 1.05\n#D" + as_plaintext(world).replace("O", "*"),
    "Life 1.06": lambda world: "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in world),
}


def main() -> None:
    worlds = soup(1000, 286), soup(1000, 2860)
    print(f"{len(worlds[0]):,} cells, then {len(worlds[1]):,}")
    for name, write in WRITERS.items():
        print_growth(name, *(partial(_read, write(world).encode()) for world in worlds))


def _read(data: bytes) -> World:
    return read_pattern(io.BytesIO(data), "benchmark").cells
