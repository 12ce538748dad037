"""How many times faster than the baseline each kata is."""

import shutil
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec

from benchmarks.measuring import best_times, soup
from benchmarks.yardsticks import baseline, with_bgolly, with_numpy
from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.life.patterns import pattern_start
from coderetreat.life.worlds import Box, World, moved
from coderetreat.referee.constraints import BUILT_IN

Runner = Callable[[World, int], World]
ADDER = "whole_board.adder"  # the one answer that has speed targets


def main() -> None:
    others: dict[str, Runner] = {}
    if find_spec("numpy"):
        others["NumPy"] = with_numpy
    if shutil.which("bgolly"):
        others["bgolly"] = with_bgolly
    katas: dict[str, Runner] = {name: runner_of(name) for name in (*BUILT_IN, ADDER)}
    _race("R-pentomino", pattern_start("r-pentomino").world, 1103, katas | others)
    whole_boards = {name: katas[name] for name in ("whole_board", ADDER)}
    _race("256x256 soup at 35%", soup(256, 256), 100, whole_boards | others)


def runner_of(kata: str) -> Runner:
    """The kata's own function, with none of the tool's checks on what it returns."""
    module = Kata(kata).module

    def repeated(world: World, generations: int) -> World:
        for _ in range(generations):
            world = module.next_generation(world)
        return world

    return getattr(module, "advance", repeated)


def _race(title: str, world: World, generations: int, runners: dict[str, Runner]) -> None:
    print(f"{title}, {generations} generations", flush=True)
    jobs = {
        name: partial(runner, world, generations)
        for name, runner in {"baseline": baseline, **runners}.items()
    }
    if len({_at_origin(job()) for job in jobs.values()}) != 1:
        raise AssertionError("they do not all give the same world")
    seconds = best_times(jobs, repeats=5)
    for name, time in seconds.items():
        print(f"  {name:18} {time:7.3f} s {seconds['baseline'] / time:7.2f}x", flush=True)


def _at_origin(world: World) -> World:
    box = Box.bounding(world)
    return moved(world, -box.left, -box.top)
