"""How long the shared suite takes on each kata, against a pytest run with no tests."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measuring import Job, best_times
from coderetreat.referee.constraints import BUILT_IN

PYTEST = [sys.executable, "-m", "pytest", "-q"]
ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as empty:
        jobs: dict[str, Job] = {
            "empty": partial(subprocess.run, PYTEST, cwd=empty, capture_output=True)
        }
        for name in BUILT_IN:
            command = [*PYTEST, "tests/life_specs", "--kata", name]
            jobs[name] = partial(subprocess.run, command, cwd=ROOT, capture_output=True, check=True)
        seconds = best_times(jobs, repeats=3)
    for name, time in seconds.items():
        print(f"{name:18} {time:6.2f} s {time / seconds['empty']:5.1f}x")
