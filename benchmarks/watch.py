"""The time from a save to a verdict, against a fresh pytest on the same folder."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from coderetreat.session.recording import Recorder, contents_of
from coderetreat.session.story import Record

TOOL = [sys.executable, "-m", "coderetreat"]
TEST = "from life import *\n\ndef test_born():\n    assert born(3)\n"
SAVES = 20


def main() -> None:
    for earlier_runs in (0, 1000):
        _measure(earlier_runs)


def _measure(earlier_runs: int) -> None:
    watched, fresh = [], []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*TOOL, "start", "no_conditionals", "--dir", folder], capture_output=True)
        Path(folder, "test_life.py").write_text(TEST, encoding="utf-8")
        recorder = Recorder(Record(Path(folder)))
        for run in range(earlier_runs):
            Path(folder, "life.py").write_text(f"N = {run}", encoding="utf-8")
            recorder.add("red", (0, 1), [], contents_of(Path(folder)))
        with subprocess.Popen([*TOOL, "watch", folder, "--json"], stdout=subprocess.PIPE) as watch:
            assert watch.stdout
            watch.stdout.readline()
            for save in range(SAVES):
                time.sleep(1.5 + random.random() / 10)  # a pair thinks, and the next child warms up
                start = time.perf_counter()
                source = f"def born(n):\n    return n == {3 + save % 2}\n"
                Path(folder, "life.py").write_text(source, encoding="utf-8")
                light = json.loads(watch.stdout.readline())["light"]
                watched.append(time.perf_counter() - start)
                assert light == ("green", "red")[save % 2]
                time.sleep(1)  # so that the warming does not slow pytest down
                start = time.perf_counter()
                subprocess.run([sys.executable, "-m", "pytest"], cwd=folder, capture_output=True)
                fresh.append(time.perf_counter() - start)
            watch.terminate()
    ours, theirs = median(watched), median(fresh)
    print(
        f"From run {earlier_runs + 1}: watch {ours:.3f} s, fresh pytest {theirs:.3f} s"
        f" ({ours / theirs:.2f}x)"
    )
