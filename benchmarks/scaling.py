"""Calls whose time must grow no faster than their input."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import Job, best_times, print_growth, soup
from coderetreat.catalogue.katas import kata_folder
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.grid import count_neighbors, next_gen
from coderetreat.life.worlds import Box
from coderetreat.referee import judging
from coderetreat.referee.constraints import BUILT_IN, NAMES
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.changes import change_between


def grid() -> None:
    for side in (80, 253):
        rows = Box(0, 0, side, side).to_rows(soup(side, side))
        jobs: dict[str, Job] = {"loop": partial(_count_all, rows), "step": partial(next_gen, rows)}
        seconds = best_times(jobs, repeats=5)
        print(f"{side}x{side}: the loop takes {seconds['loop'] / seconds['step']:.1f}x next_gen")


def referee() -> None:
    files = (kata_folder(name) / "__init__.py" for name in BUILT_IN)
    katas = "".join(file.read_text(encoding="utf-8") for file in files)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "life.py")
        for lines in (10_000, 184_000):
            file.write_text(katas * (lines // katas.count("\n") + 1), encoding="utf-8")
            seconds = best_times({"all": partial(_referee_all, file)}, repeats=1)["all"]
            print(f"{lines:,} lines: {seconds:.1f} s")


def _count_all(rows: list[list[bool]]) -> list[int]:
    return [count_neighbors(rows, r, c) for r in range(len(rows)) for c in range(len(rows))]


def _referee_all(file: Path) -> None:
    judging.referee(read_program(Target(file.name, file)), Ruleset(NAMES, strict=True))


def changes() -> None:
    def renamed_tests(count: int) -> Job:
        test = "def test_{0}_{1}():\n    assert fate({1}) == {0}\n\n\n"
        texts = ("".join(test.format(name, n) for n in range(count)) for name in ("old", "new"))
        return partial(change_between, *({"test_life.py": text} for text in texts))

    def changed_files(count: int) -> Job:
        code = "def rule_{0}():\n    return {1}\n"
        versions = ({f"m{n}.py": code.format(n, v) for n in range(count)} for v in (1, 2))
        return partial(change_between, *versions)

    print_growth("renamed tests", renamed_tests(200), renamed_tests(2000))
    print_growth("changed files", changed_files(200), changed_files(2000))
