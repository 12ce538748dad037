"""Loading a pair's code in the test's own process."""

import re
import sys
from pathlib import Path

import pytest

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.loading import load
from tool.helpers import write
from tool.in_process import forget

HELPERS = {
    "FATE": "def fate(alive, n): return n == 3 or (n == 2 and alive == 1)",
    "CELLS": """\
from collections import Counter
def on_cells(live):
    n = Counter((x + i, y + j) for x, y in live for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j)
    return {c for c in n if n[c] == 3 or n[c] == 2 and c in live}""",
    "ROWS": """\
def on_rows(g):
    def row(r):
        tall = [0, *map(sum, zip(*g[max(r - 1, 0):r + 2])), 0]
        blocks = map(sum, zip(tall, tall[1:], tall[2:]))
        return [int(n == 3 or n == 4 and v) for v, n in zip(g[r], blocks)]
    return [row(r) for r in range(len(g))]""",
}


@pytest.fixture(autouse=True)
def forgetting_their_modules(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield
    forget(tmp_path)


def loaded(files="", **options):
    files = re.sub(r"(?m)^(FATE|CELLS|ROWS)$", lambda name: HELPERS[name[0]], files)
    parts = ["life.py", *re.split(r"(?m)^-- (.+)\n?", files)]
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        if text or name != "life.py":
            write(name, text)
    return load(Target(".", Path.cwd()), CallOptions(**options))
