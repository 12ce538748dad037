"""Deciding when the tests must run, and whether a run still counts when it ends.

A run counts only if the code is the same at its end as at its beginning. Who changed the code,
a person or the tests themselves, cannot be known, and so it makes no difference.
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

# Seconds until the next try, after each spoilt run in a row. After the last, only a save will do.
RETRIES = (0, 0, 1, 4)
RESTLESS = 3  # so many spoilt runs in a row are reported


class Saves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._now: Snapshot = {}
        self._seen: Snapshot | None = None  # when the last run ended
        self._tested: Code = {}  # when the last run began
        self._retry_at = math.inf
        self._spoilt_runs = 0
        self.changed_in_run: set[str] = set()
        self.pause = POLL  # until the next look

    def look(self) -> None:
        started, self._now = time.monotonic(), snapshot(self._folder)
        self.pause = max(POLL, 10 * (time.monotonic() - started))  # a large folder is polled less

    def is_a_run_due(self) -> bool:
        return self._now != self._seen or time.monotonic() >= self._retry_at

    def was_code_saved(self) -> bool:
        return self._seen is not None and bool(saved_between(self._seen, self._now))

    def is_restless(self) -> bool:
        """Whether the time has come to say that the code will not hold still."""
        return self._spoilt_runs == RESTLESS

    def run_again(self) -> None:
        self._seen = None

    def begin_run(self) -> None:
        if self._spoilt_runs >= RESTLESS and self._now != self._seen:
            self._spoilt_runs = 0  # this save came between runs, and deserves an answer
        self._now = settled(self._folder, self._now)
        self._tested, self.changed_in_run = code_in(self._now), set()

    def look_during_run(self) -> None:
        """A second try lets files come, go and be empty, so that a generator can finish."""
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
