"""Time and peak memory at ten times the population."""

from functools import partial

from benchmarks.measuring import print_growth, soup
from benchmarks.yardsticks import baseline
from coderetreat.catalogue.kata_solutions import Kata


def main() -> None:
    katas = {name: Kata(name).after for name in ("whole_board", "whole_board.adder")}
    runners = {"baseline": baseline, **katas}
    for height in (16, 160):
        worlds = soup(100, height), soup(100, 10 * height)
        print(f"One generation of {len(worlds[0]):,} cells, then of {len(worlds[1]):,}")
        for name, runner in runners.items():
            print_growth(name, *(partial(runner, world, 1) for world in worlds))
