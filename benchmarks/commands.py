"""Whole commands, against a pytest run with no tests, or against their slower selves."""

import subprocess
import sys
import tempfile
from collections import deque
from functools import partial
from pathlib import Path

from benchmarks.measuring import Job, best_times
from coderetreat.catalogue.kata import Kata
from coderetreat.life.playing import running
from coderetreat.life.playing.starts import pattern_start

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
    for name, time in seconds.items():
        print(f"{name:18} {time:6.2f} s {time / seconds['empty pytest']:5.1f}x")


def play() -> None:
    arguments = Kata("whole_board"), pattern_start("gosper-gun"), running.MOST_GENERATIONS
    jobs: dict[str, Job] = {
        "stepping": lambda: deque(running.until_it_repeats(*arguments), 1),
        "leaping": lambda: deque(running.leaping_if_it_never_repeats(*arguments), 1),
    }
    seconds = best_times(jobs, repeats=1)
    for name, time in seconds.items():
        print(f"{name:18} {time:6.2f} s {time / seconds['stepping']:5.2f}x")
