"""Whole commands, against a pytest run with no tests, or against their slower selves."""

import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from pathlib import Path

from benchmarks.measuring import Job, best_times
from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.cli.play import DEFAULT_KATA
from coderetreat.life import playing
from coderetreat.life.patterns import pattern_start

TOOL = [sys.executable, "-m", "coderetreat"]
A_CLASS = """
class World:
    def __init__(self):
        self._cells = set()

    def set_alive(self, x, y):
        self._cells.add((x, y))

    def around(self, x, y):
        return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} - {(x, y)}

    def lives(self, cell):
        count = len(self.around(*cell) & self._cells)
        return count == 3 or (count == 2 and cell in self._cells)

    def tick(self):
        near = {each for cell in self._cells for each in self.around(*cell)}
        self._cells = set(filter(self.lives, near))
"""
A_GRID_IN_JAVASCRIPT = """
exports.nextGen = (grid) => grid.map((row, y) => row.map((alive, x) => {
  const rows = grid.slice(Math.max(0, y - 1), y + 2);
  const square = rows.flatMap((cells) => cells.slice(Math.max(0, x - 1), x + 2));
  const count = square.filter(Boolean).length;
  return count === 3 || (alive && count === 4);
}));
"""
A_GRID_IN_JAVA = """
class Adapter {
    static boolean[][] nextGen(boolean[][] grid) {
        int height = grid.length, width = grid[0].length;
        boolean[][] next = new boolean[height][width];
        for (int y = 0; y < height; y++) for (int x = 0; x < width; x++) {
            int count = 0;
            for (int v = Math.max(0, y - 1); v < Math.min(height, y + 2); v++)
                for (int u = Math.max(0, x - 1); u < Math.min(width, x + 2); u++)
                    if (grid[v][u]) count++;
            next[y][x] = count == 3 || (grid[y][x] && count == 4);
        }
        return next;
    }
}
"""
HALF_A_RULE = {
    "life.py": "def will_live(alive, neighbours):\n    return alive and neighbours >= 2\n",
    "test_life.py": "import life\ndef test_lonely():\n    assert not life.will_live(True, 1)\n",
}


def checking() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "life.py").write_text(A_CLASS, encoding="utf-8")
        for name, text in HALF_A_RULE.items():
            Path(folder, "half", name).parent.mkdir(exist_ok=True)
            Path(folder, "half", name).write_text(text, encoding="utf-8")
        Path(folder, "empty").mkdir()
        run = partial(subprocess.run, cwd=folder, capture_output=True)
        jobs: dict[str, Job] = {
            "empty pytest": partial(run, [sys.executable, "-m", "pytest", "-q", "empty"]),
            "compare": partial(run, [*TOOL, "compare"], check=True),
            "check on a class": partial(run, [*TOOL, "check", "life.py"], check=True),
            "check on a rule": partial(run, [*TOOL, "check", "half"]),
        }
        seconds = best_times(jobs, repeats=3)
    for name, taken in seconds.items():
        print(f"{name:18} {taken:6.2f} s {taken / seconds['empty pytest']:5.1f}x")


def languages() -> None:
    """By the clock, because a driver's processor time is not reported to us."""
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {
            "js/adapter.js": A_GRID_IN_JAVASCRIPT,
            "java/Adapter.java": A_GRID_IN_JAVA,
        }.items():
            Path(folder, name).parent.mkdir()
            Path(folder, name).write_text(text, encoding="utf-8")
        Path(folder, "empty").mkdir()
        run = partial(subprocess.run, cwd=folder, capture_output=True)
        jobs: dict[str, Job] = {
            "empty pytest": partial(run, [sys.executable, "-m", "pytest", "-q", "empty"]),
            "JavaScript": partial(run, [*TOOL, "check", "js"], check=True),
            "Java": partial(run, [*TOOL, "check", "java"], check=True),
        }
        seconds = best_times(jobs, repeats=3, clock=time.perf_counter)
    for name, taken in seconds.items():
        print(f"{name:18} {taken:6.2f} s {taken / seconds['empty pytest']:5.1f}x")


def play() -> None:
    arguments = Kata(DEFAULT_KATA), pattern_start("gosper-gun"), playing.MOST_GENERATIONS
    jobs: dict[str, Job] = {
        "stepping": lambda: deque(playing.until_it_repeats(*arguments), 1),
        "leaping": lambda: deque(playing.leaping_if_it_never_repeats(*arguments), 1),
    }
    seconds = best_times(jobs, repeats=1)
    for name, taken in seconds.items():
        print(f"{name:18} {taken:6.2f} s {taken / seconds['stepping']:5.2f}x")
