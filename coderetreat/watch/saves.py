"""Noticing saves, and deciding whether a run still counts when it ends.

It polls. Libraries that ask the system need compiled code, which the kit cannot hold, and they
miss changes on some network drives. A run is spoilt if the code changes while it is going on,
whether a person or the tests changed it: the two cannot be told apart.
"""

import math
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coderetreat.session import settings
from coderetreat.sources.listing import (
    PairFile,
    files_despite_gitignore,
    is_source_or_build_file,
    pair_files,
)

POLL = 0.02  # seconds
SETTLE = 0.01  # an editor may empty a file and then fill it

# Seconds to wait after the first spoilt run in a row, the second, and so on. When these are used
# up, the tests do not run again until the next save.
RETRIES = (0, 0, 1, 4)
RESTLESS = 3  # after this many spoilt runs in a row, the pair is told


class Stamp(NamedTuple):
    modified: int  # nanoseconds since 1970
    status_changed: int
    size: int
    inode: int


Snapshot = dict[PairFile, Stamp]
Code = dict[str, bytes]  # the content of each file on which a light depends


def snapshot(folder: Path) -> Snapshot:
    found: Snapshot = {}
    for file in pair_files(folder, through_links=True):
        with suppress(OSError):  # gone since it was listed
            facts = file.path.stat()
            found[file] = Stamp(facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)
    return found


def saved_between(earlier: Snapshot, later: Snapshot) -> set[PairFile]:
    """The source, build and settings files that changed. Others may be output of the tests."""
    changed = {file for file, _ in earlier.items() ^ later.items()}
    return {file for file in changed if _is_code(file)}


def code_in(files: Iterable[PairFile]) -> Code:
    code = {}
    for file in filter(_is_code, files):
        with suppress(OSError):
            code[file.name] = file.path.read_bytes()
    return code


def settled(folder: Path, files: Snapshot) -> Snapshot:
    """Waits until the code stops changing, so that a half-written file is not tested."""
    for _ in range(100):  # something may never stop writing
        time.sleep(max(0, SETTLE - _seconds_unchanged(files)))
        earlier, files = files, snapshot(folder)
        if not saved_between(earlier, files):
            break
    return files


def _seconds_unchanged(files: Snapshot) -> float:
    """How much of the wait has already gone by, between a save and our noticing it.

    It is 0 unless the newest file bears a time since the last look. The save may have removed a
    file, or the drive may keep another clock. An empty file is probably about to be filled.
    """
    stamps = [stamp for file, stamp in files.items() if _is_code(file)]
    if not stamps:
        return 0
    newest = max(stamps, key=lambda stamp: stamp.modified)
    seconds = (time.time_ns() - newest.modified) / 1e9
    return seconds if newest.size and 0 < seconds < POLL + SETTLE else 0


def _is_code(file: PairFile) -> bool:
    return is_source_or_build_file(file) or file.name == settings.FILE


class Saves:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._now: Snapshot = {}
        self._seen: Snapshot | None = None  # the files as they were when the last run ended
        self._tested: Code = {}  # the code as it was when the last run began
        self._retry_at = math.inf
        self._spoilt_runs = 0
        self._ignored: Code = {}  # the code that a .gitignore lists
        self._ignored_due, self._ignored_changes = 0.0, 0
        self.changed_in_run: set[str] = set()
        self.pause = POLL  # seconds to wait before looking at the files again

    def look(self) -> None:
        started, self._now = time.monotonic(), snapshot(self._folder)
        self.pause = max(POLL, 10 * (time.monotonic() - started))  # a large folder is polled less
        if started >= self._ignored_due and self._seen in (None, self._now):  # a save goes first
            self._look_at_ignored_code()
            self._ignored_due = started + 20 * max(POLL / 2, time.monotonic() - started)

    def _look_at_ignored_code(self) -> None:
        """It may be theirs or the build's, so it never spoils a run, nor starts three in a row."""
        code = code_in(set(files_despite_gitignore(self._folder)).difference(self._now))
        self._ignored_changes = self._ignored_changes + 1 if code != self._ignored else 0
        self._ignored = code
        if self._ignored_changes in (1, 2):
            self._retry_at = 0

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
        self._retry_at, self._ignored_due = math.inf, 0
        if 0 < self._spoilt_runs <= len(RETRIES):
            self._retry_at = time.monotonic() + RETRIES[self._spoilt_runs - 1]

    def _differences(self, code: Code) -> set[str]:
        return {name for name, _ in code.items() ^ self._tested.items()}
