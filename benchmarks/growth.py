"""Time and peak memory at ten times the population."""

from functools import partial

from benchmarks.measuring import print_growth, soup
from coderetreat.solutions.katas import Kata, kata_names


def main() -> None:
    small, large = soup(128, 128), soup(128, 1280)
    print(f"Four generations of {len(small):,} cells, then of {len(large):,}")
    for name in kata_names():
        print_growth(name, *(partial(Kata(name).after, world, 4) for world in (small, large)))
