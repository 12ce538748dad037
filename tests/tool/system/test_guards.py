"""The limit on memory, where the system enforces none."""

import sys

import pytest

from tool.helpers import run

HOG = """
import threading
from coderetreat.system import guards
guards.MEMORY_LIMIT = 200 * (2**20 if guards.sys.platform == "darwin" else 2**10)  # Linux has kB
threading.Thread(target=guards._watch_memory, daemon=True).start()
held = []
try:
    for _ in range(10_000):
        held.append(b"x" * 100_000)
        guards.real_sleep(0.0001)
except MemoryError:
    print("stopped")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has a job object for this")
def test_memory_is_watched_as_on_macos():
    assert run("-c", HOG, command=[sys.executable]).stdout == "stopped\n"
