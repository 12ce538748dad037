"""Deciding when the tests must run, and whether a run still counts when it ends.

A run is spoilt, and does not count, if the code changes while it is going on. The change may come
from a person or from the tests themselves. These cannot be told apart, so both are treated alike.
"""

import math
import time
from pathlib import Path

from coderetreat.pair.watching.snapshots import (
    POLL,
    Code,
    Snapshot,
    code_in,
    saved_between,
    settled,
    snapshot,
)

# Seconds to wait after the first spoilt run in a row, the second, and so on. When these are used
# up, the tests do not run again until the next save.
RETRIES = (0, 0, 1, 4)
RESTLESS = 3  # after this many spoilt runs in a row, the pair is told


class Saves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._now: Snapshot = {}
        self._seen: Snapshot | None = None  # the files as they were when the last run ended
        self._tested: Code = {}  # the code as it was when the last run began
        self._retry_at = math.inf
        self._spoilt_runs = 0
        self.changed_in_run: set[str] = set()
        self.pause = POLL  # seconds to wait before looking at the files again

    def look(self) -> None:
        started, self._now = time.monotonic(), snapshot(self._folder)
        self.pause = max(POLL, 10 * (time.monotonic() - started))  # a large folder is polled less

    def is_a_run_due(self) -> bool:
        return self._now != self._seen or time.monotonic() >= self._retry_at

    def was_code_saved(self) -> bool:
        return self._seen is not None and bool(saved_between(self._seen, self._now))

    def is_restless(self) -> bool:
        """Whether it is time to tell the pair that their code keeps changing during runs."""
        return self._spoilt_runs == RESTLESS

    def run_again(self) -> None:
        self._seen = None

    def begin_run(self) -> None:
        if self._spoilt_runs >= RESTLESS and self._now != self._seen:
            self._spoilt_runs = 0  # this save came between runs, and deserves an answer
        self._now = settled(self._folder, self._now)
        self._tested, self.changed_in_run = code_in(self._now), set()

    def look_during_run(self) -> None:
        """Notes which code has changed since the run began.

        After a spoilt run, a file that is new, missing or empty does not count as changed until the
        run ends. A build may delete a file and write it again, and must be allowed to finish.
        """
        files = snapshot(self._folder)
        if saved_between(self._now, files):
            self._now, code = files, code_in(files)
            changed = self._differences(code)
            if self._spoilt_runs:
                changed = {name for name in changed if name in self._tested and code.get(name)}
            self.changed_in_run |= changed

    def end_run(self) -> None:
        self._now = self._seen = snapshot(self._folder)
        self.changed_in_run |= self._differences(code_in(self._now))
        self._spoilt_runs = self._spoilt_runs + 1 if self.changed_in_run else 0
        self._retry_at = math.inf
        if 0 < self._spoilt_runs <= len(RETRIES):
            self._retry_at = time.monotonic() + RETRIES[self._spoilt_runs - 1]

    def _differences(self, code: Code) -> set[str]:
        return {name for name, _ in code.items() ^ self._tested.items()}
