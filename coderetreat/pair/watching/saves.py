"""Deciding when the tests must run, and whether a run still counts when it ends."""

import time
from collections import Counter
from pathlib import Path

from coderetreat.pair.watching.snapshots import POLL, Snapshot, saved_between, settled, snapshot
from coderetreat.sources.listing import PairFile

OWN_OUTPUT = 3  # a source file that changes in so many runs in a row is being written by the tests
QUIET = 0.5  # seconds in which a person who is still typing would save again


class Saves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._now: Snapshot = {}
        self._seen: Snapshot | None = None  # None if the tests must run again at once
        self._changed_in_runs = Counter[PairFile]()
        self.pause = POLL  # until the next look

    def look(self) -> None:
        started, self._now = time.monotonic(), snapshot(self._folder)
        self.pause = max(POLL, 10 * (time.monotonic() - started))  # a large folder is polled less

    def is_a_run_due(self) -> bool:
        return self._now != self._seen

    def was_code_saved(self) -> bool:
        return self._seen is not None and bool(saved_between(self._seen, self._now))

    def run_again(self) -> None:
        self._seen = None

    def begin_run(self) -> None:
        self._now = settled(self._folder, self._now)

    def is_overtaken(self) -> bool:
        saved = saved_between(self._now, snapshot(self._folder))
        return bool(saved - self._changed_in_runs.keys())

    def end_run(self) -> None:
        """Another is due if a save came during it. Tests may write source, but not between runs."""
        after = snapshot(self._folder)
        counts = Counter({f: self._changed_in_runs[f] + 1 for f in saved_between(self._now, after)})
        if OWN_OUTPUT - 1 in counts.values():
            time.sleep(QUIET)
            counts.update(dict.fromkeys(saved_between(after, snapshot(self._folder)), -1))
        self._changed_in_runs, self._now = +counts, after
        self._seen = None if any(count < OWN_OUTPUT for count in counts.values()) else after
