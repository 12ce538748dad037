"""The time from a save to a verdict, against a fresh pytest on the same folder."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

TOOL = [sys.executable, "-m", "coderetreat"]
TEST = "from life import *\n\ndef test_born():\n    assert born(3)\n"
SAVES = 20


def main() -> None:
    watched, fresh = [], []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*TOOL, "start", "no_conditionals", "--dir", folder], capture_output=True)
        Path(folder, "test_life.py").write_text(TEST, encoding="utf-8")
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
    print(
        f"Median of {SAVES}: watch {median(watched):.3f} s, fresh pytest {median(fresh):.3f} s"
        f" ({median(watched) / median(fresh):.2f}x)"
    )
