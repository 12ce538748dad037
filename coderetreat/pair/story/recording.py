"""Adding each run, and the moment of a twist, to the record."""

import time
from contextlib import suppress
from pathlib import Path

from coderetreat.pair.story.record import (
    LARGEST_FILE,
    Files,
    NewerRecordError,
    Record,
    Run,
    TwistMark,
    run_numbered,
)
from coderetreat.sources.listing import PairFile, source_files
from coderetreat.sources.tests import names_of_tests
from coderetreat.system.errors import InputError
from coderetreat.system.text import decode

Contents = dict[PairFile, bytes | None]  # None if it is too large to keep


def contents_of(folder: Path) -> Contents:
    """The source files as they are. What lies behind a link is not this folder's."""
    contents: Contents = {}
    for file in source_files(folder):
        contents[file] = None
        if file.size <= LARGEST_FILE and not file.path.is_symlink():
            with suppress(OSError):
                contents[file] = file.path.read_bytes()
    return contents


def mark_twist(record: Record, name: str, after_run: int | None) -> TwistMark:
    """With no run given, the twist comes now, to the files as they are."""
    runs = record.runs()
    if after_run:
        mark = TwistMark(name, after_run, run_numbered(runs, after_run).files)
    else:
        mark = TwistMark(name, len(runs), _stored(record, contents_of(record.folder)))
    record.set_twist(mark)
    return mark


def _stored(record: Record, contents: Contents) -> Files:
    return {
        file.name: None if content is None else record.store(content)
        for file, content in contents.items()
    }


class Recorder:
    """Reads the record once, so that a run costs the same however many came before."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.runs: list[Run] = []
        self.trouble: str | None = None  # why nothing is being written
        self._is_ours_to_write = True
        try:
            self.runs = record.runs()
        except (NewerRecordError, OSError) as error:
            self.trouble, self._is_ours_to_write = str(error), False
        self._known_tests = {name for run in self.runs for name in run.new_tests}

    def add(
        self,
        light: str,
        counts: tuple[int | None, int | None],
        remarks: list[str],
        contents: Contents,
    ) -> Run | None:
        """None if it could not be written."""
        if not self._is_ours_to_write:
            return None
        kept = {file: content for file, content in contents.items() if content is not None}
        names = (name for file in kept for name in names_of_tests(file, decode(kept[file])))
        new_tests = [name for name in dict.fromkeys(names) if name not in self._known_tests]
        now = max([time.time(), *(run.time for run in self.runs[-1:])])  # a clock may be set back
        try:
            files = _stored(self.record, contents)
            self.record.add(run := Run(now, light, *counts, new_tests, remarks, files))
        except (OSError, InputError) as error:
            self.trouble = str(error)
            return None
        self.runs.append(run)
        self._known_tests.update(new_tests)
        return run
